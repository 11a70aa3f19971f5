@tool
extends "tool.gd"
## Fills or carves a ball, dragged out from its middle.

const MAX_RADIUS := 64.0


func drag(aim: VoxelAim) -> void:
	var area := area_between(start.free_cell, start.free_cell).grow(floorf(_radius(aim)))
	bench.cursor.mark(area, REMOVING if bench.is_removing else ADDING, true)
	bench.cursor.caption = Cursor.describe_size(area)


func release(aim: VoxelAim) -> void:
	bench.world.fill_sphere(start.free_cell, _radius(aim), bench.filling(), bench.filling_values())


func _radius(aim: VoxelAim) -> float:
	var rim := aim.in_layer(start.free_cell, start)
	# Half a cell more keeps single blocks from sticking out at the poles.
	return minf(roundf(rim.distance_to(start.free_cell)), MAX_RADIUS) + 0.5
