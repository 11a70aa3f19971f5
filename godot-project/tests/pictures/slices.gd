extends "../support/picture_case.gd"

const OVERHEAD := preload("res://godot-project/examples/overhead/overhead.tscn")
const CUT := GROUND + 3
const SLICED := 1
const BUILT := 2


func _ready():
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.near = 1.0
	camera.fov = 22.0


func test_a_slice_looks_like_a_world_that_was_never_built_higher():
	var worlds := [_town(SLICED), _town(BUILT)]
	worlds[1].fill_box(AABB(Vector3(-99, CUT, -99), Vector3.ONE * 198), VoxelWorld.AIR)
	worlds[0].set_shader_parameter(&"cap_tint", Color.WHITE)
	worlds[0].horizon_distance = 1024
	for batch_distance in [0, 16]:
		for world in worlds:
			world.batch_distance = batch_distance
		worlds[0].slice_height = INF
		await frames(200)
		var whole := await _picture_of(worlds[0], "whole")
		check_equal(worlds[0].get_stats().batches > 0, batch_distance > 0)
		worlds[0].slice_height = CUT - 1
		await frames(2)
		worlds[0].slice_height = CUT
		var sliced := await _picture_of(worlds[0], "sliced_%d" % batch_distance)
		var built := await _picture_of(worlds[1], "built_%d" % batch_distance)
		check(_differences(whole, built) > 5000)
		check(_differences(sliced, built) < 40, "%d pixels differ" % _differences(sliced, built))
		worlds[0].slice_height = INF
		check(_differences(await _picture_of(worlds[0], ""), whole) < 40)


func test_a_cave_shows_in_the_frame_that_cuts_it_and_is_lighter_than_the_rock():
	var world := flat_world(64)
	world.fill_box(AABB(Vector3(-8, 10, -40), Vector3(16, 4, 80)), VoxelWorld.AIR)
	camera.look_at_from_position(Vector3(0, 50, 0), Vector3.ZERO, Vector3.FORWARD)
	world.slice_height = 20
	var rock := mean_colors(await take_picture(world, "rock"), 5)
	set_drawing(true)
	await frames(1)
	world.slice_height = 12
	await RenderingServer.frame_post_draw
	var cave := mean_colors(get_viewport().get_texture().get_image(), 5)
	check(rock.all(func(color): return color.s < 0.2 and color.v > 0.15), str(rock))
	check_near(cave[0].v, rock[0].v, 0.03)
	check(cave[2].s < 0.2 and cave[2].v > rock[2].v * 1.4, str(cave))


func test_the_example():
	var example := OVERHEAD.instantiate()
	add_child(example)
	example.camera.make_current()
	var houses := await take_picture(example.world, "overhead")
	example.slider.value = example.slider.min_value
	var caves := await take_picture(example.world, "overhead_caves")
	check(count_colors(houses) > 100 and _differences(houses, caves) > 50_000)


## Towers of each kind of block, on a node that is moved, tilted and scaled.
func _town(layer: int) -> VoxelWorld:
	var world := new_flat_world(96)
	var painted := VoxelBlock.new()
	painted.name = &"painted"
	painted.tint = Color.BLUE
	painted.material = StandardMaterial3D.new()
	painted.material.albedo_color = Color.BLUE
	painted.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	world.blocks = VoxelBlockSet.create_default()
	world.blocks.blocks.append(painted)
	# Its ripples move between two pictures.
	world.blocks.blocks[8].material = null
	world.bounds_min = Vector3i(-48, 0, -48)
	world.bounds_max = Vector3i(48, 96, 48)
	world.lighting = false
	world.ambient_occlusion = false
	world.render_layers = layer
	world.cell_size = 0.5
	world.transform = Transform3D(Basis(Vector3(1, 0, 0), 0.2), Vector3(30, -7.3, 11))
	add_child(world)
	camera.look_at_from_position(
		world.to_global(Vector3(14, 30, 22)), world.to_global(Vector3(0, 16, 0))
	)
	var kinds := [
		&"bricks", &"water", &"painted", &"plank_slab", &"fern", &"torch", &"plank_stairs"
	]
	for index in kinds.size():
		var id := world.get_block_id(kinds[index])
		var corner := Vector3(index * 4 - 14, GROUND, -4)
		if index < 3:
			world.fill_box(AABB(corner, Vector3(3, 20, 3)), id)
		# One that ends at the slice, and one that begins there.
		world.fill_box(AABB(corner + Vector3(0, 2, 5), Vector3(3, 1, 2)), id)
		world.fill_box(AABB(corner + Vector3(0, 3, 9), Vector3(3, 2, 2)), id)
	return world


func _picture_of(world: VoxelWorld, file_name: String) -> Image:
	camera.cull_mask = world.render_layers
	return await take_picture(world, file_name)


## How many of every other pixel of every other row are clearly unlike.
func _differences(first: Image, second: Image) -> int:
	var count := 0
	for y in range(0, first.get_height(), 2):
		for x in range(0, first.get_width(), 2):
			var gap := first.get_pixel(x, y) - second.get_pixel(x, y)
			count += int(absf(gap.r) + absf(gap.g) + absf(gap.b) > 0.15)
	return count
