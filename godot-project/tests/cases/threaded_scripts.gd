extends "../support/terrain_case.gd"

const Layer := preload("../support/layer_source.gd")


func _ready():
	observer = VoxelObserver.new()
	add_child(observer)


func test_a_packed_array_has_x_fastest_and_the_state_above_the_type():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(19, 3, 5)
	volume.set_block(Vector3i(17, 2, 3), 7, 5)
	var blocks := volume.get_blocks()
	check_equal([blocks.size(), blocks.count(0)], [285, 284])
	check_equal(blocks[17 + (3 + 2 * 5) * 19], 7 + 5 * 65536)
	blocks.reverse()
	check_equal(volume.set_blocks(blocks), OK)
	check_equal([volume.get_block(Vector3i(1, 0, 1)), volume.get_block(Vector3i(17, 2, 3))], [7, 0])
	check_equal(volume.get_block_state(Vector3i(1, 0, 1)), 5)


func test_a_thread_safe_script_streams_off_the_main_thread_and_gives_the_same_blocks():
	var results := []
	for is_thread_safe in [false, true]:
		var source := _layer(is_thread_safe, -64, 95, VoxelLandscape.create_default())
		var world := world_of(source)
		var calls := await _calls_after_the_first_view(world, source)
		check(calls.size() > 100 and calls.all(func(own): return own.is_main != is_thread_safe))
		results.append([fingerprint(world), fingerprint(world, around(observer.position, 16))])
		check_equal(name_at(world, Vector3i(16, 64, 0)), &"planks")
		world.free()
	check_equal(results[0], results[1])


func test_chunks_outside_the_heights_keep_the_base_and_never_call_the_script():
	var bare := world_of(hills())
	for is_thread_safe in [false, true]:
		var source := _layer(is_thread_safe, -17, 16, hills())
		var world := world_of(source)
		await settle(world)
		for x in [0, 4000]:
			for area in [
				AABB(Vector3(x, -64, 0), Vector3.ONE * 32),
				AABB(Vector3(x, 32, 0), Vector3.ONE * 32)
			]:
				check_equal(world.count_blocks(area), bare.count_blocks(area))
			world.get_surface_height(x, 0)
		check_equal(_heights_called(source), [-32, -16, 0, 16])


func test_scripts_of_both_kinds_lie_on_each_other():
	# The base's heights and the source's overlap, lie apart, and lie one within the other.
	for heights in [[32, 79, 64, 111], [96, 111, 32, 47], [32, 111, 64, 79], [64, 79, 32, 111]]:
		for kinds in [[false, false], [false, true], [true, false], [true, true]]:
			var base := _layer(kinds[0], heights[0], heights[1], hills())
			var source := _layer(kinds[1], heights[2], heights[3], base)
			source.index = 1
			source.block = &"bricks"
			var world := world_of(source)
			world.view_distance = 16
			await settle(world)
			# The first column was streamed, and the second is made when it is read.
			for x in [0, 4000]:
				for y in range(32, 144, 16):
					_check_nested(world, Vector3i(x, y, 0))
				check_equal(name_at(world, Vector3i(x, -60, 0)), &"stone")
			for own in [base, source]:
				check_equal(_heights_called(own), range(own.min_height, own.max_height, 16))
				check(own.thread_safe or own.calls().all(func(made): return made.is_main))
			world.free()


func test_a_thread_safe_base_runs_on_the_workers_under_a_main_thread_script():
	var base := _layer(true, 0, 31)
	var calls := await _calls_after_the_first_view(world_of(_layer(false, 0, 31, base)), base)
	check(not calls.is_empty() and not calls.any(func(own): return own.is_main))


func test_another_thread_reads_a_thread_safe_script_without_the_main_one():
	var world := world_of(_layer(true, 0, 15))
	await settle(world)
	var thread := Thread.new()
	thread.start(world.get_block.bind(Vector3i(4000, 0, 0)))
	check_equal(thread.wait_to_finish(), world.get_block_id(&"planks"))


func test_a_thread_safe_script_that_uses_a_world_is_told_not_to():
	var other := flat_world(0)
	other.get_block(Vector3i.ZERO)
	var source := _layer(true, 0, 15)
	var world := world_of(source)
	var mesh_made := [false]
	source.misdeed = func(volume):
		for used in [world, other]:
			if used.create_block_mesh(1):
				mesh_made[0] = true
			used.set_block(Vector3i(1, 1, 1), 2)
			used.get_block(Vector3i(9000, 0, 0))
		return volume
	world.get_block(Vector3i(4000, 0, 0))
	await settle(world)
	var messages: Array = errors.take()
	check(
		not messages.is_empty() and messages.all(func(own): return "_generate" in own),
		str(messages)
	)
	check_equal([world.get_stats().edited_cells, other.get_stats().edited_cells], [0, 0])
	check(not mesh_made[0])


func test_a_thread_safe_script_that_gives_no_volume_is_named_once():
	var source := _layer(true, -64, 191, hills())
	source.misdeed = func(_volume): return null
	var world := world_of(source)
	await settle(world)
	check_message("layer_source.gd")
	check(source.calls().size() < 8 + OS.get_processor_count() + 1, str(source.calls().size()))
	check_equal(fingerprint(world), fingerprint(world_of(source.base)))


## In a process of its own, since a script error in this one's log would fail the run.
func test_a_thread_safe_script_that_fails_or_recurses_without_end_is_named():
	var printed := run_program("failing_on_workers.gd")
	check("no_such_method" in printed and "Stack overflow" in printed, printed.left(2000))
	check_equal(printed.count("in the VoxelScriptedSource res://godot-project/tests/support/"), 2)
	check_equal(printed.count("the game went on"), 2)
	check("panic" not in printed and "crash" not in printed, printed.right(2000))


func test_a_world_is_freed_while_a_slow_script_runs():
	var world := await _busy_world()
	var source: WeakRef = weakref(world.source)
	var started := Time.get_ticks_msec()
	world.free()
	while source.get_ref() and Time.get_ticks_msec() - started < 5000:
		await frames(1)
	check(source.get_ref() == null, "the source was never freed")
	# The rest of a column would take 16 times the script's delay.
	check(Time.get_ticks_msec() - started < 1000, "%d ms" % (Time.get_ticks_msec() - started))


func test_a_source_is_replaced_while_its_slow_script_runs():
	var world := await _busy_world()
	var source: WeakRef = weakref(world.source)
	var started := Time.get_ticks_msec()
	world.source = hills()
	await settle(world)
	check_equal(fingerprint(world), fingerprint(world_of(hills())))
	while source.get_ref() and Time.get_ticks_msec() - started < 5000:
		await frames(1)
	check(source.get_ref() == null, "the source was never freed")
	check(Time.get_ticks_msec() - started < 1000, "%d ms" % (Time.get_ticks_msec() - started))


func test_the_game_quits_while_a_slow_script_runs():
	for ending in ["in_the_tree", "freed", "replaced", "never_freed"]:
		var printed := []
		var arguments := [
			"--headless", "--path", ProjectSettings.globalize_path("res://"), "--script"
		]
		arguments += ["res://godot-project/tests/programs/quit_while_generating.gd", "--", ending]
		var code := OS.execute(OS.get_executable_path(), arguments, printed, true)
		var text: String = printed[0]
		check(code == 0 and "quitting in a script" in text, "%s: %d, %s" % [ending, code, text])
		# Godot itself reports a node that is never freed.
		var faults := (
			["SCRIPT ERROR", "panic", "crash"] if ending == "never_freed" else ["ERROR", "WARN"]
		)
		check(not faults.any(func(fault): return fault in text), "%s: %s" % [ending, text])


func _layer(is_thread_safe: bool, low: int, high: int, base: Resource = null) -> Layer:
	var source := Layer.new()
	source.thread_safe = is_thread_safe
	source.min_height = low
	source.max_height = high
	source.base = base
	return source


## Until that is complete, the main thread helps the workers.
func _calls_after_the_first_view(world: VoxelWorld, source: Layer) -> Array:
	observer.position.x = 0
	await settle(world)
	var earlier := source.calls().size()
	observer.position.x = 700
	await settle(world)
	return source.calls().slice(earlier)


func _heights_called(source: Layer) -> Array:
	var heights := {}
	for own in source.calls():
		heights[own.origin.y] = true
	heights.sort()
	return heights.keys()


func _check_nested(world: VoxelWorld, corner: Vector3i):
	var reaches := func(own): return corner.y >= own.min_height and corner.y <= own.max_height
	var lower := &"planks" if reaches.call(world.source.base) else &"air"
	var upper := &"bricks" if reaches.call(world.source) else &"air"
	var cells := [corner, corner + Vector3i.RIGHT, corner + Vector3i.UP]
	check_equal(
		cells.map(func(cell): return name_at(world, cell)),
		[lower, upper, lower if upper == &"air" else upper]
	)


## A worker is in its script.
func _busy_world() -> VoxelWorld:
	var source := _layer(true, -64, 191)
	source.worker_delay_msec = 150
	var world := world_of(source)
	while source.calls().all(func(own): return own.is_main):
		await frames(1)
	return world
