class_name Sites
## Searches the land outward from a point.

const GOLDEN_ANGLE := 2.39996
const GROUNDS: Array[StringName] = [&"grass", &"moss", &"sand", &"snow", &"stone", &"dirt"]


## Points that lie about `spacing` apart, the nearest first.
static func spiral(middle: Vector3, spacing: float, count: int) -> Array[Vector3i]:
	var points: Array[Vector3i] = []
	for index: int in count:
		var way := Vector3.FORWARD.rotated(Vector3.UP, index * GOLDEN_ANGLE)
		points.append(Vector3i(middle + way * sqrt(index) * spacing * 0.56))
	return points


## The cell on the ground at the first of `points` that is dry, level and untouched for `radius`
## around it. If none is, the last one has to do.
static func find_clearing(outdoors: Outdoors, points: Array[Vector3i], radius: int) -> Vector3i:
	var cell := Vector3i.ZERO
	for point: Vector3i in points:
		cell = Vector3i(point.x, outdoors.world.get_surface_height(point.x, point.z), point.z)
		if _is_clear(outdoors, cell, radius):
			break
	return cell


static func _is_clear(outdoors: Outdoors, middle: Vector3i, radius: int) -> bool:
	var world := outdoors.world
	for x: int in [0, -radius, radius]:
		for z: int in [0, -radius, radius]:
			var cell := middle + Vector3i(x, 0, z)
			cell.y = world.get_surface_height(cell.x, cell.z)
			var is_soil := outdoors.block_at(cell + Vector3i.DOWN) in GROUNDS
			if not is_soil or absi(cell.y - middle.y) > 1 or outdoors.is_water(cell):
				return false
			# A shrine may be buried, so a player's mine counts too.
			for y: int in range(cell.y, world.bounds_min.y, -16):
				if world.get_chunk_edits(world.cell_to_chunk(Vector3i(cell.x, y, cell.z))):
					return false
	return true
