@tool
extends "table_field.gd"
## A block's properties: for each name, its values, typed with commas between them.

const BlockValues := preload("../block_values.gd")

const HINT := "Its values, the default first. Such as:\nfalse, true\nleft, right\n0, 1, 2\n0..7"


func _init() -> void:
	super()
	_nouns = ["property", "properties"]


func _new_cells(key: Variant) -> Array[Control]:
	var title := _new_line(str(key), "The property's name", _rename.bind(key))
	title.size_flags_stretch_ratio = 0.6
	return [title, _new_line(BlockValues.write_list(_table[key]), HINT, _set_values.bind(key))]


func _new_adder() -> Button:
	var button := Button.new()
	button.pressed.connect(_add.bind(&"property"))
	return button


func _add(key: StringName) -> void:
	_table[_free_key(key)] = [false, true]
	_commit()
	_rebuild()


func _set_values(text: String, key: Variant) -> void:
	var values := BlockValues.read_list(text)
	if values.is_empty():
		_refuse("“%s” needs at least one value." % key)
	elif key in _table:
		_table[key] = values
		_commit()
