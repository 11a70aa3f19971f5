extends "../support/case.gd"


func test_boxes_and_paths_follow_the_nodes_transform():
	var world := flat_world()
	world.cell_size = 0.5
	world.position = Vector3(100, 7, 0)
	world.rotation.y = PI / 2
	world.fill_box(AABB(Vector3(4, GROUND, -3), Vector3(1, 9, 7)), world.get_block_id(&"stone"))
	var feet := world.to_global(Vector3(0.25, GROUND * 0.5, 0.25))
	var box := AABB(feet + Vector3(-0.1, 1, -0.1), Vector3(0.2, 0.9, 0.2))
	var moved := world.move_box(box, Vector3(0, -9, -9))
	check_near(moved.travel, Vector3(0, -1, -1.65))
	check(moved.is_on_floor and moved.is_on_wall and not moved.is_on_ceiling)

	var path := world.find_path(feet, feet + Vector3.FORWARD * 4, 0.9, 0.5, 1.0)
	check(path.is_complete and path.points.size() > 9)
	check_near(path.points[0], feet)
	check_near(path.points[-1], feet + Vector3.FORWARD * 4)


func test_bad_boxes_and_walkers_are_refused():
	var world := flat_world()
	var box := AABB(Vector3(0, 40, 0), Vector3.ONE)
	for sample in [
		[world.move_box.bind(AABB(Vector3.INF, Vector3.ONE), Vector3.UP), "the box"],
		[world.move_box.bind(AABB(Vector3.ZERO, -Vector3.ONE), Vector3.UP), "the box"],
		[world.move_box.bind(box.grow(99), Vector3.UP), "the box"],
		[world.move_box.bind(box, Vector3.UP * 1e9), "the motion's length"],
		[world.move_box.bind(box, Vector3(NAN, 0, 0)), "the motion's length"],
		[world.move_box.bind(box, Vector3.UP, -1.0), "step_height"],
		[world.find_path.bind(Vector3.INF, Vector3.ZERO), "an end of the path"],
		[world.find_path.bind(Vector3.ZERO, Vector3.ONE, NAN), "height"],
		[world.find_path.bind(Vector3.ZERO, Vector3.ONE, 1.8, 1.0, 1e9), "drop"],
		[world.find_path.bind(Vector3.ZERO, Vector3.ONE, 1.8, 1.0, 3.0, false, -1), "max_cells"],
	]:
		check_equal(sample[0].call(), null)
		check_message(sample[1])
	check(world.find_path(Vector3.ONE * 9e8, Vector3.ZERO).points.is_empty())
	check(not world.find_path(Vector3(0, GROUND, 0), Vector3.ONE * -9e8).is_complete)
	check_equal(world.move_box(AABB(Vector3.ONE * 1e6, Vector3.ONE), Vector3.UP).travel, Vector3.UP)


func test_with_no_budget_agents_take_single_turns_and_are_passed_all_the_time():
	var scheduler := _scheduler(0.0)
	var turns := []
	for agent in 5:
		scheduler.add_agent(func(seconds): turns.append([agent, roundi(seconds * 60)]))
	await frames(1)
	while turns.size() < 12:
		await frames(1)
	check_equal(turns.map(func(turn): return turn[0]), [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1])
	check_equal(turns.map(func(turn): return turn[1]), [1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5])


func test_with_time_to_spare_each_agent_has_one_turn_a_frame_unless_paused():
	var scheduler := _scheduler(1000.0)
	var turns := []
	for _twice in 2:
		scheduler.add_agent(_note_turn.bind(turns))
	await frames(10)
	get_tree().paused = true
	var count := turns.size()
	await frames(10)
	get_tree().paused = false
	await frames(2)
	check(count in [9, 10] and turns.size() == count + 2, str(turns))
	check(turns.all(func(seconds): return is_equal_approx(seconds, 1 / 60.0)))


func test_agents_may_come_and_go_during_a_turn():
	var scheduler := _scheduler(1000.0)
	var turns := []
	var doomed := Node3D.new()
	var removed := _note_turn.bind([])
	var meddler := []
	meddler.append(
		func(_seconds):
			doomed.free()
			scheduler.remove_agent(removed)
			scheduler.remove_agent(meddler.pop_back())
			scheduler.add_agent(turns.append)
	)
	for agent in [meddler[0], doomed.rotate_y, removed]:
		scheduler.add_agent(agent)
	await frames(4)
	check(scheduler.get_agent_count() == 1 and turns.size() in [2, 3], str(turns))
	check_equal(scheduler.add_agent(Callable()), ERR_INVALID_PARAMETER)
	check_message("the agent")


func test_an_agent_may_free_its_scheduler():
	var scheduler := _scheduler(1000.0)
	scheduler.add_agent(func(_seconds): scheduler.queue_free())
	await frames(3)
	check(not is_instance_valid(scheduler))


func test_thousands_of_agents_come_and_go_and_the_rest_keep_their_order():
	var scheduler := _scheduler(1000.0)
	var turns := []
	var agents := range(3000).map(func(index): return func(_seconds): turns.append(index))
	(agents + agents).map(scheduler.add_agent)
	for index in agents.size():
		if index % 100 != 0:
			scheduler.remove_agent(agents[index])
	check_equal(scheduler.get_agent_count(), 30)
	await frames(3)
	check_equal(turns.slice(0, 60), range(0, 3000, 100) + range(0, 3000, 100))


func _note_turn(seconds, turns):
	turns.append(seconds)


func _scheduler(budget_ms: float) -> VoxelScheduler:
	var scheduler := VoxelScheduler.new()
	scheduler.budget_ms = budget_ms
	add_child(scheduler)
	return scheduler
