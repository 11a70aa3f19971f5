extends "../support/case.gd"
## Batches, cameras, and the properties that say how the terrain is drawn.


func test_distant_chunks_are_merged_and_keep_every_triangle():
	var world := VoxelWorld.new()
	world.view_distance = 128
	world.batch_distance = 0
	add_child(world)
	add_child(VoxelObserver.new())
	await settle(world)
	var whole := _triangles(world)
	check_equal(
		[world._get_meshes().size(), world.get_stats().batches], [world.get_stats().meshes, 0]
	)
	world.batch_distance = 16
	while world._get_meshes().size() * 6 > world.get_stats().meshes:
		await frames(1)
	check(world.get_stats().batches > 12)
	check_equal(_triangles(world), whole)
	world.batch_distance = 0
	await settle(world)
	check_equal([_triangles(world), world.get_stats().batches], [whole, 0])


func test_the_longest_view_needs_few_buffers_even_while_it_loads():
	var world := flat_world(2048)
	world.collision_distance = 0
	world.lighting = false
	world.loading_budget_ms = 200.0
	var most := 0
	while world.get_load_progress() < 1.0:
		await frames(1)
		most = maxi(most, world._get_meshes().size())
	check(world.get_stats().meshes > 50_000 and most < 4000, "%d meshes" % most)


func test_caves_are_hidden_for_a_camera_in_any_viewport():
	var world := _world_with_a_sealed_cave()
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 0)
	var above := _camera_in_a_viewport(Vector3(0, GROUND + 2, 0))
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 1)

	var inside := _camera_in_a_viewport(Vector3(24, 6, 24))
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 0)
	inside.get_viewport().own_world_3d = true
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 1)

	inside.get_viewport().free()
	_camera_in_a_viewport(Vector3(0, 90, 0)).projection = Camera3D.PROJECTION_ORTHOGONAL
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 1)
	above.get_viewport().free()
	await settle(world)
	check_equal(world.get_stats().meshes_hidden, 0)


func test_the_drawing_properties_start_as_a_mesh_instances_and_refuse_other_values():
	var world := flat_world()
	var mesh := MeshInstance3D.new()
	add_child(mesh)
	var usual := [mesh.layers, mesh.cast_shadow, mesh.gi_mode, 32]
	var names := ["render_layers", "cast_shadow", "gi_mode", "batch_distance"]
	for index in names.size():
		for value in [-1, 1 << 32]:
			world.set(names[index], value)
			check_message("%s is %d" % [names[index], value])
		check_equal(world.get(names[index]), usual[index])


func test_a_shader_parameter_reaches_one_worlds_materials_and_outlasts_its_blocks():
	var world := flat_world()
	var other := flat_world()
	var blocks := VoxelBlockSet.create_default()
	var water: ShaderMaterial = blocks.blocks[8].material.duplicate()
	water.set_shader_parameter(&"sheen_color", Color.GREEN)
	blocks.blocks[8].material = water
	for each in [world, other]:
		each.blocks = blocks
		each.set_block(Vector3i(8, GROUND, 8), each.get_block_id(&"water"))
	check_equal(world.set_shader_parameter(&"sheen_color", Color.RED), OK)
	await settle(world)
	await settle(other)
	check_equal([_sheen(world), _sheen(other)], [Color.RED, Color.GREEN])
	blocks.blocks[0].tint = Color.GRAY
	await settle(world)
	check_equal(_sheen(world), Color.RED)
	var built: int = world.get_stats().meshes_built
	world.set_shader_parameter(&"sheen_color", null)
	await frames(2)
	check_equal([_sheen(world), world.get_stats().meshes_built], [Color.GREEN, built])
	check_equal(world.set_shader_parameter(&"daylight", 0.5), ERR_INVALID_PARAMETER)
	check_message("daylight")


func test_a_horizon_tint_must_name_a_color_of_the_material():
	for material in [null, StandardMaterial3D.new()]:
		var world := flat_world()
		world.blocks = block_set([&"stone"])
		world.blocks.blocks[0].material = material
		world.blocks.blocks[0].horizon_tint_parameter = &"roughness"
		world.get_block(Vector3i.ZERO)
		check_message('horizon_tint_parameter is "roughness"')


func _world_with_a_sealed_cave() -> VoxelWorld:
	var world := flat_world(48)
	world.fill_box(AABB(Vector3(20, 4, 20), Vector3(8, 6, 8)), VoxelWorld.AIR)
	return world


func _camera_in_a_viewport(at: Vector3) -> Camera3D:
	var viewport := SubViewport.new()
	var camera := Camera3D.new()
	camera.position = at
	viewport.add_child(camera)
	add_child(viewport)
	return camera


func _triangles(world: VoxelWorld) -> int:
	var indices := 0
	for mesh in world._get_meshes():
		for surface in mesh.get_surface_count():
			indices += mesh.surface_get_array_index_len(surface)
	return indices / 3


func _sheen(world: VoxelWorld) -> Color:
	var material := world._get_chunk_mesh(Vector3i(0, 2, 0)).surface_get_material(0)
	return material.get_shader_parameter(&"sheen_color")
