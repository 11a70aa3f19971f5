@tool
extends "tool.gd"
## Places or erases a line of blocks. It keeps to the layer that it began in, or each block would
## pile on the last.

var _erases: bool
var _last: Vector3i


func _init(erases: bool) -> void:
	_erases = erases


func hover(aim: Aim) -> void:
	_mark(_cell_of(aim))


func drag(aim: Aim) -> void:
	var cell := _cell_of(start)
	if aim != start:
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


func _is_erasing() -> bool:
	return _erases or bench.is_removing


func _cell_of(aim: Aim) -> Vector3i:
	return aim.cell if _is_erasing() else aim.free_cell


func _mark(cell: Vector3i) -> void:
	bench.mark(area_between(cell, cell), REMOVING if _is_erasing() else ADDING)
