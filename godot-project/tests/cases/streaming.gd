extends "../support/case.gd"


func test_a_first_load_builds_each_mesh_once_and_announces_each_chunk():
	var world := flat_world(96)
	world.source = null
	world.bounds_min.y = -64
	var loaded := record(world.chunk_loaded)
	var readied := record(world.view_ready)
	check_equal(world.get_load_progress(), 0.0)
	check(not world.is_area_ready(AABB(Vector3.ZERO, Vector3.ONE)))
	await world.view_ready
	await frames(5)
	var stats := world.get_stats()
	check(stats.meshes > 120)
	check_equal([stats.meshes_built, stats.colliders_built], [stats.meshes, stats.colliders])
	check_equal([loaded.size(), readied.size(), stats.jobs_pending], [stats.chunks_loaded, 1, 0])
	check_equal(world.get_load_progress(), 1.0)
	check(world.is_area_ready(AABB(Vector3(-60, -1000, -60), Vector3(120, 2000, 120))))
	check(not world.is_area_ready(AABB(Vector3.ONE * -1e9, Vector3.ONE * 2e9)))


func test_a_long_flight_leaves_memory_flat():
	var world := flat_world(64)
	var samples := []
	for leg in [512, 8192]:
		for _step in leg / 8:
			observer.position.x += 8
			await frames(1)
		# Coming to rest the same way leaves the same chunks loaded.
		observer.position.z += 1024
		await settle(world)
		await frames(70)
		var stats := world.get_stats()
		var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
		samples.append(
			[stats.chunks_loaded, stats.meshes, stats.colliders, objects, stats.block_bytes]
		)
		samples[-1].append(OS.get_static_memory_usage())
	check_equal(samples[1].slice(0, 4), samples[0].slice(0, 4))
	check(samples[1][4] < samples[0][4] + 50_000, "blocks grew: %s" % [samples])
	check(samples[1][5] < samples[0][5] + 1_000_000, "Godot's memory grew: %s" % [samples])


func test_the_camera_serves_until_there_is_an_observer():
	var world := new_flat_world()
	var camera := Camera3D.new()
	camera.position.x = 1000
	add_child(world)
	add_child(camera)
	await settle(world)
	check(_is_ready_at(world, 1000))
	for x in [-2000, 2000]:
		var other := VoxelObserver.new()
		other.position.x = x
		add_child(other)
	await settle(world)
	check_equal(
		[-2000, 1000, 2000].map(func(x): return _is_ready_at(world, x)), [true, false, true]
	)


func test_distances_change_while_running():
	var world := flat_world(32)
	await settle(world)
	world.view_distance = 128
	await settle(world)
	check(_is_ready_at(world, 120))
	check((await physics_ray(Vector3(120, 90, 0.4), Vector3(120, 1, 0.4))).is_empty())
	world.view_distance = 0
	await settle(world)
	check(world.get_stats().meshes == 0 and world.get_stats().colliders > 0)


func test_streaming_goes_on_while_the_game_is_paused():
	var world := flat_world()
	get_tree().paused = true
	await world.view_ready
	check(_is_ready_at(world, 16))


func _is_ready_at(world: VoxelWorld, x: int) -> bool:
	return world.is_area_ready(AABB(Vector3(x, 0, 0), Vector3(1, 96, 1)))


func test_the_horizon_comes_after_the_view_has_no_colliders_and_goes_again():
	var world := flat_world()
	world.horizon_distance = 1024
	await world.view_ready
	var colliders: int = world.get_stats().colliders
	await settle(world)
	check(world.get_stats().horizon_tiles > 50 and world.get_stats().colliders == colliders)
	check((await physics_ray(Vector3(300, 90, 0), Vector3(300, 0, 0))).is_empty())
	world.horizon_distance = 16385
	check_message("horizon_distance is 16385")
	world.horizon_distance = 0
	await settle(world)
	check_equal(world.get_stats().horizon_tiles, 0)
