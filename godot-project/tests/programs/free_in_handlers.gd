extends SceneTree
## Frees a level from each kind of callback, and says how many are gone.
## Its argument is a save folder.

const Platforms := preload("../support/platforms.gd")
const SIGNALS := [
	"saving",
	"saved",
	"view_ready",
	"block_changed",
	"area_changed",
	"chunks_changed",
	"block_data_changed",
	"chunk_loaded",
]

var _freed := 0


func _initialize():
	await process_frame
	for signal_name in SIGNALS:
		var world := _new_level()
		world.open_slot(signal_name)
		world.connect(signal_name, _free.bind(world.get_parent()), CONNECT_ONE_SHOT)
		for x in 3:
			world.set_block(Vector3i(x, 50, 0), 1)
			world.set_block_data(Vector3i(x, 50, 0), x)
		world.fill_sphere(Vector3i(0, 60, 0), 2.0, 1)
		world.save()
		await _until_freed(world)
		world = _new_level()
		world.open_slot(signal_name)
		assert(world.get_block_data(Vector3i(2, 50, 0)) == 2, "the edits were saved")
		world.get_parent().free()

	var saver := _new_level()
	saver.open_slot("at once")
	saver.saved.connect(_free.bind(saver.get_parent()), CONNECT_ONE_SHOT)
	(func(): saver.save_now()).call_deferred()
	await _until_freed(saver)

	for is_streaming in [false, true]:
		var world := _new_level()
		var level := world.get_parent()
		world.source = Platforms.new()
		world.source.misdeed = func(volume):
			level.free()
			return volume
		if not is_streaming:
			(func(): world.get_surface_height(500, 500)).call_deferred()
		await _until_freed(world)

	var scheduler := VoxelScheduler.new()
	_new_level().add_sibling(scheduler)
	scheduler.add_agent(_free.bind(scheduler.get_parent()))
	scheduler.add_agent(func(_seconds): push_error("an agent of a freed scheduler had a turn"))
	await _until_freed(scheduler)
	print("%d levels were freed" % _freed)
	quit()


func _new_level() -> VoxelWorld:
	var level := Node3D.new()
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	world.view_distance = 16
	world.collision_distance = 16
	world.save_folder = OS.get_cmdline_user_args()[0]
	level.add_child(world)
	level.add_child(VoxelObserver.new())
	root.add_child(level)
	return world


func _free(...arguments):
	arguments[-1].free()


func _until_freed(node):
	for _frame in 2000:
		await process_frame
		if not is_instance_valid(node):
			_freed += 1
			return
