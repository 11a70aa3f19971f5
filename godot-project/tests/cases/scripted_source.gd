extends "../support/case.gd"

const Platforms := preload("../support/platforms.gd")


func test_a_script_fills_chunks_on_top_of_another_source_on_the_main_thread():
	var world := scripted_world()
	world.world_seed = 2
	check_equal(world.get_surface_height(9000 - 8 + 5, 5), 51)
	await settle(world)
	check_near((await physics_ray(Vector3(5.5, 90, 5.4), Vector3(5.5, 1, 5.4))).position.y, 51)
	check_equal(world.get_block_name(world.get_block(Vector3i(-5, 50, -5))), &"planks")
	check_equal(
		[world.get_surface_height(1, 1), world.get_sky_light(Vector3i(5, 49, 5))], [GROUND, 13]
	)
	check_equal(world.source.threads.keys(), [OS.get_main_thread_id()])


func test_a_script_is_called_only_as_often_as_the_budget_allows():
	var world := scripted_world()
	world.collision_distance = 0
	world.loading_budget_ms = 0.0
	await frames(20)
	check(world.source.calls in range(10, 21), "%d calls" % world.source.calls)


func test_a_scripted_source_keeps_its_bases_biomes_and_structures():
	var world := scripted_world()
	world.source.base = VoxelLandscape.new()
	check_equal(world.get_biome(Vector3i.ZERO), &"plains")
	check(not world.find_structure(&"village", Vector3i.ZERO).is_empty())


func test_a_script_that_gives_no_volume_or_an_unknown_block_is_named_once():
	var unknown := func(volume):
		volume.set_block(Vector3i.ZERO, volume.get_block_type(&"plnaks"))
		return volume
	for fault in [[func(_volume): return null, "no volume"], [unknown, "plnaks"]]:
		var world := scripted_world()
		world.source.misdeed = fault[0]
		await settle(world)
		var messages: Array = errors.take()
		check(
			messages.size() == 1 and "platforms.gd" in messages[0] and fault[1] in messages[0],
			str(messages)
		)
		check_equal(world.get_surface_height(5, 5), GROUND)
		world.free()


## In a process of its own, since a script error in this one's log would fail the run.
func test_a_script_error_names_the_resource_and_the_game_goes_on():
	var printed := run_program("failing_source.gd")
	check("no_such_method" in printed and "the game went on" in printed, printed)
	check("in the VoxelScriptedSource res://godot-project/tests/support/platforms.gd" in printed)
	check(printed.count("no_such_method") == 8 and "panic" not in printed)


func test_a_script_that_uses_its_world_is_told_not_to():
	var world := scripted_world()
	world.source.misdeed = func(volume):
		check(world.set_block(Vector3i.ZERO, 2) != OK and world.open_slot("slot") != OK)
		world.view_distance = 16
		return volume
	check_equal(world.get_surface_height(5, 5), 49)
	check("_generate" in errors.take()[0])
	world.source.misdeed = Callable()
	await settle(world)
	check_equal([world.get_stats().edited_cells, world.get_open_slot()], [0, ""])
	check(not world.is_area_ready(AABB(Vector3(34, 0, 0), Vector3.ONE)))


func test_a_source_without_the_method_or_on_top_of_itself_is_refused():
	var world := scripted_world()
	await settle(world)
	var looped: Platforms = world.source
	looped.base = looped
	check_equal(world.get_surface_height(5, 5), 49)
	check_message("that source itself")
	looped.base = null
	world.source = VoxelScriptedSource.new()
	check_equal(world.get_surface_height(5, 5), 49)
	check_message("_generate is missing")
