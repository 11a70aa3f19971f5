@tool
extends "tool.gd"
## A brush with a radius. It dabs evenly along the mouse's path, however fast that moves.

## Where the last dab was.
var last_dab: Vector3i
## Set by each dab that the mouse makes.
var has_moved := false


func drag(aim: VoxelAim) -> void:
	if aim == start:
		begin()
		_dab_at(aim.cell, 1.0)
	elif aim.has_hit:
		_dab_toward(aim.cell)
	if aim.has_hit:
		hover(aim)


func begin() -> void:
	pass


## Dabs along a path overlap, so each has only a `share` of the force of a click.
func dab(_middle: Vector3i, _share: float) -> void:
	pass


## Half a cell more than the setting keeps single blocks from sticking out of the circle.
func reach() -> float:
	return bench.radius + 0.5


func _dab_toward(cell: Vector3i) -> void:
	var from := Vector3(last_dab)
	var distance := from.distance_to(cell)
	var steps := floori(distance / maxf(bench.radius / 2.0, 1.0))
	# The mouse has slipped over a ridge, and the land in between was never under it.
	if distance > bench.radius * 4 + 16:
		steps = 1
	for step: int in steps:
		_dab_at(Vector3i(from.lerp(cell, (step + 1.0) / steps).round()), 0.5)


func _dab_at(cell: Vector3i, share: float) -> void:
	last_dab = cell
	has_moved = true
	dab(cell, share)
