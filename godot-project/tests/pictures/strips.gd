extends "base/sample_case.gd"
## Textures with frames and with variations.

const COLORS := [Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW]


func test_frames_play_in_order_and_each_variation_has_its_own():
	var tiles := texture_of(
		[Color.RED, Color.CYAN, Color.GREEN, Color.MAGENTA, Color.BLUE, Color.YELLOW], 2
	)
	var texture := voxel_texture(
		{albedo = tiles, frame_count = 3, variation_count = 2, frame_rate = 20.0}
	)
	var world := empty_world([new_block(&"blinking", {texture = texture})])
	world.fill_box(AABB(Vector3.ZERO, Vector3(12, 1, 1)), 1)
	look_down_on(Vector3(6, 1, 0.5), 8.0)
	await take_picture(world)
	var seen := []
	seen.resize(12)
	seen.fill("")
	set_drawing(true)
	for _frame in 15:
		await RenderingServer.frame_post_draw
		var picture := get_viewport().get_texture().get_image()
		for x in 12:
			var hue := hue_of(color_at(picture, Vector3(x + 0.5, 1, 0.5)))
			seen[x] += "" if seen[x].ends_with(hue) else hue
	set_drawing(false)
	var first := seen.filter(func(hues): return hues.length() >= 5 and hues in "rgb".repeat(3))
	var second := seen.filter(func(hues): return hues.length() >= 5 and hues in "cmy".repeat(3))
	check(first and second and first.size() + second.size() == 12, str(seen))


func test_variations_go_by_the_cell_alone():
	var texture := voxel_texture({albedo = texture_of(COLORS), variation_count = 4})
	var cube := new_block(&"cube", {texture = texture})
	var slab := new_block(&"slab", {texture = texture, shape = VoxelBlock.SHAPE_SLAB})
	var world := empty_world([cube, slab, new_block(&"black", {tint = Color.BLACK})])
	world.fill_box(AABB(Vector3(-20, 0, -6), Vector3(40, 1, 6)), 1)
	world.fill_box(AABB(Vector3(-20, 0, 0), Vector3(40, 1, 6)), 2)
	var rows := await _read_floor(world, "variations")
	for half in ["".join(rows.slice(0, 6)), "".join(rows.slice(6))]:
		for hue in "rgby":
			check_near(half.count(hue), 60, 25)
	for row in rows:
		check(row.substr(0, 16) != row.substr(16, 16), "it repeats with the chunks: " + row)

	await wait_for_batches(world)
	check_equal(await _read_floor(world), rows)
	world.transform = Transform3D(Basis.from_euler(Vector3(0.3, 1, 0.2)), Vector3(907.3, -9, 41.6))
	world.cell_size = 0.5
	check_equal(await _read_floor(world), rows)

	# Another block splits the merged face.
	world.set_block(Vector3i(-17, 0, -4), 3)
	rows[2][3] = "k"
	check_equal(await _read_floor(world), rows)


## A letter for each cell, or "?" if its corners differ.
func _read_floor(world: VoxelWorld, title := "") -> Array:
	var grid := world.global_transform.scaled_local(Vector3.ONE * world.cell_size)
	camera.size = 24.0 * world.cell_size
	# From the side, and so far away that all may be batched.
	camera.look_at_from_position(grid * Vector3(0, 150, 60), grid.origin, -grid.basis.z)
	var picture := await take_picture(world, title)
	var rows := []
	for z in range(-6, 6):
		rows.append("")
		for x in range(-20, 20):
			var corner := Vector3(x, 1.0 if z < 0 else 0.5, z)
			var hues := [Vector3(0.15, 0, 0.15), Vector3(0.85, 0, 0.55)].map(
				func(offset): return hue_of(color_at(picture, grid * (corner + offset)))
			)
			rows[-1] += hues[0] if hues[0] == hues[1] else "?"
	return rows
