@tool
extends "table_field.gd"
## A block's tints: for each biome's name, a colour.

## Gives the names to choose from.
var _find_biomes: Callable


func _init(find_biomes: Callable) -> void:
	super()
	_find_biomes = find_biomes
	_nouns = ["biome", "biomes"]


func _new_cells(key: Variant) -> Array[Control]:
	var color := ColorPickerButton.new()
	color.color = _table[key] if _table[key] is Color else Color.WHITE
	color.edit_alpha = false
	color.disabled = read_only
	color.size_flags_horizontal = SIZE_EXPAND_FILL
	color.accessibility_name = "The tint in %s" % key
	# Each change rebuilds the land, so only the last colour of a visit to the picker is set.
	color.popup_closed.connect(func() -> void: _set_tint(color.color, key))
	return [_new_line(str(key), "The biome's name", _rename.bind(key)), color]


func _new_adder() -> Button:
	var is_free := func(biome: StringName) -> bool: return biome not in _table
	var names: Array = _find_biomes.call().filter(is_free)
	return _new_menu(names if names else [_free_key("biome")], _add)


func _add(key: StringName) -> void:
	_set_tint(Color.WHITE, key)
	_rebuild()


func _set_tint(tint: Color, key: Variant) -> void:
	_table[key] = tint
	_commit()
