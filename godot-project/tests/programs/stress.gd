extends SceneTree
## Calls every method of the nodes, with seeded arguments, from handlers, agents, sources and
## threads, while levels are taken out of the tree, put back and freed. It must not crash or hang.
##
## Its arguments are a save folder and a seed. The methods, properties and signals come from Godot's
## own list, so a new one is called without more ado. A new type of argument needs a case in Dice.

const Dice := preload("../support/dice.gd")
const Platforms := preload("../support/platforms.gd")
const FRAMES := 500
const CALLS_PER_TASK := 25

var _dice: Dice
var _levels: Array[Level] = []
var _methods := _public(ClassDB.class_get_method_list(&"VoxelWorld", true))
## For "handler" and "thread", the names of the methods that have been called from one.
var _called := {handler = {}, thread = {}}
var _mutex := Mutex.new()
var _depth := 0
## How many more handlers may act in this frame. A first view alone emits thousands of signals.
var _turns := 0
var _is_changing_the_tree := false
var _freed_in_handlers := 0


class Level:
	extends RefCounted

	var node := Node3D.new()
	var world := VoxelWorld.new()
	var observer := VoxelObserver.new()
	var scheduler := VoxelScheduler.new()
	var item := MeshInstance3D.new()
	var receiver := VoxelLightReceiver.new()
	var body := StaticBody3D.new()
	var object := VoxelObject.new()
	var threads: Array[Thread] = []

	## Godot itself cannot make a call safe that begins while its node is being freed.
	func join_threads():
		while threads:
			threads.pop_back().wait_to_finish()


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	_dice = Dice.new(arguments[1].to_int(), arguments[0])
	# Properties are for the main thread, so their getters and setters are called through them.
	for property in ClassDB.class_get_property_list(&"VoxelWorld", true):
		_methods = _methods.filter(func(method): return method.name.substr(4) != property.name)
	Dice.body = Node3D.new()
	root.add_child(Dice.body)
	Dice.object = VoxelObject.new()
	Dice.object.set_block(Vector3i.ONE, 1)
	await process_frame
	for _frame in FRAMES:
		_turns = 8
		_levels = _levels.filter(func(level): return is_instance_valid(level.node))
		if _levels.size() < 3:
			_levels.append(_new_level())
		_act(_dice.pick(_levels), false)
		await process_frame
		OS.delay_usec(500)
	_turns = 0
	for level in _levels:
		_free(level)
	_levels.clear()
	Dice.object.free()
	for place in _called:
		for method in _methods:
			assert(method.name in _called[place], "no %s called %s" % [place, method.name])
	assert(_freed_in_handlers > 0)
	print(
		(
			"%d methods survived, and %d levels freed in handlers"
			% [_methods.size(), _freed_in_handlers]
		)
	)
	quit()


func _new_level() -> Level:
	var level := Level.new()
	var world := level.world
	world.view_distance = 24
	world.collision_distance = 16
	world.simulation_distance = _dice.pick([0, 16])
	world.random_tick_seconds = 1.0
	world.bounds_max.y = 64
	world.bounds_min.y = -32
	world.save_folder = _dice.folder
	world.save_slot = _dice.pick(Dice.SLOTS)
	world.source = _dice.pick([null, VoxelHeightmap.new(), VoxelHeightmap.new(), Platforms.new()])
	var handle := _on_callback.bind(weakref(level))
	if world.source is Platforms:
		world.source.misdeed = func(volume):
			handle.call()
			return volume
	for emitted in ClassDB.class_get_signal_list(&"VoxelWorld", true):
		world.connect(emitted.name, handle)
	level.scheduler.add_agent(handle)
	level.observer.add_child(level.item)
	level.observer.add_child(level.receiver)
	level.body.add_child(level.object)
	for child in [world, level.observer, level.scheduler, level.body]:
		level.node.add_child(child)
	_change_the_tree(root.add_child.bind(level.node))
	return level


func _on_callback(...arguments):
	var level: Level = arguments[-1].get_ref()
	if _turns > 0 and _depth < 3 and level and is_instance_valid(level.world):
		_turns -= 1
		_depth += 1
		_act(level, true)
		_depth -= 1


func _act(level: Level, is_in_handler: bool):
	match _dice.below(100):
		0:
			# No node may be freed while Godot is adding or removing it.
			if not _is_changing_the_tree and _depth <= 1:
				_freed_in_handlers += int(is_in_handler)
				_free(level)
		1, 2, 3, 4:
			var change := root.remove_child if level.node.is_inside_tree() else root.add_child
			if not _is_changing_the_tree and (not is_in_handler or _dice.below(4) == 0):
				_change_the_tree(change.bind(level.node))
		5, 6, 7, 8, 9, 10:
			_dice.set_any_property(_dice.pick([level.world, level.world, level.observer]))
		11, 12, 13:
			level.observer.position = _dice.point()
		14, 15:
			var agent := func(_seconds): pass
			level.scheduler.add_agent(agent)
			level.scheduler.budget_ms = level.scheduler.get_spent_ms() + _dice.below(2)
			if level.scheduler.get_agent_count() > 3:
				level.scheduler.remove_agent(agent)
		16, 17, 18, 19, 20:
			_start_thread(level)
		21:
			# A scripted source would make the threads wait for this one until they give up.
			if level.world.source is not Platforms and _dice.below(4) == 0:
				level.join_threads()
		22, 23:
			var meshes := [null, BoxMesh.new(), level.world.create_block_mesh(_dice.below(48))]
			level.item.mesh = _dice.pick(meshes)
		24:
			level.receiver.world = _dice.pick([null, level.world])
			level.receiver.refresh()
		25, 26, 27, 28:
			var methods := _public(ClassDB.class_get_method_list(&"VoxelObject", true))
			var method: Dictionary = _dice.pick(
				methods.filter(func(own): return own.name != "set_world")
			)
			level.object.callv(method.name, _dice.arguments_for(method))
		_:
			_call_any(level.world, _dice, "handler" if is_in_handler else "")


func _start_thread(level: Level):
	for thread: Thread in level.threads.filter(func(thread): return not thread.is_alive()):
		thread.wait_to_finish()
		level.threads.erase(thread)
	if level.threads.size() < 3:
		var dice := Dice.new(_dice.below(1 << 30), _dice.folder)
		var world := level.world
		level.threads.append(Thread.new())
		level.threads[-1].start(
			func():
				for _call in CALLS_PER_TASK:
					_call_any(world, dice, "thread")
		)


func _call_any(world: VoxelWorld, dice: Dice, place: String):
	_mutex.lock()
	var called: Dictionary = _called.get(place, {})
	# By chance alone, a run now and then leaves one out.
	var left := _methods.filter(func(own): return own.name not in called)
	var method: Dictionary = dice.pick(left if left else _methods)
	called[method.name] = true
	_mutex.unlock()
	world.callv(method.name, dice.arguments_for(method))


func _free(level: Level):
	# A thread's save may start handlers, which must not start threads on a node that is going.
	_turns = 0
	level.join_threads()
	if is_instance_valid(level.node):
		_change_the_tree(level.node.free)


func _change_the_tree(change: Callable):
	_is_changing_the_tree = true
	change.call()
	_is_changing_the_tree = false


static func _public(members: Array) -> Array:
	return members.filter(func(member): return not member.name.begins_with("_"))
