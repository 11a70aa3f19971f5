@tool
extends "table_field.gd"
## The names of the blocks that a block connects to. They are the keys of the table.


func _read() -> Dictionary:
	var table := {}
	var names: Variant = get_edited_object().get(get_edited_property())
	for block: String in names if names != null else []:
		table[StringName(block)] = true
	return table


func _written() -> Variant:
	return PackedStringArray(_table.keys())


func _new_cells(key: Variant) -> Array[Control]:
	var block := _new_block_button(_change_key.bind(key))
	block.show_block(key)
	return [block]


func _new_block_button(on_chosen: Callable) -> VoxelBlockButton:
	var button := super(on_chosen)
	button.taken.assign(_table.keys())
	return button


func _add(key: StringName) -> void:
	_table[key] = true
	_commit()
	_rebuild()
