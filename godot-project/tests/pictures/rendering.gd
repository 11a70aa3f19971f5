extends "../support/picture_case.gd"

const BACKGROUND := Color.MAGENTA

var _environment := Environment.new()


func _ready():
	_environment.background_mode = Environment.BG_COLOR
	_environment.background_color = BACKGROUND
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.ambient_light_color = Color.WHITE
	camera.environment = _environment


func test_the_landscape_and_every_block():
	add_child(DAYLIGHT.instantiate())
	camera.environment = null
	var world := VoxelWorld.new()
	add_child(world)
	world.view_distance = 128
	world.fill_box(AABB(Vector3(-12, -3, -8), Vector3(24, 12, 18)), VoxelWorld.AIR)
	for id in range(1, VoxelBlockSet.create_default().blocks.size() + 1):
		world.set_block(Vector3i((id - 1) % 12 * 2 - 11, -3, (id - 1) / 12 * 2 - 7), id, 2)
	camera.look_at_from_position(Vector3(1.5, 1.8, 9.5), Vector3(0.5, -2.2, -2))
	check(count_colors(await take_picture(world, "blocks")) > 100)


func test_no_background_shows_through_the_ground_near_the_origin_or_far_from_it():
	var world := VoxelWorld.new()
	world.view_distance = 160
	world.source = VoxelLandscape.new()
	world.source.biomes.resize(3)
	add_child(world)
	camera.fov = 50.0
	for place in [Vector3(100.3, 60, 40.7), Vector3(32_000.3, 60, -31_000.7)]:
		for turn in 3:
			camera.position = place
			camera.rotation = Vector3(-1.1, 0.37 + turn * 2.1, 0.05)
			var picture := await take_picture(world, "seams")
			check_equal(_count_background(picture), 0)
	world.hide()
	check(_count_background(await take_picture(world)) > 100_000)


func test_textures_are_upright_unmirrored_and_turn_with_the_block():
	var world := _one_block_world()
	# Which way the camera looks, which way is up for it, the block's state, and its corners.
	var views := [
		[Vector3.BACK, Vector3.UP, 0, "rgbw"],
		[Vector3.FORWARD, Vector3.UP, 0, "rgbw"],
		[Vector3.LEFT, Vector3.UP, 0, "rgbw"],
		[Vector3.RIGHT, Vector3.UP, 1, "rgbw"],
		[Vector3.UP, Vector3.FORWARD, 0, "rgbw"],
		[Vector3.DOWN, Vector3.FORWARD, 0, "rgbw"],
		[Vector3.DOWN, Vector3.FORWARD, 1, "gwrb"],
		[Vector3.DOWN, Vector3.FORWARD, 2, "wbgr"],
	]
	for view in views:
		world.set_block(Vector3i(0, 50, 0), 1, view[2])
		var center := Vector3(0.5, 50.5, 0.5)
		camera.look_at_from_position(center - view[0] * 3, center, view[1])
		check_equal(_corner_colors(await take_picture(world)), view[3])


func test_meshes_follow_the_node_as_rays_do():
	var world := _one_block_world()
	world.set_block(Vector3i(0, 50, 0), 1)
	await settle(world)
	world.transform = Transform3D(Basis.from_euler(Vector3(0.3, 1, 0.2)) * 3.0, Vector3(7, -9, 4))
	world.cell_size = 0.5
	var center := world.to_global(world.map_to_local(Vector3i(0, 50, 0)))
	camera.look_at_from_position(center + Vector3(0.7, 0.7, 2), center)
	var picture := await take_picture(world)
	var disagreements := 0
	var hits := 0
	for index in 4000:
		var pixel := Vector2i(index * 37 % picture.get_width(), index * 53 % picture.get_height())
		var at := (Vector2(pixel) + Vector2(0.5, 0.5)) / Vector2(picture.get_size())
		at *= get_viewport().get_visible_rect().size
		var hit := world.raycast(camera.project_ray_origin(at), camera.project_ray_normal(at), 9.0)
		hits += int(hit != null)
		disagreements += int((hit != null) == _is_background(picture.get_pixelv(pixel)))
	check(hits > 500 and disagreements <= 4, "%d of %d disagree" % [disagreements, hits])


func test_blocks_take_light_shadow_and_fog():
	var world := new_flat_world()
	world.lighting = false
	add_child(world)
	world.fill_box(AABB(Vector3(-16, GROUND + 12, -8), Vector3(16, 1, 16)), 1)
	camera.look_at_from_position(Vector3(0, GROUND + 6, 0), Vector3(0, GROUND, 0), Vector3.FORWARD)
	_environment.ambient_light_energy = 0.1
	var unlit := _halves(await take_picture(world))
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -PI / 2.0
	sun.shadow_enabled = true
	add_child(sun)
	var lit := _halves(await take_picture(world))
	check(lit[1].v > unlit[1].v * 2.0, "the sun does not light: %s" % [lit])
	check_near(lit[0].v, unlit[0].v, 0.05)
	_environment.fog_enabled = true
	_environment.fog_density = 1.0
	_environment.fog_light_color = Color.RED
	var fogged := _halves(await take_picture(world))
	check(fogged[1].r > 0.8 and fogged[1].g < 0.3, "the fog does not show: %s" % [fogged])


func test_no_sunlight_enters_a_sealed_cave_at_dusk_and_a_torch_lights_it():
	var world := new_flat_world()
	add_child(world)
	world.daylight = 0.4
	world.fill_box(AABB(Vector3(-5, GROUND - 5, -5), Vector3(10, 4, 10)), VoxelWorld.AIR)
	camera.look_at_from_position(Vector3(0, GROUND - 3, 4), Vector3(0, GROUND - 3.5, 0))
	var dark: Color = mean_colors(await take_picture(world))[0]
	# Low, bright, and with no shadows to stop it.
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -0.15
	sun.light_energy = 8.0
	add_child(sun)
	check_equal(mean_colors(await take_picture(world))[0], dark)
	world.set_block(Vector3i(0, GROUND - 5, -3), world.get_block_id(&"torch"))
	var lit: Color = mean_colors(await take_picture(world))[0]
	check(dark.v < 0.08 and lit.r > 0.2 and lit.r > lit.b, "%s became %s" % [dark, lit])


func test_daylight_dims_the_world_without_a_rebuild():
	var world := new_flat_world()
	add_child(world)
	camera.look_at_from_position(Vector3(0, GROUND + 6, 0), Vector3(0, GROUND, 0), Vector3.FORWARD)
	var day: Color = mean_colors(await take_picture(world))[0]
	var built: int = world.get_stats().meshes_built
	world.daylight = 0.05
	var night: Color = mean_colors(await take_picture(world))[0]
	check(
		night.v < day.v / 2.5 and world.get_stats().meshes_built == built, "%s, %s" % [day, night]
	)


func test_glass_leaves_and_water_are_seen_through_each_other():
	var world := new_flat_world()
	world.source.height_range = 0
	add_child(world)
	camera.fov = 20.0
	camera.look_at_from_position(Vector3(0.5, 50.5, 4), Vector3(0.5, 50.5, 0))
	for pair in [
		[&"glass", &"leaves"], [&"leaves", &"glass"], [&"glass", &"water"], [&"water", &"glass"]
	]:
		var pictures := []
		for behind in [&"air", pair[1]]:
			world.set_block(Vector3i(0, 50, 0), world.get_block_id(pair[0]))
			world.set_block(Vector3i(0, 50, -1), world.get_block_id(behind))
			pictures.append((await take_picture(world)).get_region(Rect2i(330, 120, 300, 300)))
		var changed := 0
		for index in 300 * 300:
			var at := Vector2i(index % 300, index / 300)
			var gap: Color = pictures[0].get_pixelv(at) - pictures[1].get_pixelv(at)
			changed += int(absf(gap.r) + absf(gap.g) + absf(gap.b) > 0.06)
		check(changed > 500, "%s hides %s" % pair)


func test_a_block_is_drawn_with_its_own_standard_material():
	var world := _one_block_world()
	var material := StandardMaterial3D.new()
	material.albedo_texture = world.blocks.blocks[0].texture
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	world.blocks.blocks[0].texture = null
	world.blocks.blocks[0].material = material
	world.set_block(Vector3i(0, 50, 0), 1)
	camera.look_at_from_position(Vector3(0.5, 50.5, -3), Vector3(0.5, 50.5, 0))
	check_equal(_corner_colors(await take_picture(world)), "rgbw")


func test_an_edit_late_in_the_frame_is_drawn_in_that_frame():
	var world := _one_block_world()
	camera.look_at_from_position(Vector3(0.5, 50.5, 3), Vector3(0.5, 50.5, 0))
	await settle(world)
	set_drawing(true)
	await get_tree().create_timer(0.02).timeout
	world.set_block(Vector3i(0, 50, 0), 1)
	await RenderingServer.frame_post_draw
	check_equal(_corner_colors(get_viewport().get_texture().get_image()), "rgbw")


## An empty world whose one block has a red, a green, a blue and a white corner.
func _one_block_world() -> VoxelWorld:
	var image := Image.create(2, 2, false, Image.FORMAT_RGB8)
	for index in 4:
		image.set_pixel(
			index % 2, index / 2, [Color.RED, Color.GREEN, Color.BLUE, Color.WHITE][index]
		)
	var world := new_flat_world()
	world.source.height_range = 0
	world.blocks = block_set([&"stone"])
	world.blocks.blocks[0].texture = ImageTexture.create_from_image(image)
	add_child(world)
	return world


func _is_background(color: Color) -> bool:
	return color.r > 0.9 and color.b > 0.9 and color.g < 0.1


func _count_background(picture: Image) -> int:
	var count := 0
	for y in picture.get_height():
		for x in picture.get_width():
			count += int(_is_background(picture.get_pixel(x, y)))
	return count


## Letters for the colours around the picture's middle, in reading order.
func _corner_colors(picture: Image) -> String:
	var letters := ""
	for offset in [Vector2i(-1, -1), Vector2i(1, -1), Vector2i(-1, 1), Vector2i(1, 1)]:
		var color := picture.get_pixelv(picture.get_size() / 2 + offset * picture.get_height() / 16)
		letters += "?rg?b??w"[int(color.r > 0.4) + 2 * int(color.g > 0.4) + 4 * int(color.b > 0.4)]
	return letters


## The mean colours of the picture's left and right quarters.
func _halves(picture: Image) -> Array:
	return mean_colors(picture, 4).slice(0, 4, 3)


func test_the_debug_view_draws_lines_and_leaves_the_blocks_in_sight():
	var world := flat_world()
	camera.look_at_from_position(Vector3(3, GROUND + 9, 5), Vector3(-9, GROUND, -9))
	var counts := []
	for flags in [0, VoxelWorld.DEBUG_CHUNKS, VoxelWorld.DEBUG_COLLIDERS, 0]:
		world.debug_draw = flags
		var picture := await take_picture(world, "debug_%d" % flags)
		var row := range(picture.get_width()).map(func(x): return picture.get_pixel(x, 400))
		var yellow := row.filter(func(color): return color.g > color.b + 0.5).size()
		var cyan := row.filter(func(color): return color.g > color.r + 0.5).size()
		check(yellow + cyan < 100)
		counts.append([yellow > 0, cyan > 0])
	check_equal(counts, [[false, false], [true, false], [false, true], [false, false]])
