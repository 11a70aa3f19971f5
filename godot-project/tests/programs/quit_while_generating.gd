extends SceneTree
## Quits while the workers are in a slow script. Its argument says what becomes of the world first.


func _initialize():
	var source := preload("../support/layer_source.gd").new()
	source.thread_safe = true
	source.worker_delay_msec = 100
	var world := VoxelWorld.new()
	world.source = source
	world.add_child(VoxelObserver.new())
	root.add_child(world)
	while source.calls().all(func(own): return own.is_main):
		await process_frame
	match OS.get_cmdline_user_args()[0]:
		"freed":
			world.free()
		"replaced":
			world.source = VoxelHeightmap.new()
			world.get_block(Vector3i.ZERO)
		"never_freed":
			root.remove_child(world)
	print("quitting in a script")
	quit()
