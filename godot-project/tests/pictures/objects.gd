extends "base/sample_case.gd"
## Objects, which share their materials and each bring their own light.


func _exit_tree():
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_each_object_has_the_light_around_it_and_keeps_its_texture_as_it_moves():
	var strip := voxel_texture({albedo = texture_of([Color.WHITE, Color.GRAY], 2), variations = 2})
	var world := empty_world(
		[
			new_block(&"chalk", {tint = Color.WHITE, texture = strip}),
			new_block(&"lamp", {light_emission = 15, light_color = Color.RED}),
		]
	)
	world.fill_box(AABB(Vector3(-64, 15, -64), Vector3(72, 1, 128)), 1)
	world.set_block(Vector3i(-12, -2, 0), 2)
	var objects := [-36, -12, 20].map(_slab_at)
	await settle(world)
	look_down_on(Vector3(-8, 1, 0), 60.0)
	var picture := await take_picture(world, "objects")
	var hues := objects.map(
		func(own): return hue_of(color_at(picture, own.position + Vector3.ONE / 2))
	)
	check_equal(hues, ["k", "r", "w"])

	var shades := []
	for step in [0, 7]:
		objects[2].position.x += step
		look_down_on(objects[2].position + Vector3.ONE * 2, 8.0)
		picture = await take_picture(world)
		var middles := range(16).map(
			func(own): return objects[2].position + Vector3(own % 4 + 0.5, 1, own / 4 + 0.5)
		)
		shades.append(middles.map(func(point): return color_at(picture, point).v > 0.85))
	check(shades[0] == shades[1] and true in shades[0] and false in shades[0], str(shades))
	world.daylight = 0.0
	check_equal(hue_of(color_at(await take_picture(world), objects[2].position + Vector3.ONE)), "k")


func test_an_object_is_drawn_between_two_physics_steps():
	var world := empty_world([new_block(&"chalk", {tint = Color.GREEN})])
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 2
	camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	look_down_on(Vector3(12, 1, 2), 30.0)
	var object := _slab_at(0)
	await physics_steps(2)
	object.position.x = 20
	await frames(10)
	var picture := await take_picture(world, "interpolated")
	var hues := "".join(
		range(24).map(func(x): return hue_of(color_at(picture, Vector3(x + 0.5, 1, 2))))
	)
	check(hues.count("g") == 4 and hues.begins_with("kkk") and hues.ends_with("k"), hues)


func _slab_at(x: int) -> VoxelObject:
	var object := VoxelObject.new()
	object.volume = VoxelVolume.new()
	object.volume.size = Vector3i(4, 1, 4)
	object.volume.fill_box(
		AABB(Vector3.ZERO, Vector3(4, 1, 4)), object.volume.get_block_type(&"chalk")
	)
	object.position.x = x
	add_child(object)
	return object
