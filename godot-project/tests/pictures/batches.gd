extends "../support/picture_case.gd"
## Two worlds that differ only in their batches, each on a render layer of its own.

const SUN := 1
const PLAIN := 2
const BATCHED := 4
const NEIGHBOURS := [Vector2i(1, 0), Vector2i(-1, 1), Vector2i(0, 1), Vector2i(1, 1)]

var _worlds: Array[VoxelWorld] = []


func _ready():
	add_child(DAYLIGHT.instantiate())
	camera.fov = 50.0
	# As the manual advises. With less, depths tie along the edges on Compatibility.
	camera.near = 0.25
	var blocks := VoxelBlockSet.create_default()
	# Its ripples move between two pictures.
	blocks.blocks[8].material = null
	for layer in [PLAIN, BATCHED]:
		var world := VoxelWorld.new()
		world.blocks = blocks
		world.view_distance = 96
		world.collision_distance = 0
		world.render_layers = layer
		world.batch_distance = 0 if layer == PLAIN else 16
		add_child(world)
		_worlds.append(world)


func test_standing_and_digging_in_a_batch():
	var well: Vector3 = _worlds[0].find_structure(&"village", Vector3i.ZERO).markers.well[0]
	camera.look_at_from_position(well + Vector3(44, 20, 38), well)
	await _settle_for_good()
	check(_worlds[1]._get_meshes().size() * 4 < _worlds[0]._get_meshes().size())
	var before := await _check_alike("standing")

	# One block, by its own frame.
	var cell := _worlds[0].raycast(camera.position, well - camera.position, 90.0).cell
	set_drawing(true)
	camera.cull_mask = SUN | BATCHED
	await frames(1)
	_worlds[1].set_block(cell, _worlds[1].get_block_id(&"snow"))
	await RenderingServer.frame_post_draw
	var after := get_viewport().get_texture().get_image()
	set_drawing(false)
	check(_differing_pixels(before, after).size() > 30, "the edit does not show")
	_worlds[0].set_block(cell, _worlds[0].get_block_id(&"snow"))

	for world in _worlds:
		world.fill_sphere(Vector3i(well) + Vector3i(6, -2, 6), 11.0, VoxelWorld.AIR)
		world.fill_sphere(Vector3i(well) + Vector3i(-12, 6, 6), 4.0, world.get_block_id(&"glass"))
	await _settle()
	check(_differing_pixels(before, await _check_alike("dug")).size() > 10_000)
	await _settle_for_good()
	await _check_alike("merged_again")


func test_flying():
	for step in 240:
		camera.position = Vector3(step * 1.5 - 200, 22, step * 0.5)
		camera.rotation = Vector3(-0.4, step * 0.03, 0)
		await frames(1)
		if step % 60 == 59:
			await _settle()
			# New chunks are merged a while after they have come, which is no pending work.
			if _worlds[1].get_stats().batches == 0:
				await _settle_for_good()
			await _check_alike("flying_%d" % step)
			check(_worlds[1].get_stats().batches > 0)


func _settle():
	for world in _worlds:
		await settle(world)


func _settle_for_good():
	await _settle()
	await frames(200)


## Returns the picture with batches.
func _check_alike(file_name: String) -> Image:
	var pictures := []
	for world in _worlds:
		camera.cull_mask = SUN | world.render_layers
		pictures.append(await take_picture(world, "%s_%d" % [file_name, world.render_layers]))
	# Rounding moves a lone pixel here and there. A wrong face or a crack takes a run of them.
	var differing := _differing_pixels(pictures[0], pictures[1])
	var in_runs := differing.keys().filter(
		func(at): return NEIGHBOURS.any(func(way): return differing.has(at + way))
	)
	check(
		in_runs.size() < 12 and differing.size() < 100,
		"%s: %d pixels differ, %d in runs" % [file_name, differing.size(), in_runs.size()]
	)
	check(count_colors(pictures[1]) > 50)
	return pictures[1]


func _differing_pixels(first: Image, second: Image) -> Dictionary:
	var pixels := {}
	for y in first.get_height():
		for x in first.get_width():
			var gap := first.get_pixel(x, y) - second.get_pixel(x, y)
			if absf(gap.r) + absf(gap.g) + absf(gap.b) > 0.15:
				pixels[Vector2i(x, y)] = true
	return pixels
