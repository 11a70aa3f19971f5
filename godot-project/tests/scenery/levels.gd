extends "../support/picture_case.gd"


func test_the_examples():
	for example in ["test_world", "level"]:
		var world: VoxelWorld = (
			load("res://godot-project/examples/%s/%s.tscn" % [example, example]).instantiate()
		)
		add_child(world)
		world.get_node("Camera").make_current()
		check_equal(world.bounds_max.x, 64 if example == "test_world" else 100)
		check(count_colors(await take_picture(world, example)) > 100)
		world.free()


func test_a_models_types_are_drawn_in_their_colours():
	var model := VoxelVolume.new()
	model.size = Vector3i.ONE
	model.block_names = {1: &"type 1 #ff4000"}
	model.set_block(Vector3i.ZERO, 1)
	var path := output.path_join("orange.vox")
	model.save_file(path)
	var world := VoxelWorld.new()
	world.source = VoxelVolume.new()
	world.source.load_file(path)
	add_child(world)
	camera.look_at_from_position(Vector3(0.5, 1.3, 0.5), Vector3(0.5, 0, 0.5), Vector3.FORWARD)
	var color: Color = mean_colors(await take_picture(world))[0]
	check(color.r > 0.7 and absf(color.g / color.r - 0.25) < 0.06 and color.b < 0.05, str(color))
