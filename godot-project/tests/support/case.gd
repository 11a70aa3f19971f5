extends Node3D
## The base of every test script: its checks, and the scenes that most tests start from.

## The height of the ground in `flat_world`.
const GROUND := 32

var errors: Logger
## A folder of the test's own.
var output: String
var time_limit_seconds := 120.0
var checks := 0
var failures: Array[String] = []
var is_done := false
var observer: VoxelObserver


func run(method: String):
	await call(method)
	is_done = true


func check(condition: bool, what := "the condition is false") -> bool:
	checks += 1
	if not condition:
		var callers := get_stack().filter(func(frame): return frame.source != get_stack()[0].source)
		failures.append("line %s: %s" % [callers[0].line if callers else "?", what])
	return condition


func check_equal(actual, expected) -> bool:
	var is_equal: bool = (
		actual == null
		if expected == null
		else typeof(actual) == typeof(expected) and actual == expected
	)
	if is_equal:
		return check(true)
	return check(false, "got %s, expected %s" % [_spelt(actual), _spelt(expected)])


func check_near(actual, expected, tolerance := 0.01) -> bool:
	var gap: float = actual.distance_to(expected) if actual is Vector3 else absf(actual - expected)
	return check(gap <= tolerance, "got %s, expected %s" % [actual, expected])


## Exactly one error or warning has been logged since the last such check, and it holds `text`.
func check_message(text: String) -> bool:
	var messages: Array[String] = errors.take()
	var is_right := messages.size() == 1 and text in messages[0]
	return check(is_right, "logged %s, expected one message with '%s'" % [messages, text])


## The arguments of each emission of a signal, from now on.
func record(emitter: Signal) -> Array:
	var emissions := []
	emitter.connect(func(...arguments): emissions.append(arguments))
	return emissions


func frames(count: int):
	for _frame in count:
		await get_tree().process_frame


func physics_steps(count: int):
	for _step in count:
		await get_tree().physics_frame


## Software rendering is slow, so tests draw only the frames that they look at.
func set_drawing(is_on: bool):
	RenderingServer.render_loop_enabled = is_on
	# With the loop off, Vulkan still draws each frame in which a buffer was freed.
	get_viewport().disable_3d = not is_on


func settle(world: VoxelWorld):
	await frames(1)
	while world.get_stats().jobs_pending > 0:
		await frames(1)


## Runs `work` on a thread while frames go on, and returns its result.
func on_a_thread(work: Callable):
	var thread := Thread.new()
	thread.start(work)
	while thread.is_alive():
		await frames(1)
	return thread.wait_to_finish()


## Stone from y = 0 up to GROUND. It is not yet in the tree.
func new_flat_world(view_distance := 32) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	world.source.height_range = GROUND
	world.bounds_min.y = 0
	world.bounds_max.y = 96
	world.view_distance = view_distance
	world.collision_distance = view_distance
	world.save_folder = output
	return world


## The same in the tree, with an observer on the ground at the origin.
func flat_world(view_distance := 32) -> VoxelWorld:
	var world := new_flat_world(view_distance)
	add_child(world)
	if not observer:
		observer = VoxelObserver.new()
		observer.position.y = GROUND + 1
		add_child(observer)
	return world


## The same with a slot, which it opens as it enters the tree.
func world_on(slot: String) -> VoxelWorld:
	var world := flat_world()
	remove_child(world)
	world.save_slot = slot
	add_child(world)
	return world


## The names that match `pattern` in a folder of `output`, in order.
func slot_files(folder: String, pattern := "*") -> Array:
	var names := Array(DirAccess.get_files_at(output.path_join(folder)))
	return names.filter(func(file): return file.match(pattern))


## A flat world with a script that adds platforms.
func scripted_world() -> VoxelWorld:
	var world := flat_world()
	var source := preload("platforms.gd").new()
	source.base = world.source
	world.source = source
	return world


func block_set(names: Array) -> VoxelBlockSet:
	var result := VoxelBlockSet.new()
	for block_name in names:
		var block := VoxelBlock.new()
		block.name = block_name
		result.blocks.append(block)
	return result


## It answers at once, unless physics has a thread of its own, which can be asked only in a step.
func physics_ray(from: Vector3, to: Vector3, mask := 0xffffffff) -> Dictionary:
	if OS.has_feature("physics_thread") and not Engine.is_in_physics_frame():
		await physics_steps(1)
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	return get_world_3d().direct_space_state.intersect_ray(query)


## Runs one of the programs in another Godot, with `output` as its argument, and returns its log.
func run_program(file: String) -> String:
	var script := "res://godot-project/tests/programs/" + file
	var project := ProjectSettings.globalize_path("res://")
	var printed := []
	var arguments := ["--headless", "--path", project, "--script", script, "--", output]
	OS.execute(OS.get_executable_path(), arguments, printed, true)
	return printed[0]


## `var_to_str` would follow objects that refer to each other without end.
func _spelt(value) -> String:
	return var_to_str(bytes_to_var(var_to_bytes(value)))
