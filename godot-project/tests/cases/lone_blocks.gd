extends "../support/farm_case.gd"
## Meshes of single blocks, and the node that lights them and other models.

const CAVE := Vector3(0.5, 10.5, 0.5)

var _receiver: VoxelLightReceiver


func test_a_blocks_mesh_has_its_shape_about_the_origin():
	var crop := boxes(&"crop", [POST], {properties = {age = [0, 1]}})
	crop.add_variant({age = 1}, {shape = VoxelBlock.SHAPE_SLAB})
	var world := world_of([crop])
	var cases := [
		[1, {}, AABB(Vector3.ZERO, Vector3.ONE)],
		[2, {}, POST],
		[2, {age = 1}, AABB(Vector3.ZERO, Vector3(1, 0.5, 1))],
	]
	for case in cases:
		var mesh := world.create_block_mesh(case[0], case[1])
		check_near(mesh.get_aabb().position, case[2].position - Vector3.ONE / 2)
		check_near(mesh.get_aabb().size, case[2].size)
		check_equal(mesh.get_faces().size(), 36)
		check(mesh.surface_get_material(0) is ShaderMaterial)
	check_equal(world.create_block_mesh(2, {age = 2}), null)
	check_message('"crop"')
	check_equal(world.create_block_mesh(-1), null)
	check_message("-1")


func test_every_built_in_block_has_a_mesh_that_outlives_its_world():
	var world := VoxelWorld.new()
	var meshes := []
	for type in VoxelBlockSet.create_default().blocks:
		meshes.append(world.create_block_mesh(world.get_block_id(type.name)))
	var air := world.create_block_mesh(VoxelWorld.AIR)
	check(air == null or air.get_surface_count() == 0)
	errors.take()
	world.free()
	for mesh: Mesh in meshes:
		check(mesh.get_faces().size() > 0 and mesh.surface_get_material(0) != null)


func test_a_receiver_darkens_and_colours_copies_and_gives_the_materials_back():
	var world := await _cave()
	var model := _model(FEET + Vector3.UP)
	var own := model.mesh.surface_get_material(0) as StandardMaterial3D
	var limb := MeshInstance3D.new()
	limb.mesh = BoxMesh.new()
	limb.material_override = ORMMaterial3D.new()
	var skin := limb.material_override
	model.add_child(limb)
	await frames(2)
	check(model.get_active_material(0).albedo_color.is_equal_approx(own.albedo_color))
	model.position = CAVE
	await frames(2)
	for mesh in [model, limb]:
		check(mesh.get_active_material(0).albedo_color.v < 0.2)
	put(world, Vector3i(CAVE) + Vector3i.UP, &"red")
	await settle(world)
	await frames(1)
	var glow: Color = limb.get_active_material(0).emission
	check(glow.r > 0.8 and glow.g == 0.0, str(glow))
	check_equal([own.albedo_color, own.emission_enabled], [Color.ORANGE, false])
	_receiver.free()
	check_equal(model.get_surface_override_material(0), null)
	check_equal(limb.material_override, skin)


func test_a_receiver_lights_a_blocks_mesh_and_follows_a_new_one():
	var world := await _cave()
	var model := _model(CAVE)
	await frames(2)
	for id in [1, 2]:
		model.mesh = world.create_block_mesh(id)
		await frames(2)
		check_equal(model.get_active_material(0).get_shader_parameter(&"lone_light"), Vector2.ZERO)
		check(
			model.mesh.surface_get_material(0).get_shader_parameter(&"lone_light") != Vector2.ZERO
		)
	model.mesh = null
	await frames(2)
	model.mesh = BoxMesh.new()
	await frames(2)
	check(model.get_active_material(0).albedo_color.v < 0.2)


func test_a_receiver_outlives_its_meshes_and_its_world_and_finds_the_next():
	var world := await _cave()
	var model := _model(CAVE)
	var limb := MeshInstance3D.new()
	limb.mesh = BoxMesh.new()
	model.add_child(limb)
	_receiver.world = world
	await frames(2)
	limb.free()
	world.free()
	await frames(2)
	model.position = FEET + Vector3.UP
	await _cave()
	await frames(70)
	check_near(model.get_active_material(0).albedo_color.v, 1.0)


func test_a_receiver_finds_a_world_that_comes_later():
	var model := _model(CAVE)
	await frames(2)
	await _cave()
	await frames(70)
	check(model.get_active_material(0).albedo_color.v < 0.2)


func test_a_duplicate_of_a_lit_model_is_lit_by_its_own_place():
	await _cave()
	var model := _model(CAVE)
	await frames(2)
	var copy := model.duplicate()
	copy.position = FEET + Vector3.UP
	add_child(copy)
	await frames(2)
	check_near(copy.get_active_material(0).albedo_color.v, 1.0)
	check(model.get_active_material(0).albedo_color.v < 0.2)


func test_a_held_item_with_its_own_receiver_is_darkened_once():
	await _cave()
	var model := _model(CAVE)
	var item := _model(CAVE)
	item.reparent(model)
	await frames(2)
	check_near(
		item.get_active_material(0).albedo_color.v, model.get_active_material(0).albedo_color.v
	)
	model.position = FEET + Vector3.UP
	await frames(2)
	check_near(item.get_active_material(0).albedo_color.v, 1.0)
	remove_child(model)
	check_equal(item.get_surface_override_material(0), null)
	model.free()


func test_refresh_takes_a_changed_material_and_a_new_mesh():
	await _cave()
	var model := _model(FEET + Vector3.UP)
	await frames(2)
	_receiver.refresh()
	model.get_active_material(0).albedo_color = Color.BLUE
	await frames(2)
	check(model.get_active_material(0).albedo_color.is_equal_approx(Color.BLUE))
	check(model.get_active_material(0) != model.mesh.surface_get_material(0))


func _cave() -> VoxelWorld:
	var world := world_of([lamp(&"red", Color.RED)])
	world.fill_sphere(CAVE, 4.0, VoxelWorld.AIR)
	await settle(world)
	return world


func _model(at: Vector3) -> MeshInstance3D:
	var model := MeshInstance3D.new()
	model.mesh = BoxMesh.new()
	model.mesh.material = StandardMaterial3D.new()
	model.mesh.material.albedo_color = Color.ORANGE
	model.position = at
	_receiver = VoxelLightReceiver.new()
	model.add_child(_receiver)
	add_child(model)
	return model
