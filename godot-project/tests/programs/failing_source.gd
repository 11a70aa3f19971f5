extends SceneTree
## Streams a world whose scripted source has a script error, and says if the game went on.


func _initialize():
	var world := VoxelWorld.new()
	world.view_distance = 32
	world.source = preload("../support/platforms.gd").new()
	world.source.misdeed = func(volume): return volume.no_such_method()
	world.add_child(VoxelObserver.new())
	root.add_child(world)
	await world.view_ready
	print("the game went on")
	quit()
