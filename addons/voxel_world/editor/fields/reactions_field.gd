@tool
extends "table_field.gd"
## A liquid's reactions: for each block that it may touch, the block that it turns into.


func _init(find_blocks: Callable) -> void:
	super(find_blocks)
	_nouns = ["reaction", "reactions"]


func _new_cells(key: Variant) -> Array[Control]:
	var touched := _new_block_button(_change_key.bind(key))
	touched.show_block(str(key))
	var arrow := Label.new()
	arrow.text = "→"
	var result := _new_block_button(_set_result.bind(key))
	result.show_block(str(_table[key]))
	return [touched, arrow, result]


func _add(touched: StringName) -> void:
	_set_result(_table.get(touched, touched), touched)


func _set_result(block: StringName, key: Variant) -> void:
	_table[key] = block
	_commit()
	_rebuild()
