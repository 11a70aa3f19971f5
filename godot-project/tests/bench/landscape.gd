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


## Each figure is that of the first call, on caches as the game left them.
func _many_cells() -> Dictionary:
	var world := await _loaded_world()
	var area := AABB(Vector3(-61, -59, -67), Vector3.ONE * 128)
	var result := {count_ms = milliseconds_of(world.count_blocks.bind(area)), find_ms = 0.0}
	for block in [&"stone", &"coal_ore", &"gold_ore", &"bricks"]:
		var find := world.find_blocks.bind(area, [world.get_block_id(block)], 4096)
		result.find_ms = maxf(result.find_ms, milliseconds_of(find))
	result.fine_map_ms = milliseconds_of(world.create_map.bind(Rect2i(-128, -128, 256, 256), 1))

	world.fill_box(AABB(Vector3(300, 60, 300), Vector3(256, 2, 256)), world.get_block_id(&"planks"))
	for index in 200:
		var cell := Vector3i(index % 14 * 128 - 888, 0, index / 14 * 128 - 888)
		cell.y = world.get_surface_height(cell.x, cell.z)
		world.fill_sphere(cell, 6.0, VoxelWorld.AIR)
	result.map_s = (
		milliseconds_of(world.create_map.bind(Rect2i(-1024, -1024, 2048, 2048), 16)) / 1e3
	)
	return result


## A layer in each frame, from above the hills to the bottom of the world and back.
func _slice() -> Dictionary:
	var world := await _loaded_world()
	world.slice_height = 64
	await settle_for_good(world)
	frame_costs.clear()
	var heights := range(63, -64, -1) + range(-62, 64)
	for height in heights:
		world.slice_height = height
		await frames(1)
	# Apart from the timing, since counting the stats would bring the chunks into the cache.
	var result := frame_figures().merged({frames_behind = 0})
	for height in heights:
		world.slice_height = height
		await frames(1)
		result.frames_behind += int(world.get_stats().jobs_pending > 0)
	return result


func _loaded_world() -> VoxelWorld:
	var world := VoxelWorld.new()
	world.view_distance = 256
	world.add_child(VoxelObserver.new())
	root.add_child(world)
	await settle_for_good(world)
	return world
