extends "../support/case.gd"

const FAR := Vector3i(9000, GROUND, -9000)


func test_blocks_are_counted_by_name_whether_or_not_they_are_streamed():
	var world := flat_world()
	world.set_block(FAR, world.get_block_id(&"log"), 1)
	world.set_block(FAR + Vector3i.UP, world.get_block_id(&"log"), 2)
	var around := AABB(FAR - Vector3i(10, 2, 10), Vector3(20, 500, 20))
	check_equal(world.count_blocks(around), {&"stone": 800, &"log": 2})
	check_equal(world.count_blocks(around)["log"], 2)
	check_equal(world.count_blocks(AABB(Vector3(0, 5000, 0), Vector3.ONE)), {})


func test_the_nearest_blocks_are_found_first():
	var world := flat_world()
	var ids := [world.get_block_id(&"log"), world.get_block_id(&"sand")]
	var cells: Array[Vector3i] = [
		FAR + Vector3i(2, 0, 0), FAR - Vector3i(0, 20, 5), FAR + Vector3i(39, 9, 0)
	]
	for index in 3:
		world.set_block(cells[index], ids[index % 2])
	var around := AABB(FAR, Vector3.ONE).grow(40)
	check_equal(world.find_blocks(around, ids, 10), cells)
	check_equal(world.find_blocks(around, ids, 2), cells.slice(0, 2))
	check_equal(world.find_blocks(around, PackedInt32Array([ids[1]]), 10), cells.slice(1, 2))
	check(world.find_blocks(around, [], 10).is_empty())


func test_a_map_has_the_blocks_colours_and_the_edits_of_a_slot_that_was_just_opened():
	var world := world_on("mapped")
	world.bounds_max.x = 1000
	world.fill_box(AABB(Vector3(512, GROUND, 0), Vector3(64, 1, 64)), world.get_block_id(&"grass"))
	world.fill_box(AABB(Vector3(0, 0, 512), Vector3(64, 96, 64)), VoxelWorld.AIR)
	world.close_slot()
	world.open_slot("mapped")
	for step in [2, 16]:
		var map := world.create_map(Rect2i(0, 0, 1024, 599), step)
		check_equal(map.get_size(), Vector2i(1024 / step, ceili(599.0 / step)))
		var at := func(x, z): return map.get_pixel(x / step, z / step)
		var grass: Color = at.call(550, 40)
		var stone: Color = at.call(100, 100)
		check(grass.g > grass.r * 1.3 and grass.g > grass.b * 2.0, str(grass))
		check(stone.s < 0.15 and stone.v > 0.3 and stone.a == 1.0, str(stone))
		check(at.call(512, 40).v > grass.v, "the slope toward the light is not lighter")
		check_equal([at.call(30, 550).a, at.call(1010, 5).a], [0.0, 0.0])


func test_a_scripted_source_is_read_from_the_main_thread_and_from_another():
	var world := scripted_world()
	var planks := world.get_block_id(&"planks")
	var ask := func(x):
		var area := AABB(Vector3(x, 40, 0), Vector3(32, 16, 16))
		var map := world.create_map(Rect2i(x + 64, 0, 16, 16), 1)
		var is_wooden := map.get_pixel(8, 8).s > 0.3 and map.get_pixel(1, 1).s < 0.3
		return [world.count_blocks(area), world.find_blocks(area, [planks], 500).size(), is_wooden]
	check_equal(ask.call(1600), [{&"planks": 128}, 128, true])
	check_equal(await on_a_thread(ask.bind(3200)), [{&"planks": 128}, 128, true])
	check_equal(world.source.threads.keys(), [OS.get_main_thread_id()])


func test_bad_input_names_the_value():
	var world := flat_world()
	var small := AABB(Vector3.ZERO, Vector3.ONE)
	check_equal(world.count_blocks(small.grow(1e6)), {})
	check_message("16384")
	check_equal(world.count_blocks(AABB(Vector3.ZERO, Vector3.ONE * NAN)), {})
	check_message("finite")
	check(world.find_blocks(small, [1, 4242], 5).is_empty())
	check_message("4242")
	check(world.find_blocks(small, [&"log"], 5).is_empty())
	check_message("log")
	check(world.find_blocks(small, [1], -3).is_empty())
	check_message("max_count is -3")
	check_equal(world.create_map(Rect2i(0, 0, 8, 8), 0), null)
	check_message("step is 0")
	check_equal(world.create_map(Rect2i(0, 0, 5000, 5000), 1), null)
	check_message("25000000")
	world.slice_height = NAN
	check_message("slice_height")
	check_equal(world.slice_height, INF)


func test_a_slice_changes_only_what_is_drawn_and_the_rays_that_ask():
	var world := flat_world()
	await settle(world)
	var built: int = world.get_stats().meshes_built
	var down := world.raycast.bind(Vector3(0.5, 90, 0.5), Vector3.DOWN, 200.0)
	var skipping := VoxelWorld.RAY_SKIP_SLICED
	var drawn := world.raycast.bind(Vector3(0.5, 90, 0.5), Vector3.DOWN, 200.0, skipping)
	check_equal(drawn.call().cell.y, GROUND - 1)
	world.slice_height = 9.2
	await settle(world)
	var hit: VoxelHit = drawn.call()
	check_equal([hit.cell.y, hit.normal, hit.inside, hit.distance], [9, Vector3i.UP, false, 80.0])
	check_equal(down.call().cell.y, GROUND - 1)
	check_equal(world.raycast(Vector3(0.5, 90, 0.5), Vector3.DOWN, 200.0, ~2).cell.y, GROUND - 1)
	await physics_steps(1)
	check_near((await physics_ray(Vector3(0.5, 90, 0.4), Vector3(0.5, 1, 0.4))).position.y, GROUND)
	check_equal([world.get_stats().meshes_built, world.get_stats().edited_cells], [built, 0])
	world.slice_height = -INF
	await settle(world)
	check_equal(drawn.call(), null)
