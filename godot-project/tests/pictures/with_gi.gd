extends "../support/picture_case.gd"
## Shadows and global illumination. Its name puts it last: once SDFGI has been on, Godot compiles
## more pipelines for every later shader.


func test_a_roof_shades_the_ground_unless_its_shadows_or_its_gi_are_off():
	var world := flat_world()
	world.lighting = false
	world.fill_box(AABB(Vector3(-8, GROUND + 4, -8), Vector3(16, 2, 16)), 1)
	camera.look_at_from_position(Vector3(0, GROUND + 3, 0), Vector3(0, GROUND, 0), Vector3.FORWARD)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = 0.1
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -PI / 2.0
	sun.shadow_enabled = true
	add_child(sun)
	var shaded: Color = mean_colors(await take_picture(world))[0]
	world.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	check(mean_colors(await take_picture(world))[0].v > shaded.v * 2.0)
	sun.free()
	if RenderingServer.get_current_rendering_method() == "forward_plus":
		shaded = await _color_under_sdfgi(world)
		world.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		var unshaded := await _color_under_sdfgi(world)
		check(unshaded.v > shaded.v * 2.0, "%s against %s" % [unshaded, shaded])


func _color_under_sdfgi(world: VoxelWorld) -> Color:
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.WHITE
	camera.environment.sdfgi_cascades = 1
	camera.environment.sdfgi_min_cell_size = 0.5
	# A frame without it makes Godot read the terrain again.
	await take_picture(world)
	camera.environment.sdfgi_enabled = true
	RenderingServer.environment_set_sdfgi_frames_to_converge(
		RenderingServer.ENV_SDFGI_CONVERGE_IN_5_FRAMES
	)
	await take_picture(world)
	await take_picture(world)
	return mean_colors(await take_picture(world))[0]
