extends "../support/picture_case.gd"
## The horizon and the hidden caves, against a sky of a colour that no block has.

const SEA_LEVEL := -8

var _world := VoxelWorld.new()


func _ready():
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.near = 0.25
	camera.far = 6000.0
	_world.view_distance = 64
	add_child(_world)


func test_no_sky_shows_below_the_horizon_line_during_a_flight():
	_fly_to(0)
	check(_sky_below_the_horizon(await take_picture(_world)) > 10_000, "the check sees no sky")
	_world.horizon_distance = 4096
	# This is the second frame with the horizon. In its first, Forward+ may swap a stand-in pipeline
	# for the compiled one between two passes, whose depths then differ in software.
	check_equal(_sky_below_the_horizon(await take_picture(_world)), 0)
	# Over meadow and forest into the highlands, at 60 blocks a second, and never waiting for the land.
	for step in 600:
		_fly_to(step)
		if step % 50 != 49:
			await frames(1)
			continue
		set_drawing(true)
		await RenderingServer.frame_post_draw
		set_drawing(false)
		var picture := get_viewport().get_texture().get_image()
		picture.save_png(output.path_join("flight_%d.png" % step))
		var sky := _sky_below_the_horizon(picture)
		check(sky == 0, "%d pixels of sky at step %d" % [sky, step])


func test_hiding_caves_changes_no_picture():
	_world.source = VoxelLandscape.new()
	_world.source.water_amount = 0.0
	_world.source.cave_amount = 0.9
	# Or one dark cave would look like another.
	var lamp := OmniLight3D.new()
	lamp.omni_range = 200.0
	lamp.omni_attenuation = 0.0
	camera.add_child(lamp)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var saved := 0
	for height in [14, 3, -20, -35, -50]:
		var cell := Vector3i(0, -64, 0)
		while _world.get_block(cell) != VoxelWorld.AIR or cell.y != height:
			cell = Vector3i(random.randi_range(-90, 90), height, random.randi_range(-90, 90))
		camera.position = Vector3(cell) + Vector3.ONE / 2
		camera.rotation = Vector3(-0.5 if height > 0 else 0.0, random.randf() * TAU, 0)
		var pictures := []
		for is_culling in [false, true]:
			_world.cave_culling = is_culling
			pictures.append(await take_picture(_world, "caves_%d_%s" % [height, is_culling]))
			var drawn := Performance.get_monitor(Performance.RENDER_TOTAL_PRIMITIVES_IN_FRAME)
			saved += int(-drawn if is_culling else drawn)
		var difference: Dictionary = pictures[0].compute_image_metrics(pictures[1], false)
		check(
			difference.max < 40 and difference.mean < 0.01,
			"at height %d: %s" % [height, difference]
		)
	check(saved > 20_000, "only %d triangles were left out" % saved)


func _fly_to(step: int):
	var cell := Vector2i(step, step * 4 / 10)
	var ground := maxi(_world.get_surface_height(cell.x, cell.y), SEA_LEVEL)
	camera.position = Vector3(step, ground + 12 + step % 70, step * 0.4)
	camera.rotation = Vector3(-0.35, step * 0.025 - PI / 2, 0)


func _sky_below_the_horizon(picture: Image) -> int:
	# The picture's corners look further than its middle, and the last tiles may still be on their way.
	var ahead := (camera.basis.z * Vector3(-1, 0, -1)).normalized() * 2000.0
	var edge := Vector3(camera.position.x, SEA_LEVEL, camera.position.z) + ahead
	var line := camera.unproject_position(edge).y / get_viewport().get_visible_rect().size.y
	var count := 0
	for y in range(ceili(line * picture.get_height()), picture.get_height()):
		for x in picture.get_width():
			var color := picture.get_pixel(x, y)
			count += int(color.r > 0.9 and color.b > 0.9 and color.g < 0.1)
	return count
