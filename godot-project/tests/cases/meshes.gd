extends "../support/case.gd"


func test_an_edit_rebuilds_one_chunk_inside_two_on_a_face_and_four_on_a_corner():
	var world := flat_world()
	world.ambient_occlusion = false
	await settle(world)
	for edit in [[Vector3i(8, 8, 8), 1], [Vector3i(15, 8, 8), 2], [Vector3i(15, 15, 15), 4]]:
		var before := world.get_stats()
		world.set_block(edit[0], VoxelWorld.AIR)
		await settle(world)
		check_equal(world.get_stats().meshes_built - before.meshes_built, edit[1])
		check_equal(world.get_stats().colliders_built - before.colliders_built, edit[1])


func test_a_burst_of_edits_is_worked_off_at_four_chunks_a_frame():
	var world := flat_world(64)
	await settle(world)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _edit in 10_000:
		world.set_block(_random_cell(random, 48), VoxelWorld.AIR)
	var start: int = world.get_stats().meshes_built
	while world.get_stats().jobs_pending > 0:
		var before: int = world.get_stats().meshes_built
		await frames(1)
		check(world.get_stats().meshes_built - before <= 4)
	check(world.get_stats().meshes_built - start >= 72)


func test_no_frame_shows_a_hole_after_digging_at_a_face_an_edge_or_a_corner():
	var world := flat_world()
	world.frame_budget_ms = 0.0
	await settle(world)
	var whole := _surface_area(world)
	for cell in [Vector3i(0, 8, 8), Vector3i(0, 8, 0), Vector3i(0, 16, 0)]:
		for id in [VoxelWorld.AIR, 1]:
			world.set_block(cell, id)
			await frames(1)
			check_equal(_surface_area(world) - whole, Vector2.ONE * (6 if id == 0 else 0))


func test_digging_while_workers_mesh_ends_as_a_fresh_build():
	var busy := flat_world(96)
	var fresh := new_flat_world(96)
	# One step a frame, so that builds are waiting throughout, however fast the workers are.
	busy.loading_budget_ms = 0.0
	while busy.get_stats().meshes < 10:
		await frames(1)
	var random := RandomNumberGenerator.new()
	random.seed = 2
	for _frame in 100:
		for _edit in 5:
			var cell := _random_cell(random, 64)
			var id := random.randi_range(0, 35) * random.randi_range(0, 1)
			busy.set_block(cell, id)
			fresh.set_block(cell, id)
		await frames(1)
	add_child(fresh)
	await settle(busy)
	await settle(fresh)
	check(busy.get_stats().jobs_skipped > 0, "no edit met a job")
	for chunk in _chunks(5):
		check(_faces(busy, chunk) == _faces(fresh, chunk), "chunk %s differs" % chunk)


func test_a_vertex_is_a_position_and_a_colour_that_survives_whole():
	var world := flat_world()
	await settle(world)
	var mesh: ArrayMesh = world._get_chunk_mesh(Vector3i(0, 1, 0))
	var attributes := mesh.surface_get_format(0) & ((1 << Mesh.ARRAY_MAX) - 1)
	check_equal(
		attributes, Mesh.ARRAY_FORMAT_VERTEX | Mesh.ARRAY_FORMAT_COLOR | Mesh.ARRAY_FORMAT_INDEX
	)
	var colors: PackedColorArray = mesh.surface_get_arrays(0)[Mesh.ARRAY_COLOR]
	# The top face, unshaded, in full sky light, with the first appearance after the placeholder's.
	check_equal([colors.size(), colors[0].to_abgr32()], [4, 3 | 60 << 5 | 4 << 17])
	check_equal(world._get_chunk_mesh(Vector3i(0, 0, 0)), null)
	check_equal(world._get_chunk_shape(Vector3i(0, 2, 0)), null)


func test_the_bounds_have_sides_only_when_asked():
	var world := flat_world()
	world.bounds_min = Vector3i(0, 0, 0)
	world.bounds_max = Vector3i(10, 10, 10)
	for faces in [1, 6]:
		world.draw_bounds = faces == 6
		await settle(world)
		check_equal(_surface_area(world), Vector2.ONE * 100 * faces)


func _random_cell(random: RandomNumberGenerator, reach: int) -> Vector3i:
	var across := func(): return random.randi_range(-reach, reach - 1)
	return Vector3i(across.call(), random.randi_range(0, GROUND), across.call())


func _chunks(reach: int) -> Array:
	var chunks := []
	for x in range(-reach, reach):
		for z in range(-reach, reach):
			chunks.append_array([Vector3i(x, 0, z), Vector3i(x, 1, z), Vector3i(x, 2, z)])
	return chunks


func _faces(world: VoxelWorld, chunk: Vector3i) -> Array:
	var mesh: ArrayMesh = world._get_chunk_mesh(chunk)
	var shape: ConcavePolygonShape3D = world._get_chunk_shape(chunk)
	var surfaces := range(mesh.get_surface_count()).map(mesh.surface_get_arrays) if mesh else []
	return [surfaces, shape.get_faces() if shape else PackedVector3Array()]


## The area that is drawn and the area that is solid, around the origin.
func _surface_area(world: VoxelWorld) -> Vector2:
	var total := Vector2.ZERO
	for chunk in _chunks(2):
		var faces := _faces(world, chunk)
		total.y += _area(Array(faces[1]))
		for arrays in faces[0]:
			total.x += _area(Array(arrays[Mesh.ARRAY_INDEX]).map(func(i): return arrays[0][i]))
	return total


func _area(corners: Array) -> float:
	var total := 0.0
	for i in range(0, corners.size(), 3):
		total += (corners[i + 1] - corners[i]).cross(corners[i + 2] - corners[i]).length() / 2.0
	return total
