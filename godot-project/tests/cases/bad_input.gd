extends "../support/case.gd"


func test_bad_edits_get_an_error_and_one_message_and_change_nothing():
	var world := flat_world()
	var small := AABB(Vector3.ZERO, Vector3.ONE)
	var calls := [
		[world.set_block.bind(Vector3i(0, 96, 0), 1), "(0, 96, 0) is outside"],
		[world.set_block.bind(Vector3i.MIN, 1), "-2147483648"],
		[world.set_block.bind(Vector3i.ZERO, 999), "id 999"],
		[world.set_block.bind(Vector3i.ZERO, -1), "id -1"],
		[world.set_block.bind(Vector3i.ZERO, (1 << 32) + 1), "id 4294967297"],
		[world.set_block.bind(Vector3i.ZERO, 1, 16), "state is 16"],
		[world.fill_box.bind(small, 4097), "id 4097"],
		[world.fill_box.bind(AABB(Vector3.ZERO, Vector3.ONE * 1e30), 1), "more than 65536 chunks"],
		[world.fill_box.bind(AABB(Vector3.ONE * 1e30, Vector3.ONE), 1), "outside"],
		[world.fill_box.bind(AABB(Vector3.ZERO, -Vector3.ONE), 1), "negative size"],
		[world.fill_box.bind(AABB(Vector3.ONE * NAN, Vector3.ONE), 1), "NaN"],
		[world.fill_sphere.bind(Vector3i.ZERO, -3.0, 1), "radius is -3"],
		[world.fill_sphere.bind(Vector3i.ZERO, 1e9, 1), "more than 65536 chunks"],
		[world.set_block_data.bind(Vector3i(0, -1, 0), 1), "(0, -1, 0)"],
		[world.set_chunk_data.bind(Vector3i(0, 6, 0), 1), "(0, 6, 0)"],
		[world.track_body.bind(null), "null"],
	]
	for bad in calls:
		check(bad[0].call() != OK, bad[1])
		check_message(bad[1])
		check(bad[1] in world.get_last_error())
	check_equal(world.get_stats().edited_cells, 0)


func test_bad_rays_get_null_and_one_message():
	var world := flat_world()
	var rays := [
		[Vector3.ONE, Vector3.ZERO, 5.0, "direction is (0, 0, 0)"],
		[Vector3.ONE, Vector3(NAN, 1, 0), 5.0, "direction is (NaN, 1, 0)"],
		[Vector3(INF, 0, 0), Vector3.DOWN, 5.0, "origin is (inf, 0, 0)"],
		[Vector3.ONE, Vector3.DOWN, -2.0, "max_distance is -2"],
		[Vector3.ONE, Vector3.DOWN, INF, "max_distance is inf"],
	]
	for ray in rays:
		check_equal(world.raycast(ray[0], ray[1], ray[2]), null)
		check_message(ray[3])


func test_reads_outside_the_bounds_are_minus_one():
	var world := flat_world()
	check_equal([world.get_block(Vector3i.MAX), world.get_block_state(Vector3i.MIN)], [-1, -1])
	check_equal(world.get_block_type(-5), null)
	check_equal(world.get_block_name(900), &"")
	check_message("id 900")


func test_a_bad_property_keeps_its_value():
	var world := flat_world()
	var values := {
		view_distance = [-1, 1 << 40],
		collision_distance = [-5, 2049],
		vertical_view_distance = [-1, 4097],
		rebuilds_per_frame = [0],
		frame_budget_ms = [-1.0, NAN],
		loading_budget_ms = [INF],
		cell_size = [0.0, NAN],
		daylight = [1.5, NAN],
		autosave_seconds = [-1.0],
		backup_count = [-1, 101],
	}
	for property in values:
		var before = world.get(property)
		for value in values[property]:
			world.set(property, value)
			check_message(property + " is ")
			check_equal(world.get(property), before)


func test_bad_content_leaves_the_world_as_it_was():
	var world := flat_world()
	await settle(world)
	var changes := [
		[&"blocks", VoxelBlockSet.new(), "block set is empty"],
		[&"blocks", block_set([&"a", &"a"]), 'named "a"'],
		[&"blocks", block_set([&""]), "name is empty"],
		[&"source", Gradient.new(), "a Gradient"],
		[&"bounds_max", Vector3i(5, -5, 5), "(5, -5, 5)"],
		[&"bounds_max", Vector3i.MAX, "2147483647"],
	]
	for change in changes:
		world.set(change[0], change[1])
		await frames(2)
		check_message(change[2])
		check_equal(world.get_block_name(world.get_block(Vector3i(99, 1, 99))), &"stone")
		check(world.is_area_ready(AABB(Vector3.ZERO, Vector3.ONE * 16)))


func test_a_world_that_starts_with_an_empty_set_uses_the_built_in_one():
	var world := flat_world()
	world.blocks = VoxelBlockSet.new()
	check(world.get_block_id(&"grass") > 0)
	check_message("block set is empty")
	world.blocks.blocks = block_set([&"stone"]).blocks
	check_equal(world.get_block_id(&"grass"), -1)


func test_bad_source_settings_are_named():
	var world := flat_world()
	world.source.height_range = NAN
	check_message("height_range is NaN")
	world.source.block = &"stnoe"
	check_equal(world.get_block_name(world.get_block(Vector3i.ZERO)), &"stnoe")
	check_message("stnoe")
