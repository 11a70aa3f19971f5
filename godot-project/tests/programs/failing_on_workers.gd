extends SceneTree
## Streams a thread-safe script that has an error, and then one that recurses without end.


func _initialize():
	for misdeed in [func(volume): return volume.no_such_method(), _recurse]:
		var world := VoxelWorld.new()
		world.view_distance = 32
		world.source = preload("../support/layer_source.gd").new()
		world.source.thread_safe = true
		world.source.misdeed = misdeed
		world.add_child(VoxelObserver.new())
		root.add_child(world)
		await world.view_ready
		print("the game went on")
		world.queue_free()
	quit()


func _recurse(volume):
	return _recurse(volume)
