@tool
extends "tool.gd"
## Fills or carves the box that is dragged out.


func _init() -> void:
	settings.append(&"depth")


func drag(aim: VoxelAim) -> void:
	bench.cursor.caption = Cursor.describe_size(_area(aim))
	bench.cursor.mark(_area(aim), REMOVING if bench.is_removing else ADDING)


func release(aim: VoxelAim) -> void:
	bench.world.fill_box(_area(aim), bench.filling(), bench.filling_values())


func _area(aim: VoxelAim) -> AABB:
	# On a floor there is no face to go into, so Shift carves what would have been filled.
	var goes_in := bench.is_removing and not bench.is_on_floor()
	return dragged_box(aim, -bench.depth if goes_in else bench.depth)
