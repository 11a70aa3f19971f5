@tool
extends "table_field.gd"
## A variant's condition: for some of its block's properties, the values with which it applies.

const BlockValues := preload("../block_values.gd")

## With none, as for a variant that is opened from a file, names and values are typed.
var _block: VoxelBlock


func _init(block: VoxelBlock) -> void:
	super()
	_block = block
	_nouns = ["condition", "conditions"]


func _ready() -> void:
	if _block:
		_block.changed.connect(_rebuild, CONNECT_DEFERRED)


func _new_cells(key: Variant) -> Array[Control]:
	var choices := BlockValues.choices_of(_block)
	var text := BlockValues.write_list(_table[key])
	if str(key) not in choices:
		var line := _new_line(str(key), "The property's name", _rename.bind(key))
		return [line, _new_line(text, "Values, with commas between them", _set_typed.bind(key))]
	var title := Label.new()
	title.text = "%s is" % key
	var values := choices[str(key)]
	var menu := _new_menu(values.map(BlockValues.spell_value), _toggle.bind(key))
	menu.text = text
	menu.tooltip_text = "The variant applies with any of the values that are ticked."
	menu.theme_type_variation = &"EditorInspectorButton"
	menu.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	menu.icon = get_theme_icon(&"arrow", &"OptionButton")
	menu.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	menu.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	menu.size_flags_horizontal = SIZE_EXPAND_FILL
	for index: int in values.size():
		var is_ticked := BlockValues.find(BlockValues.as_list(_table[key]), values[index]) >= 0
		menu.get_popup().set_item_as_checkable(index, true)
		menu.get_popup().set_item_checked(index, is_ticked)
	return [title, menu]


func _new_adder() -> Button:
	if not _block:
		var button := Button.new()
		button.pressed.connect(_add.bind(&"property"))
		return button
	var choices := BlockValues.choices_of(_block)
	var menu := _new_menu(
		choices.keys().filter(func(key: StringName) -> bool: return key not in _table), _add
	)
	menu.tooltip_text = "" if choices else "Give the block a property first."
	return menu


## The default is what the block itself is for, so a variant starts with the value after it.
func _add(key: StringName) -> void:
	var values: Array = BlockValues.choices_of(_block).get(key, [true])
	_set_values([values[mini(1, values.size() - 1)]], _free_key(key))


func _toggle(spelt: String, key: Variant) -> void:
	var ticked := BlockValues.as_list(_table[key])
	var is_wanted := func(value: Variant) -> bool:
		return (BlockValues.find(ticked, value) >= 0) != (BlockValues.spell_value(value) == spelt)
	_set_values(BlockValues.choices_of(_block)[str(key)].filter(is_wanted), key)


func _set_typed(text: String, key: Variant) -> void:
	_set_values(BlockValues.read_list(text), key)


func _set_values(values: Array, key: Variant) -> void:
	if values.is_empty():
		_refuse("“%s” needs at least one value. Tick another first." % key)
		return
	_table[key] = values if values.size() > 1 else values[0]
	_commit()
	_rebuild()
