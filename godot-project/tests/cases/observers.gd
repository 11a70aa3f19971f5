extends "../support/case.gd"
## Observers with distances of their own, worlds without a view, and views that are very long.

const Platforms := preload("../support/platforms.gd")


func test_a_world_without_a_view_is_ready_lit_and_solid():
	var world := flat_world()
	world.view_distance = 0
	await world.view_ready
	check(world.is_area_ready(AABB(Vector3(-20, 0, -20), Vector3(40, 96, 40))))
	world.set_block(Vector3i(20, GROUND, 0), world.get_block_id(&"torch"))
	var cell := Vector3i(22, GROUND, 0)
	check_equal([world.get_sky_light(cell), world.get_block_light(cell)], [15, 12])
	check(await _is_solid_at(25) and world.get_stats().meshes_built == 0)


func test_each_observer_has_its_own_distances_or_the_worlds():
	var world := flat_world(32)
	check_equal([observer.view_distance, observer.collision_distance], [-1, -1])
	var distances := {1000: [0, 80], 2000: [80, 0], 3000: [0, 0]}
	for x in distances:
		var other := VoxelObserver.new()
		other.position = Vector3(x, GROUND, 0)
		other.view_distance = distances[x][0]
		other.collision_distance = distances[x][1]
		add_child(other)
	await settle(world)
	var places := [20, 70, 1000, 1070, 2000, 2070, 3000]
	var has_mesh := func(x): return world._get_chunk_mesh(Vector3i(x / 16, 1, 0)) != null
	check_equal(places.filter(has_mesh), [20, 2000, 2070])
	for x in places:
		check_equal([x, await _is_solid_at(x)], [x, x in [20, 1000, 1070]])

	observer.view_distance = 80
	await settle(world)
	check(has_mesh.call(70))
	observer.collision_distance = -2
	check_message("collision_distance is -2")
	observer.view_distance = 2049
	check_message("view_distance is 2049")
	check_equal([observer.view_distance, observer.collision_distance], [80, -1])


func test_only_the_band_is_drawn_and_solid_and_its_sky_light_is_right():
	var world := flat_world()
	world.vertical_view_distance = 12
	world.fill_box(AABB(Vector3(-64, 90, -64), Vector3(64, 1, 128)), 1)
	await settle(world)
	var roof := Vector3i(-1, 5, 0)
	check(world._get_chunk_mesh(roof) == null and world._get_chunk_shape(roof) == null)
	check_equal([-20, 20].map(func(x): return world.get_sky_light(Vector3i(x, GROUND, 0))), [0, 15])
	check(await _is_solid_at(20))
	observer.position.y = 91
	await settle(world)
	await frames(70)
	check(world._get_chunk_mesh(roof) != null and not await _is_solid_at(20))


func test_the_longest_view_begins_with_the_nearest_ground():
	var world := flat_world()
	world.view_distance = 2048
	while not world.is_area_ready(AABB(Vector3(-48, 0, -48), Vector3(96, 96, 96))):
		await frames(1)
	check(world.get_load_progress() < 0.05 and world.get_stats().jobs_pending < 4000)


func test_colliders_in_range_do_not_wait_for_the_frames_share_of_meshes():
	var world := flat_world(48)
	world.frame_budget_ms = 1000.0
	world.rebuilds_per_frame = 1
	await settle(world)
	var before := world.get_stats()
	var corner := Vector3i(-24, 40, -24)
	for index in 32:
		world.set_block(Vector3i(index & 3, index >> 4, index >> 2 & 3) * 16 + corner, 1)
	await frames(2)
	# Rebuilds are counted as they begin, so this does not depend on the workers' speed.
	check_equal(world.get_stats().colliders_built - before.colliders_built, 32)
	check(world.get_stats().meshes_built - before.meshes_built <= 2, "meshes wait their turn")
	await settle(world)
	check(not (await physics_ray(Vector3(24.5, 90, 24.4), Vector3(24.5, 56.5, 24.4))).is_empty())


func test_a_new_tint_or_block_type_takes_nothing_away():
	for is_scripted in [false, true]:
		var world := flat_world(64)
		world.blocks = VoxelBlockSet.create_default()
		if is_scripted:
			var source := Platforms.new()
			source.base = world.source
			world.source = source
		await settle(world)
		var before := world.get_stats()
		var old_mesh := world._get_chunk_mesh(Vector3i(0, 1, 0))
		var unloaded := record(world.chunk_unloading)
		var append := func(): world.blocks.blocks += block_set([&"ruby"]).blocks
		for change in [func(): world.blocks.blocks[0].tint = Color.RED, append]:
			change.call()
			while true:
				var stats := world.get_stats()
				check_equal([stats.meshes, stats.colliders], [before.meshes, before.colliders])
				check_equal(
					[await _is_solid_at(50), world.get_sky_light(Vector3i(0, 90, 0))], [true, 15]
				)
				if stats.jobs_pending == 0:
					break
				await frames(1)
		check(world._get_chunk_mesh(Vector3i(0, 1, 0)) != old_mesh and unloaded.is_empty())
		check_equal(world.get_stats().colliders_built, before.colliders_built)
		world.free()


func test_a_duplicate_streams_and_shows_no_child():
	var world := flat_world()
	var copy: VoxelWorld = world.duplicate()
	add_child(copy)
	await copy.view_ready
	check_equal([copy.get_child_count(), copy.get_child_count(true)], [0, 1])


func _is_solid_at(x: int) -> bool:
	return not (
		(await physics_ray(Vector3(x + 0.5, GROUND + 5, 0.4), Vector3(x + 0.5, 1, 0.4))).is_empty()
	)
