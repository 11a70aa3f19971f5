extends "../support/case.gd"
## Liquids, falling blocks and ticks, as a script meets them.

const SPOT := Vector3i(0, GROUND, 0)

var _world: VoxelWorld


func _ready():
	_world = flat_world()
	_world.simulation_distance = 32


func test_nothing_moves_until_the_distance_is_set():
	var world := flat_world()
	check_equal(world.simulation_distance, 0)
	world.set_block(SPOT, world.get_block_id(&"water"), 5)
	world.set_block(SPOT + Vector3i.UP * 4, world.get_block_id(&"sand"))
	await frames(30)
	check_equal([world.get_stats().edited_cells, world.get_simulation_tick()], [2, 0])
	check_equal(world.get_block_properties(SPOT), {flow = 0})
	check_equal(world.step_simulation(1), ERR_INVALID_PARAMETER)
	check_message("simulation_distance is 0")


func test_an_untouched_landscape_gains_no_edits():
	_world.source = VoxelLandscape.create_default()
	_world.bounds_min.y = -64
	_world.block_ticked.connect(func(_cell, _id): pass)
	for place in [_world.find_spawn(), Vector3(200, 0, 0)]:
		observer.position = place
		check_equal(_world.step_simulation(100), OK)
	check_equal([_world.get_stats().edited_cells, _world.get_edited_chunks().size()], [0, 0])


func test_the_clock_follows_game_time_and_stops_in_a_pause():
	_world.frame_budget_ms = 1000.0
	_world.view_distance = 0
	await frames(1)
	var ticks := [_world.get_simulation_tick()]
	for change in [[false, 1.0], [true, 1.0], [false, 0.5]]:
		get_tree().paused = change[0]
		Engine.time_scale = change[1]
		await frames(1)
		ticks[-1] = _world.get_simulation_tick()
		await frames(60)
		ticks[-1] = _world.get_simulation_tick() - ticks[-1]
		ticks.append(0)
	Engine.time_scale = 1.0
	check_equal(ticks, [20, 0, 10, 0])


func test_water_flows_by_the_clock_pushes_and_washes_away_a_crop():
	var broken := record(_world.block_dislodged)
	var changed := record(_world.block_changed)
	var crop := SPOT + Vector3i(3, 0, 0)
	_world.fill_box(AABB(crop, Vector3.ONE), _id(&"wheat"), {age = 5})
	_put(SPOT, &"water")
	while _world.get_stats().edited_cells < 113:
		await frames(1)
	await frames(1)
	check_equal(broken, [[crop, _id(&"wheat"), {age = 5}]])
	check([crop, _id(&"wheat"), _id(&"water")] in changed)
	check_equal(_world.get_block_property(crop, &"flow"), 3)
	_world.rotation.y = PI / 2
	_world.cell_size = 0.5
	check_near(
		_world.get_liquid_velocity(Vector3(0.25, GROUND / 2.0 + 0.1, -1.75)), Vector3(0, 0, -2)
	)


func test_a_shallow_flow_is_as_deep_as_it_looks():
	_put(SPOT, &"water")
	_world.step_simulation(60)
	var feet := Vector3(6.25, GROUND, 0.25)
	check_near(_world.move_box(AABB(feet, Vector3(0.5, 1, 0.5)), Vector3.ZERO).submersion, 0.25)
	var hit := _world.raycast(feet + Vector3.UP * 3, Vector3.DOWN, 9.0, 2)
	check_near(hit.position.y, GROUND + 0.25)


func test_lava_is_shorter_and_slower_and_makes_stone_with_water():
	_put(SPOT, &"lava")
	_world.step_simulation(39)
	check_equal(_names(SPOT, Vector3i.RIGHT, 3), [&"lava", &"lava", &"air"])
	_world.step_simulation(200)
	check_equal(_names(SPOT + Vector3i.RIGHT * 3, Vector3i.RIGHT, 2), [&"lava", &"air"])
	_put(SPOT + Vector3i.UP, &"water")
	_world.step_simulation(3)
	check_equal(_names(SPOT, Vector3i.UP, 1), [&"stone"])


func test_a_falling_block_can_be_read_hit_copied_and_saved_and_is_solid_once_it_lands():
	_world.open_slot("slide")
	_put(SPOT + Vector3i.UP * 9, &"gravel")
	_world.step_simulation(6)
	var column := AABB(SPOT, Vector3(1, 12, 1))
	var hit := _world.raycast(Vector3(0.5, 60, 0.5), Vector3.DOWN, 99.0)
	check_equal([hit.cell, hit.block], [SPOT + Vector3i.UP * 6, _id(&"gravel")])
	check_equal(_world.count_blocks(column), {gravel = 1})
	check_equal(_world.copy(column).get_block(Vector3i.UP * 6), _id(&"gravel"))
	_world.close_slot()
	_world.open_slot("slide")
	while _world.get_block(SPOT) == VoxelWorld.AIR or _world.get_stats().cells_awake > 0:
		await frames(1)
	await settle(_world)
	await physics_steps(2)
	var ground: Dictionary = await physics_ray(Vector3(0.5, 60, 0.5), Vector3(0.5, 0, 0.5))
	check_near(ground.position.y, GROUND + 1.0)
	check_equal(_world.get_stats().edited_cells, 1)


func test_what_is_mounted_breaks_with_the_block_that_holds_it():
	var broken := record(_world.block_dislodged)
	var holder := SPOT + Vector3i.UP * 4
	_put(holder, &"stone")
	var sides := {
		Vector3.UP: &"torch", Vector3.DOWN: &"vine", Vector3.LEFT: &"torch", Vector3.BACK: &"ladder"
	}
	for side in sides:
		var hit := _world.raycast(Vector3(holder) + Vector3.ONE / 2 + side * 2, -side, 3.0)
		_world.place_block(hit, _id(sides[side]), -side)
	_put(holder + Vector3i.DOWN * 2, &"vine")
	_world.step_simulation(10)
	check_equal(broken, [])
	_put(holder, &"air")
	_world.step_simulation(3)
	check_equal(broken.size(), 5)
	check_equal(_world.count_blocks(AABB(holder, Vector3.ONE).grow(2)), {})


func test_ticks_come_to_their_cells_and_a_handlers_edits_are_part_of_the_tick():
	var heard := []
	_world.random_tick_seconds = 1.0
	_world.block_ticked.connect(
		func(cell, id):
			heard.append([cell, id, _world.get_simulation_tick()])
			if id == _id(&"wheat"):
				_world.set_block_property(cell, &"age", _world.get_block_property(cell, &"age") + 1)
	)
	check_equal(_world.schedule_tick(SPOT + Vector3i.DOWN, 7), OK)
	check_equal(_world.schedule_tick(SPOT, 0), OK)
	var now := _world.get_simulation_tick()
	_world.step_simulation(7)
	check_equal(heard, [[SPOT, 0, now + 1], [SPOT + Vector3i.DOWN, _id(&"stone"), now + 7]])
	_put(SPOT, &"wheat")
	_world.step_simulation(100)
	check_equal(_world.get_block_property(SPOT, &"age"), 5)


func test_a_chunk_tells_how_long_it_was_away():
	var resumed := record(_world.chunk_resumed)
	_put(SPOT, &"wheat")
	_world.step_simulation(1)
	observer.position.x = 500
	_world.step_simulation(300)
	observer.position.x = 0
	_world.step_simulation(0)
	check_equal(resumed, [[Vector3i(0, 2, 0), 300]])


func test_a_handler_that_schedules_without_end_leaves_the_frames_running():
	var count := [0]
	_world.block_ticked.connect(
		func(cell, _id):
			count[0] += 1
			for way in [
				Vector3i.LEFT, Vector3i.RIGHT, Vector3i.BACK, Vector3i.FORWARD, Vector3i.ZERO
			]:
				_world.schedule_tick(cell + way, 0)
	)
	_world.frame_budget_ms = 0.0
	_world.schedule_tick(SPOT, 0)
	while count[0] < 30:
		var before: int = count[0]
		await frames(1)
		check(count[0] - before <= 1)


func test_a_handler_cannot_step_and_may_free_or_remove_the_world():
	_world.block_ticked.connect(func(_cell, _id): _world.step_simulation(1), CONNECT_ONE_SHOT)
	_world.schedule_tick(SPOT, 1)
	check_equal(_world.step_simulation(1), OK)
	check_message("in a handler of the simulation")

	_world.open_slot("left")
	_world.block_ticked.connect(func(_cell, _id): remove_child(_world), CONNECT_ONE_SHOT)
	for y in 2:
		_world.schedule_tick(SPOT + Vector3i.UP * y, 1)
	_world.step_simulation(5)
	var next := world_on("left")
	var level := Node3D.new()
	add_child(level)
	next.reparent(level)
	var heard := record(next.block_ticked)
	next.block_ticked.connect(func(_cell, _id): level.free(), CONNECT_ONE_SHOT)
	while is_instance_valid(next):
		await frames(1)
	check_equal(heard, [[SPOT + Vector3i.UP, 0]])
	_world.free()


func test_a_flood_on_a_scripted_source_recedes_to_no_edits():
	var world := scripted_world()
	world.simulation_distance = 16
	world.set_block(SPOT, _id(&"water"))
	while world.get_stats().edited_cells < 10:
		await frames(1)
	check_equal(await on_a_thread(world.step_simulation.bind(40)), OK)
	world.set_block(SPOT, VoxelWorld.AIR)
	world.step_simulation(200)
	check_equal(world.get_stats().edited_cells, 0)


func test_bad_calls_are_refused():
	for refusal in [
		[_world.schedule_tick.bind(SPOT, -1), "the delay in ticks is -1"],
		[_world.schedule_tick.bind(Vector3i.MAX, 1), "outside the bounds"],
		[_world.step_simulation.bind(-1), "the number of ticks is -1"],
		[_world.step_simulation.bind(72_001), "from 0 to 72000"],
	]:
		check(refusal[0].call() != OK)
		check_message(refusal[1])
	check_equal(_world.get_liquid_velocity(Vector3.INF), Vector3.ZERO)
	check_message("finite")
	for property in [["simulation_distance", 513], ["random_tick_seconds", 0.5]]:
		_world.set(property[0], property[1])
		check_message("%s is %s" % property)
	check_equal([_world.simulation_distance, _world.random_tick_seconds], [32, 60.0])


func test_a_bad_liquid_is_named_and_the_last_blocks_stay():
	for fault in [
		[{flow_reach = 16}, "flow_reach is 16, but must be from 0 to 15"],
		[{flow_speed = 0.0}, "flow_speed is 0"],
		[{collision = true}, "collision and falls off"],
		[{flow_reactions = {water = &"obsidian"}}, '"obsidian"'],
		[{flow_reactions = {water = 3}}, "the name of a block"],
		[{properties = {flow = [1, 2]}}, "flow_reach gives that one"],
		[{supported_by = 3}, "supported_by is 3"],
	]:
		var blocks := VoxelBlockSet.create_default()
		var oil := VoxelBlock.new()
		var fields: Dictionary = fault[0].merged(
			{name = &"oil", liquid = true, collision = false, flow_reach = 4}
		)
		for field in fields:
			oil.set(field, fields[field])
		blocks.blocks.append(oil)
		_world.blocks = blocks
		check_equal(_id(&"oil"), -1)
		check('block "oil"' in _world.get_last_error())
		check_message(fault[1])


func test_the_built_in_set_still_works_without_its_water():
	var blocks := VoxelBlockSet.create_default()
	blocks.blocks = blocks.blocks.filter(func(block): return block.name != &"water")
	_world.blocks = blocks
	check(_id(&"water") == -1 and _id(&"lava") > 0)


func _id(block: StringName) -> int:
	return _world.get_block_id(block)


func _put(cell: Vector3i, block: StringName):
	_world.set_block(cell, _id(block))


func _names(first: Vector3i, step: Vector3i, count: int) -> Array:
	return range(count).map(
		func(at): return _world.get_block_name(_world.get_block(first + step * at))
	)
