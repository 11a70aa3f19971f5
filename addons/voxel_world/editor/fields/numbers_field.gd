@tool
extends "table_field.gd"
## A volume's block names: for each type number, its block.

const HIGHEST_NUMBER := 4095


func _new_cells(key: Variant) -> Array[Control]:
	var number := _new_line(str(key), "The volume's type number", _renumber.bind(key))
	number.size_flags_horizontal = SIZE_FILL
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


func _renumber(text: String, key: Variant) -> void:
	if text.is_valid_int() and int(text) in range(1, HIGHEST_NUMBER + 1):
		_change_key(int(text), key)
	else:
		_refuse("“%s” is not a type number from 1 to %d." % [text, HIGHEST_NUMBER])
