@tool
extends "table_field.gd"
## A biome's plants: for each block, its chance.

const FIRST_CHANCE := 0.05


func _new_cells(key: Variant) -> Array[Control]:
	var block := _new_block_button(_change_key.bind(key))
	block.show_block(str(key))
	var chance := EditorSpinSlider.new()
	chance.max_value = 1.0
	chance.step = 0.0001
	chance.value = type_convert(_table[key], TYPE_FLOAT)
	chance.read_only = read_only
	chance.size_flags_horizontal = SIZE_EXPAND_FILL
	chance.size_flags_stretch_ratio = 0.6
	chance.tooltip_text = "Its chance on a cell"
	chance.value_changed.connect(_set_chance.bind(key))
	return [block, chance]


func _new_block_button(on_chosen: Callable) -> VoxelBlockButton:
	var button := super(on_chosen)
	button.taken.assign(_table.keys().map(str))
	return button


func _add(block: StringName) -> void:
	_set_chance(FIRST_CHANCE, block)
	_rebuild()


func _set_chance(chance: float, key: Variant) -> void:
	_table[key] = chance
	_commit()
