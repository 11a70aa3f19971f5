extends "harness.gd"
## The default landscape with light, at a view of 256 blocks. It is seen from the village nearest
## to the origin, so that the view has more than the origin's meadow.

const TORCHES := 41


func _landscape() -> Dictionary:
	var start := Time.get_ticks_usec()
	var world := VoxelWorld.new()
	var observer := VoxelObserver.new()
	world.view_distance = 256
	world.add_child(observer)
	root.add_child(world)
	var center: Vector3i = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	observer.position = center
	while not world.is_area_ready(AABB(center - Vector3i(2, 2, 2), Vector3(4, 4, 4))):
		await frames(1)
	var result := {underfoot_s = (Time.get_ticks_usec() - start) / 1e6}
	while world.get_load_progress() < 1.0:
		await frames(1)
	result.view_s = (Time.get_ticks_usec() - start) / 1e6
	var stats := world.get_stats()
	result.block_and_light_mib = (stats.block_bytes + stats.light_bytes) / 1048576.0

	# Each is placed on open ground beyond the others' light, by a player who stands there.
	var costs := []
	var torch := world.get_block_id(&"torch")
	for index in TORCHES:
		var cell := center + Vector3i(index % 7 * 37 - 100, 0, index / 7 * 37 - 100)
		cell.y = world.get_surface_height(cell.x, cell.z)
		observer.position = cell
		await settle(world)
		var lit := AABB(cell, Vector3.ONE).grow(14)
		costs.append(await milliseconds_until_shown(world, lit, world.set_block.bind(cell, torch)))
		assert(world.get_block_light(cell) == 14)
	costs.sort()
	result.torch_ms = costs[TORCHES >> 1]
	result.slowest_torch_ms = costs[-1]
	return result
