extends "../support/picture_case.gd"
## The order of translucent blocks, and what chunks, batches and the horizon take from the node.

const TINTED_SHADER := """
shader_type spatial;
#include "res://addons/voxel_world/shaders/blocks.gdshaderinc"
uniform vec3 season : source_color = vec3(0.9, 0.2, 0.2);
void vertex() { VOXEL_VERTEX }
void fragment() { vec4 color = VOXEL_COLOR; VOXEL_SHADE(color.rgb * season) }
"""

var _environment := Environment.new()


func _ready():
	_environment.background_mode = Environment.BG_COLOR
	_environment.background_color = Color.BLACK
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.ambient_light_color = Color.WHITE
	camera.environment = _environment


func test_the_nearer_of_two_translucent_blocks_is_in_front_from_every_side():
	await _check_the_order(_translucent_world())


func test_the_same_when_they_have_different_materials():
	var world := _translucent_world()
	world.blocks.blocks[2].material = ShaderMaterial.new()
	world.blocks.blocks[2].material.shader = load(
		"res://addons/voxel_world/shaders/translucent_blocks.gdshader"
	)
	await _check_the_order(world)


func test_multisampling_makes_no_bright_pixel_along_a_caves_floor():
	# Forward+ crashes Mesa's software renderer with it.
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		get_viewport().msaa_3d = Viewport.MSAA_4X
	var world := flat_world(64)
	world.fill_box(AABB(Vector3(-3, 8, -60), Vector3(6, 4, 64)), VoxelWorld.AIR)
	world.fill_box(AABB(Vector3(-1, 8, -41), Vector3(1, 30, 1)), VoxelWorld.AIR)
	world.daylight = 0.2
	for height in [0.1, 0.02]:
		camera.look_at_from_position(Vector3(0.3, 8 + height, 0), Vector3(-0.5, 8, -40))
		camera.rotation.z = 0.02
		var picture := await take_picture(world, "multisampled")
		picture.convert(Image.FORMAT_L8)
		var brightest: int = Array(picture.get_data()).max()
		check(brightest > 10 and brightest < 110, "a pixel is at %d" % brightest)
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED


func test_layers_and_shadows_hold_for_chunks_batches_and_the_horizon():
	var world := await _world_to_the_horizon(null)
	var is_drawn := func():
		return _near_to_far(await take_picture(world)).map(func(color): return color.v > 0.1)
	camera.cull_mask = 4
	check_equal(await is_drawn.call(), [false, false, false])
	world.render_layers = 6
	check_equal(await is_drawn.call(), [true, true, true])
	world.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	check_equal(await is_drawn.call(), [false, false, false])


func test_the_horizon_follows_the_color_of_a_blocks_material():
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = TINTED_SHADER
	var world := await _world_to_the_horizon(material)
	for season in [null, Color(0.2, 0.3, 0.9)]:
		world.set_shader_parameter(&"season", season)
		var colors := _near_to_far(await take_picture(world, "season"))
		check((colors[0].r > colors[0].b) == (season == null), str(colors))
		for color in colors:
			var gap: Color = color - colors[0]
			check(Vector3(gap.r, gap.g, gap.b).length() < 0.03, str(colors))


func _translucent_world() -> VoxelWorld:
	var image := Image.create(2, 2, false, Image.FORMAT_RGBA8)
	image.fill(Color(1, 1, 1, 0.6))
	var world := flat_world(128)
	world.source.height_range = 0
	world.batch_distance = 16
	world.blocks = block_set([&"stone", &"red", &"blue"])
	for block in world.blocks.blocks.slice(1):
		block.texture = ImageTexture.create_from_image(image)
		block.tint = Color(block.name)
		block.transparency = VoxelBlock.TRANSPARENCY_TRANSLUCENT
	return world


func _check_the_order(world: VoxelWorld):
	camera.fov = 1.0
	# The red cell, the way to the blue one, and how far the camera stands. They are in a chunk, in
	# two, in a batch, in two of its chunks, in two batches, and in a near chunk and a batch.
	var pairs := [
		[Vector3i(4, 40, 4), Vector3i(3, 0, 0), 4],
		[Vector3i(4, 40, 4), Vector3i(0, 1, 0), 4],
		[Vector3i(4, 40, 14), Vector3i(0, 0, 3), 4],
		[Vector3i(4, 40, 4), Vector3i(0, 0, 3), 70],
		[Vector3i(14, 40, 4), Vector3i(3, 0, 0), 70],
		[Vector3i(62, 40, 4), Vector3i(3, 0, 0), 70],
		[Vector3i(4, 40, 30), Vector3i(56, 0, 0), 14],
	]
	for pair in pairs:
		var cells := [pair[0], pair[0] + pair[1]]
		for near in 2:
			var back := Vector3(cells[near] - cells[1 - near]).normalized()
			var middle := Vector3(cells[near]) + Vector3.ONE / 2
			camera.look_at_from_position(middle + back * pair[2], middle, Vector3(1, 1, 1))
			observer.position = camera.position
			world.set_block(cells[0], 2)
			world.set_block(cells[1], 3)
			await settle(world)
			await frames(200 if pair[2] > 4 else 0)
			check(pair[2] == 4 or world.get_stats().batches > 0)
			var picture := await take_picture(world)
			var color := picture.get_pixelv(picture.get_size() / 2)
			var shares := [color.r, color.b]
			check(
				shares[near] > shares[1 - near] * 1.5 and shares[1 - near] > 0.02,
				"%s from side %d is %s" % [pair, near, color]
			)
		for cell in cells:
			world.set_block(cell, VoxelWorld.AIR)


func _world_to_the_horizon(material: Material) -> VoxelWorld:
	var world := flat_world(128)
	world.horizon_distance = 1024
	world.blocks = block_set([&"stone"])
	world.blocks.blocks[0].tint = Color.LIGHT_GRAY
	world.blocks.blocks[0].material = material
	world.blocks.blocks[0].horizon_tint_parameter = &"season" if material else &""
	camera.look_at_from_position(Vector3(0, GROUND + 30, 0), Vector3(0, GROUND, -70))
	await settle(world)
	return world


## The ground's colour in a near chunk, in a batch and on the horizon.
func _near_to_far(picture: Image) -> Array:
	var scale_to_picture := Vector2(picture.get_size()) / get_viewport().get_visible_rect().size
	var color_at := func(z):
		return picture.get_pixelv(
			camera.unproject_position(Vector3(0, GROUND, z)) * scale_to_picture
		)
	return [-24, -100, -400].map(color_at)
