@tool
extends "tool.gd"
## Stands what was copied on the block under the mouse.


func hover(aim: Aim) -> void:
	if bench.clipboard:
		bench.mark(_area(aim), ADDING)


func release(_aim: Aim) -> void:
	if bench.clipboard:
		bench.world.paste(bench.clipboard, _area(start).position, bench.state & 3)


func _area(aim: Aim) -> AABB:
	var size := bench.clipboard.size
	if bench.state & 1:
		size = Vector3i(size.z, size.y, size.x)
	return AABB(aim.free_cell - Vector3i(size.x >> 1, 0, size.z >> 1), size)
