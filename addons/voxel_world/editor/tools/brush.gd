@tool
extends "tool.gd"
## Places or erases a line of blocks. It keeps to the layer that it began in, or each block would
## pile on the last.

var _erases: bool
var _last: Vector3i
var _sample: VoxelVolume


func _init(erases: bool) -> void:
	_erases = erases


func hover(aim: VoxelAim) -> void:
	if _is_erasing() or bench.block.is_empty():
		_mark(_cell_of(aim))
		return
	bench.orient(aim, aim.normal)
	bench.cursor.mark_blocks(_sample_block(), area_between(aim.free_cell, aim.free_cell), ADDING)
	bench.cursor.caption = describe_turn()


func drag(aim: VoxelAim) -> void:
	var cell := _cell_of(start)
	if aim == start:
		bench.orient(aim, aim.normal)
	else:
		cell = aim.in_layer(cell, start)
		# The ray may meet the layer beside a slab or a plant, though the mouse has hardly moved.
		if _last == _cell_of(start) and aim.cell == _last:
			return
	var from := Vector3(cell if aim == start else _last)
	var steps := ceili(from.distance_to(cell))
	for step: int in steps + 1:
		bench.put(Vector3i(from.lerp(cell, step / maxf(steps, 1)).round()), _is_erasing())
	_last = cell
	_mark(cell)


## A volume of the one block that a click would place.
func _sample_block() -> VoxelVolume:
	var spelt := BlockValues.spell(bench.block, bench.full_values())
	var is_current: bool = _sample and _sample.block_names[1] == spelt
	if not is_current or _sample.get_block_state(Vector3i.ZERO) != bench.state:
		_sample = VoxelVolume.new()
		_sample.size = Vector3i.ONE
		_sample.set_block(Vector3i.ZERO, _sample.get_block_type(spelt), bench.state)
	return _sample


func _is_erasing() -> bool:
	return _erases or bench.is_removing


func _cell_of(aim: VoxelAim) -> Vector3i:
	return aim.cell if _is_erasing() else aim.free_cell


func _mark(cell: Vector3i) -> void:
	bench.cursor.mark(area_between(cell, cell), REMOVING if _is_erasing() else ADDING)
