extends "../support/case.gd"

const SCENE := "res://godot-project/tests/support/world_scene.tscn"
const TURNED := Basis(Quaternion(0.2, 0.4, 0.1, 0.888819))


func test_rays_and_colliders_agree_as_the_node_moves_turns_and_scales():
	var world := flat_world()
	world.fill_sphere(Vector3i(0, GROUND, 0), 5.0, 1)
	observer.reparent(world, false)
	for step in [[Basis(), 1.0], [TURNED, 1.0], [TURNED * 2.5, 1.0], [TURNED * -1.0, 0.5]]:
		world.transform = Transform3D(step[0], Vector3(100.3, -20, 7))
		world.cell_size = step[1]
		await _check_agreement(world)


func test_uneven_scale_warns_once_and_still_agrees():
	var world := flat_world()
	world.fill_sphere(Vector3i(0, GROUND, 0), 5.0, 1)
	await settle(world)
	world.scale = Vector3(1, 2, 0.5)
	await _check_agreement(world)
	world.position.x += 1
	await frames(2)
	check_message("scaled unevenly")


func test_a_scale_of_zero_does_no_harm():
	var world := flat_world()
	world.fill_sphere(Vector3i(0, GROUND, 0), 5.0, 1)
	await settle(world)
	world.basis = Basis.from_scale(Vector3.ZERO)
	await frames(3)
	check_equal(world.raycast(Vector3.ONE, Vector3.DOWN, 5.0), null)
	check_message("scale")
	world.basis = Basis()
	await _check_agreement(world)


func test_the_scene_loads_on_a_thread():
	var scene: PackedScene = await _load_on_a_thread(SCENE)
	var thread := Thread.new()
	thread.start(scene.instantiate)
	var world: VoxelWorld = thread.wait_to_finish()
	add_child(world)
	await world.view_ready
	check_equal(world.get_block_name(world.get_block(Vector3i(0, 4, 0))), &"marble")


func test_a_landscape_loads_on_a_thread():
	var path := output + ".tres"
	ResourceSaver.save(VoxelLandscape.new(), path)
	check_equal((await _load_on_a_thread(path)).biomes[3].name, &"highlands")


func test_leaving_the_tree_takes_the_ground_and_returning_brings_it_back():
	var world := flat_world()
	world.set_block(Vector3i(0, GROUND, 0), 1)
	await settle(world)
	remove_child(world)
	check((await physics_ray(Vector3(0.5, 90, 0.4), Vector3(0.5, 1, 0.4))).is_empty())
	check_equal(world.get_stats().meshes, 0)
	add_child(world)
	await settle(world)
	check_near(
		(await physics_ray(Vector3(0.5, 90, 0.4), Vector3(0.5, 1, 0.4))).position.y, GROUND + 1
	)


func test_handlers_may_remove_reload_or_free_the_world():
	var world := flat_world()
	var loaded := record(world.chunk_loaded)
	world.chunk_loaded.connect(func(_chunk): world.world_seed = 1 + world.get_block(Vector3i.ZERO))
	world.view_ready.connect(remove_child.bind(world))
	world.view_ready.connect(world.queue_free)
	await world.tree_exited
	await frames(2)
	check(not is_instance_valid(world) and loaded.size() > 0)


func test_a_script_that_extends_the_node_does_not_stop_it():
	var world: VoxelWorld = preload("../support/extended_world.gd").new()
	world.view_distance = 16
	world.add_child(VoxelObserver.new())
	add_child(world)
	await settle(world)
	await frames(2)
	check(world.calls.size() == 3 and world.get_stats().meshes > 0)


func test_two_worlds_share_nothing():
	var worlds := [flat_world(), flat_world()]
	worlds[1].position.y = 10
	worlds[1].set_block(Vector3i(0, GROUND - 1, 0), VoxelWorld.AIR)
	await settle(worlds[1])
	check_equal(worlds[0].get_block(Vector3i(0, GROUND - 1, 0)), 1)
	check_equal((await physics_ray(Vector3(4, 90, 0.4), Vector3(4, 1, 0.4))).collider, worlds[1])


func test_a_packed_scene_keeps_the_properties_and_holds_no_chunk():
	var world := flat_world()
	world.frame_budget_ms = 1.1
	world.draw_bounds = true
	await settle(world)
	var scene := PackedScene.new()
	scene.pack(world)
	var copy: VoxelWorld = scene.instantiate()
	check_equal([copy.frame_budget_ms, copy.draw_bounds, copy.view_distance], [1.1, true, 32])
	check_equal([scene.get_state().get_node_count(), copy.process_physics_priority], [1, -1000])
	copy.free()


func _check_agreement(world: VoxelWorld):
	observer.global_position = world.to_global(world.map_to_local(Vector3i(0, GROUND, 0)))
	await settle(world)
	await physics_steps(2)
	for aim in [Vector3(0.3, -1, 0.17), Vector3(-1, -0.61, 0.13), Vector3(0.11, -0.37, 1)]:
		var from := world.to_global((Vector3(0.27, GROUND + 1, 0.44) - aim * 15) * world.cell_size)
		var direction: Vector3 = world.global_basis * aim
		var hit := world.raycast(from, direction, 200.0)
		var solid := await physics_ray(from, from + direction * 40)
		check_near(solid.get("position", Vector3.INF), hit.position)
		check_near(from.distance_to(hit.position), hit.distance)
		var inward := world.to_local(hit.position) - Vector3(hit.normal) * 0.01
		check_equal(world.local_to_map(inward), hit.cell)


func _load_on_a_thread(path: String) -> Resource:
	check_equal(ResourceLoader.load_threaded_request(path), OK)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames(1)
	# Godot leaks the load's token if the result is taken before the worker has let go of it.
	OS.delay_msec(200)
	return ResourceLoader.load_threaded_get(path)
