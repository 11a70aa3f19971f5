extends "../support/case.gd"


func test_an_edit_outlasts_its_chunk_with_no_slot_open():
	var world := flat_world()
	await settle(world)
	var cell := Vector3i(3, GROUND + 4, 3)
	world.set_block(cell, world.get_block_id(&"planks"), 6)
	var unloaded := record(world.chunk_unloading)
	for x in [2000, 0]:
		observer.position.x = x
		await settle(world)
	check([world.cell_to_chunk(cell)] in unloaded)
	check_equal(world.get_block_name(world.get_block(cell)), &"planks")
	check_equal(world.get_block_state(cell), 6)
	check_near(
		(await physics_ray(Vector3(3.5, 90, 3.4), Vector3(3.5, 1, 3.4))).position.y, GROUND + 5
	)


func test_negative_coordinates_change_exactly_their_cells():
	var world := flat_world()
	world.source.height_range = 0
	world.bounds_min.y = -64
	var placed := []
	for axis in 3:
		for along in [-1, -16, -17]:
			var cell := Vector3i.ZERO
			cell[axis] = along
			placed.append(cell)
			check_equal(world.set_block(cell, 1), OK)
	var found := []
	for index in 36 * 36 * 36:
		var cell := Vector3i(index % 36, index / 36 % 36, index / 1296) - Vector3i(34, 34, 34)
		if world.get_block(cell) != VoxelWorld.AIR:
			found.append(cell)
	placed.sort()
	found.sort()
	check_equal(found, placed)


func test_a_handler_may_edit_and_its_edit_is_reported_too():
	var world := flat_world()
	var changes := record(world.block_changed)
	world.block_changed.connect(
		func(cell, _old, _new):
			if cell.y < 42:
				world.set_block(cell + Vector3i.UP, world.get_block(cell))
	)
	world.set_block(Vector3i(0, 40, 0), 2)
	check_equal(changes, [])
	await frames(5)
	check_equal(changes, [40, 41, 42].map(func(y): return [Vector3i(0, y, 0), 0, 2]))


func test_threads_may_read_and_edit_while_the_world_streams():
	var world := flat_world(96)
	var early := Thread.new()
	early.start(world.get_block.bind(Vector3i.ZERO))
	early.wait_to_finish()
	check_message("on another thread")
	await frames(1)
	var work := func(row):
		for x in 3000:
			world.set_block(Vector3i(x, 50, row), world.get_block(Vector3i(x, 0, row)))
	var task := WorkerThreadPool.add_group_task(work, 4)
	while not WorkerThreadPool.is_group_task_completed(task):
		await frames(1)
	WorkerThreadPool.wait_for_group_task_completion(task)
	check_equal(
		[world.get_stats().edited_cells, world.get_block(Vector3i(2999, 50, 3))], [12_000, 1]
	)


func test_a_change_of_state_alone_is_reported_and_no_change_is_not():
	var world := flat_world()
	var changes := record(world.block_changed)
	world.set_block(Vector3i(1, 1, 1), 1)
	world.set_block(Vector3i(2, 2, 2), 1, 8)
	await frames(2)
	check_equal(changes, [[Vector3i(2, 2, 2), 1, 1]])


func test_too_many_changes_collapse_into_one_area():
	var world := flat_world()
	var changes := record(world.block_changed)
	var areas := record(world.area_changed)
	for x in 5000:
		world.set_block(Vector3i(x, 50, 7), 1)
	await frames(2)
	check_equal([changes, areas], [[], [[AABB(Vector3(0, 50, 7), Vector3(5000, 1, 1))]]])


func test_fills_round_outward_and_stop_at_the_bounds():
	var world := flat_world()
	var areas := record(world.area_changed)
	check_equal(world.fill_box(AABB(Vector3(-0.5, 94, 0), Vector3(2, 10, 1)), 1), OK)
	check_equal(world.get_stats().edited_cells, 6)
	check_equal(world.fill_sphere(Vector3i(9000, 50, 0), 2.0, 1), OK)
	check_equal(world.get_stats().edited_cells, 6 + 33)
	check_equal([9002, 9003].map(func(x): return world.get_block(Vector3i(x, 50, 0))), [1, 0])
	await frames(2)
	check_equal(areas[0], [AABB(Vector3(-1, 94, 0), Vector3(3, 2, 1))])


func test_data_is_copied_and_goes_with_the_blocks_type():
	var world := flat_world()
	var cell := Vector3i(1, 2, 3)
	var chest := {items = [1, 2]}
	check_equal(world.set_block_data(cell, chest), OK)
	check_equal(world.set_chunk_data(Vector3i.ZERO, "visited"), OK)
	chest.items.clear()
	world.get_block_data(cell).items.clear()
	world.set_block(cell, 1, 3)
	check_equal(world.get_block_data(cell), {items = [1, 2]})
	world.set_block(cell, 2)
	check_equal(
		[world.get_block_data(cell), world.get_chunk_data(Vector3i.ZERO)], [null, "visited"]
	)
	world.set_chunk_data(Vector3i.ZERO, null)
	check_equal(world.get_chunk_data(Vector3i.ZERO), null)
