extends SceneTree
## Changes scene and then quits, each time with jobs pending and an edit unsaved.
## Its arguments are a save folder and the number of runs before this one.


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	var run := arguments[1].to_int()
	for visit in [run * 2, run * 2 + 1]:
		var world := VoxelWorld.new()
		world.view_distance = 512
		world.collision_distance = 256
		world.save_folder = arguments[0]
		world.save_slot = "busy"
		world.add_child(VoxelObserver.new())
		change_scene_to_node(world)
		await scene_changed
		for _frame in 1 + run * 2:
			await process_frame
		if world.get_stats().edited_cells != visit * 2 or world.get_stats().jobs_pending == 0:
			push_error("visit %d found %s" % [visit, world.get_stats()])
		world.set_block(Vector3i(visit, 100, 0), 1)
		if run % 2 == 1:
			world.save()
		world.set_block(Vector3i(visit, 101, 0), 1)
	print("quitting with jobs pending")
	quit()
