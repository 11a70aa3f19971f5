extends "../../support/picture_case.gd"
## The base of tests that read the colours of a few blocks in an empty world.

const INCLUDE := '#include "res://addons/voxel_world/shaders/blocks.gdshaderinc"'

var environment := Environment.new()


func _ready():
	environment.background_mode = Environment.BG_COLOR
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color.WHITE
	camera.environment = environment
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.near = 0.25
	camera.far = 200.0


## Forward+ draws wrong depths in software until its pipelines are compiled, which can take longer
## than a few frames. They are tasks of low priority, so one more such task ends after them.
func take_picture(world: VoxelWorld, file_name := "") -> Image:
	if RenderingServer.get_current_rendering_method() == "forward_plus":
		await settle(world)
		set_drawing(true)
		await RenderingServer.frame_post_draw
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(Time.get_ticks_msec))
	return await super(world, file_name)


## Its blocks have the ids from 1 up. Nothing is in it, and nothing is batched.
func empty_world(blocks: Array) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = VoxelVolume.new()
	world.blocks = VoxelBlockSet.new()
	world.blocks.blocks.assign(blocks)
	world.bounds_min = Vector3i(-64, -16, -64)
	world.bounds_max = Vector3i(64, 16, 64)
	world.draw_bounds = false
	world.view_distance = 128
	world.collision_distance = 0
	world.batch_distance = 0
	add_child(world)
	return world


func new_block(block_name: StringName, fields := {}) -> VoxelBlock:
	var block := VoxelBlock.new()
	block.name = block_name
	for field in fields:
		block.set(field, fields[field])
	return block


## A pixel for each colour, in reading order.
func texture_of(colors: Array, width := colors.size()) -> Texture2D:
	var image := Image.create(width, colors.size() / width, false, Image.FORMAT_RGBA8)
	for index in colors.size():
		image.set_pixel(index % width, index / width, colors[index])
	return ImageTexture.create_from_image(image)


func voxel_texture(fields: Dictionary) -> VoxelTexture:
	var texture := VoxelTexture.new()
	for field in fields:
		texture.set(field, fields[field])
	return texture


func show_mesh(mesh: Mesh, where: Transform3D, parent: Node = self) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.transform = where
	parent.add_child(node)
	return node


## The picture is `height` cells high.
func look_down_on(point: Vector3, height: float):
	camera.size = height
	camera.look_at_from_position(point + Vector3.UP * 2.0, point, Vector3.FORWARD)


## The colour that a point in global space has in the picture.
func color_at(picture: Image, point: Vector3) -> Color:
	var share := camera.unproject_position(point) / get_viewport().get_visible_rect().size
	return picture.get_pixelv(share * Vector2(picture.get_size()))


## A letter for the colour's hue whatever its brightness, or "k" for black.
func hue_of(color: Color) -> String:
	var least := maxf(color.v * 0.6, 0.2)
	return "krgybmcw"[int(color.r > least) + 2 * int(color.g > least) + 4 * int(color.b > least)]


## The greatest difference in one channel.
func gap_between(a: Color, b: Color) -> float:
	return maxf(absf(a.r - b.r), maxf(absf(a.g - b.g), absf(a.b - b.b)))


## The camera must be far from the blocks.
func wait_for_batches(world: VoxelWorld):
	world.batch_distance = 16
	await settle(world)
	while world.get_stats().batches == 0:
		await frames(1)
	await settle(world)
