@tool
extends "tool.gd"
## Fills or carves the box that is dragged out.


func drag(aim: Aim) -> void:
	bench.mark(_area(aim), REMOVING if bench.is_removing else ADDING)


func release(aim: Aim) -> void:
	bench.world.fill_box(_area(aim), bench.filling())


func _area(aim: Aim) -> AABB:
	return dragged_box(aim, -bench.depth if bench.is_removing else bench.depth)
