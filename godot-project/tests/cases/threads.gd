extends "../support/case.gd"
## Calls from other threads, and handlers that wait for them or free the world.

const FAR := Vector3i(9000 - 8 + 5, 48, 5)


## In a process of its own, since Godot logs an error for any object that is freed as it emits.
func test_a_handler_an_agent_or_a_source_may_free_the_level():
	var printed := run_program("free_in_handlers.gd")
	check("12 levels were freed" in printed, printed)
	check("panic" not in printed and "leaked" not in printed and "SCRIPT" not in printed, printed)


func test_a_handler_may_wait_for_a_thread_that_uses_the_world():
	var world := flat_world()
	world.open_slot("slot")
	var answers := []
	var use := func(): answers.append([world.get_block(Vector3i.ZERO), world.get_open_slot()])
	var wait := func(..._arguments):
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(use))
	for emitted in [world.saving, world.saved, world.block_changed, world.chunks_changed]:
		emitted.connect(wait)
	world.set_block(Vector3i(0, 40, 0), 2)
	await frames(2)
	world.save_now()
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_PAUSED)
	remove_child(world)
	check_equal(answers, range(6).map(func(_index): return [1, "slot"]))
	world.free()


func test_a_call_in_progress_outlasts_its_world():
	for _round in 5:
		var world := VoxelWorld.new()
		add_child(world)
		await frames(1)
		var started := Semaphore.new()
		var thread := Thread.new()
		# The ray runs through a thousand chunks of rock that have to be generated.
		var cast := func():
			started.post()
			return world.raycast(Vector3(0, -50, 0), Vector3.RIGHT, 16000.0, 4)
		thread.start(cast)
		started.wait()
		OS.delay_msec(20)
		world.queue_free()
		await frames(2)
		check(not is_instance_valid(world))
		check_equal(thread.wait_to_finish(), null)


func test_a_thread_gets_a_scripts_blocks_from_the_main_thread():
	var world := scripted_world()
	var read := func(): return [world.get_block(FAR), world.get_surface_height(FAR.x + 160, 5)]
	check_equal(await on_a_thread(read), [world.get_block_id(&"planks"), 49])
	check_equal(world.source.threads.keys(), [OS.get_main_thread_id()])


func test_a_thread_that_the_main_one_waits_for_is_refused_only_what_a_script_must_make():
	var world := scripted_world()
	await settle(world)
	var thread := Thread.new()
	thread.start(func(): return [world.get_block(Vector3i.ZERO), world.set_block(FAR, 1)])
	check_equal(thread.wait_to_finish(), [1, ERR_INVALID_PARAMETER])
	check_message("the main thread did not answer")
	check_equal(world.get_edited_chunks().size(), 0)
	await frames(2)
	check_equal(await on_a_thread(world.set_block.bind(FAR, 1)), OK)
	check_equal(world.source.threads.keys(), [OS.get_main_thread_id()])


func test_a_source_may_wait_for_a_thread_that_reads_the_world():
	var world := scripted_world()
	await settle(world)
	var answers := []
	world.source.misdeed = func(volume):
		var read := func(): answers.append(world.get_block(Vector3i.ZERO))
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(read))
		return volume
	world.get_block(FAR)
	check_equal(answers, [1])


func test_before_the_first_frame_a_thread_gets_the_right_answer_or_changes_nothing():
	var use := func(world): return [world.get_block(Vector3i.ZERO), world.set_block(FAR, 1)]
	check_equal(await on_a_thread(use.bind(flat_world())), [1, OK])

	var world := flat_world()
	var thread := Thread.new()
	thread.start(use.bind(world))
	check_equal(thread.wait_to_finish(), [-1, ERR_INVALID_PARAMETER])
	check_equal([errors.take().size(), world.get_stats().edited_cells], [2, 0])


func test_a_thread_may_make_fill_and_save_a_world_that_is_in_no_tree():
	var build := func():
		var world := new_flat_world()
		world.saving.connect(world.set_save_value.bind("key", 7))
		var codes := [world.open_slot("slot"), world.set_block(FAR, 2), world.close_slot()]
		world.free()
		return codes
	check_equal(await on_a_thread(build), [OK, OK, OK])
	var world := flat_world()
	world.open_slot("slot")
	check_equal([world.get_block(FAR), world.get_save_value("key")], [2, 7])


func test_a_thread_with_a_world_of_its_own_does_not_hang_the_main_one_that_waits_for_it():
	var build := func():
		var world := new_flat_world()
		var code := world.set_block(FAR, 2)
		world.free()
		return code
	var thread := Thread.new()
	thread.start(build)
	check_equal(thread.wait_to_finish(), ERR_INVALID_PARAMETER)
	check_message("the main thread did not answer")


func test_a_thread_casts_rays_at_a_moved_world_and_saves_it():
	var world := flat_world()
	world.position.y = 100
	world.open_slot("slot")
	var threads := []
	for emitted in [world.saving, world.saved]:
		emitted.connect(func(): threads.append(OS.get_thread_caller_id()))
	await frames(2)
	var use := func(): return [world.raycast(Vector3.UP * 180, Vector3.DOWN, 99), world.save_now()]
	var results: Array = await on_a_thread(use)
	await frames(2)
	check_equal([results[0].position.y, results[1]], [100.0 + GROUND, OK])
	check_equal(threads, [OS.get_main_thread_id(), OS.get_main_thread_id()])


func test_a_thread_that_makes_a_mesh_or_a_map_does_not_hang_the_main_one():
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = (
		'shader_type spatial;\n#include "res://addons/voxel_world/shaders/blocks.gdshaderinc"\n'
		+ "uniform vec3 season : source_color;"
	)
	var world := new_flat_world()
	world.blocks = block_set([&"stone"])
	world.blocks.blocks[0].material = material
	world.blocks.blocks[0].horizon_tint_parameter = &"season"
	world.get_block(Vector3i.ZERO)
	for make in [world.create_map.bind(Rect2i(0, 0, 4, 4), 1), world.create_block_mesh.bind(1)]:
		var thread := Thread.new()
		thread.start(make)
		# The thread is by now in its call, where it must not hold the world and wait for this one.
		OS.delay_msec(100)
		check_equal(world.get_block(Vector3i.ZERO), 1)
		while thread.is_alive():
			await frames(1)
		check(thread.wait_to_finish() is Resource)
	world.free()


func test_a_world_in_a_process_group_of_its_own_thread_streams():
	process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	var world := scripted_world()
	await world.view_ready
	check_equal(world.source.threads.keys(), [OS.get_main_thread_id()])


func test_more_worlds_start_no_more_threads():
	await settle(flat_world(16))
	var before := DirAccess.get_directories_at("/proc/self/task").size() if _has_proc() else 0
	var worlds := range(50).map(func(_index): return flat_world(16))
	for world in worlds:
		await settle(world)
	check(worlds.all(func(world): return world.get_stats().meshes > 0))
	if _has_proc():
		check_equal(DirAccess.get_directories_at("/proc/self/task").size(), before)


func _has_proc() -> bool:
	return DirAccess.dir_exists_absolute("/proc/self/task")
