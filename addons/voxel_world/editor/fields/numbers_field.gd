@tool
extends "table_field.gd"
## A volume's block names: for each type number, its block.

const HIGHEST_NUMBER := 4095


func _new_cells(key: Variant) -> Array[Control]:
	var number := LineEdit.new()
	number.text = str(key)
	number.tooltip_text = "The volume's type number"
	number.editable = not read_only
	number.select_all_on_focus = true
	number.editing_toggled.connect(_renumber.bind(number, key), CONNECT_DEFERRED)
	var block := _new_block_button(_set_block.bind(key))
	block.show_block(str(_table[key]))
	return [number, block]


func _add(block: StringName) -> void:
	var number := 1
	while number in _table:
		number += 1
	_set_block(block, number)


func _set_block(block: StringName, key: Variant) -> void:
	_table[key] = block
	_commit()
	_rebuild()


func _renumber(is_editing: bool, number: LineEdit, key: Variant) -> void:
	if is_editing or number.text == str(key) or number.get_parent().is_queued_for_deletion():
		return
	if number.text.is_valid_int() and int(number.text) in range(1, HIGHEST_NUMBER + 1):
		_change_key(int(number.text), key)
	else:
		_refuse("“%s” is not a type number from 1 to %d." % [number.text, HIGHEST_NUMBER])
