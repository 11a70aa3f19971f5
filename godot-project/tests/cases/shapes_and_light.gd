extends "../support/case.gd"

const CELL := Vector3i(15, GROUND, 0)


func test_rays_and_colliders_follow_a_shape_as_its_state_turns_it():
	var world := flat_world()
	world.blocks = VoxelBlockSet.create_default()
	var post := VoxelBlock.new()
	post.name = &"post"
	post.shape = VoxelBlock.SHAPE_MESH
	post.mesh = BoxMesh.new()
	post.mesh.size = Vector3(0.2, 0.6, 1)
	world.blocks.blocks.append(post)
	# The heights at the cell's -Z and +X sides.
	var cases := [
		[&"stone_slab", 0, [0.5, 0.5]],
		[&"stone_slab", 4, [1.0, 1.0]],
		[&"plank_stairs", 0, [0.5, 1.0]],
		[&"plank_stairs", 2, [1.0, 0.5]],
		[&"plank_stairs", 3, [0.5, 0.5]],
		[&"post", 0, [0.8, 0.0]],
		[&"post", 1, [0.0, 0.8]],
	]
	for case in cases:
		world.set_block(CELL, world.get_block_id(case[0]), case[1])
		await settle(world)
		for side in 2:
			var from: Vector3 = Vector3(CELL) + [Vector3(0.53, 3, 0.1), Vector3(0.9, 3, 0.54)][side]
			check_near(world.raycast(from, Vector3.DOWN, 9).position.y - GROUND, case[2][side])
			check_near(
				(await physics_ray(from, from + Vector3.DOWN * 9)).position.y - GROUND,
				case[2][side]
			)


func test_a_plant_can_be_aimed_at_and_walked_through():
	var world := flat_world()
	world.set_block(CELL, world.get_block_id(&"poppy"))
	await settle(world)
	var from := Vector3(CELL) + Vector3(0.5, 3, 0.4)
	check_equal(world.raycast(from, Vector3.DOWN, 9).cell, CELL)
	check_near((await physics_ray(from, from + Vector3.DOWN * 9)).position.y, GROUND)
	check_equal(
		world.raycast(from + Vector3.RIGHT * 0.45, Vector3.DOWN, 9).cell, CELL + Vector3i.DOWN
	)


func test_a_bad_shape_names_its_block():
	var world := flat_world()
	world.blocks = block_set([&"stone", &"odd"])
	world.blocks.blocks[1].shape = VoxelBlock.SHAPE_MESH
	for mesh in [null, SphereMesh.new(), ArrayMesh.new()]:
		world.blocks.blocks[1].mesh = mesh
		check_equal(world.get_block(Vector3i.ZERO), 1)
		check_message('in block "odd"')


func test_light_is_unknown_until_streamed_and_then_follows_edits_at_once():
	var world := flat_world()
	check_equal(world.get_sky_light(CELL), -1)
	await settle(world)
	check_equal([world.get_sky_light(CELL), world.get_sky_light(CELL + Vector3i.DOWN)], [15, 0])
	world.set_block(CELL, world.get_block_id(&"torch"))
	check_equal(
		[0, 1, 13, 14].map(func(x): return world.get_block_light(CELL + Vector3i.RIGHT * x)),
		[14, 13, 1, 0]
	)
	world.set_block(CELL + Vector3i.UP * 9, 1)
	check_equal([world.get_sky_light(CELL), world.get_sky_light(Vector3i.MAX)], [14, -1])
	world.lighting = false
	await settle(world)
	check_equal(world.get_block_light(CELL), -1)


func test_copy_and_paste_carry_states_and_data_between_worlds_and_through_a_file():
	var world := flat_world()
	world.set_block(CELL, world.get_block_id(&"plank_stairs"), 1)
	world.set_block_data(CELL, {apples = 2})
	var volume := world.copy(AABB(CELL - Vector3i(2, 0, 0), Vector3(3, 1, 2)))
	check_equal([volume.size, volume.get_block_state(Vector3i(2, 0, 0))], [Vector3i(3, 1, 2), 1])
	check_equal(volume.block_names[volume.get_block(Vector3i(2, 0, 0))], &"plank_stairs")
	ResourceSaver.save(volume, output + ".tres")

	var other := flat_world()
	other.blocks = block_set([&"plank_stairs", &"stone"])
	var areas := record(other.area_changed)
	for skip_air in [true, false]:
		check_equal(other.paste(load(output + ".tres"), Vector3i(0, 5, 0), -3, skip_air), OK)
		check_equal(other.get_block(Vector3i(1, 5, 2)), 2 if skip_air else 0)
	var cell := Vector3i(0, 5, 0)
	check_equal(
		[other.get_block(cell), other.get_block_state(cell), other.get_block_data(cell)],
		[1, 2, {apples = 2}]
	)
	await frames(2)
	check_equal(areas[0], [AABB(cell, Vector3(2, 1, 3))])


func test_bad_volumes_get_one_message():
	var world := flat_world()
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE
	volume.set_block(Vector3i.ZERO, 9)
	var calls := [
		[world.paste.bind(null, CELL), "null"],
		[world.paste.bind(volume, Vector3i.MAX), "outside"],
		[volume.set_block.bind(Vector3i.ONE, 1), "(1, 1, 1)"],
		[volume.set_block.bind(Vector3i.ZERO, 4096), "4096"],
	]
	for bad in calls:
		check(bad[0].call() != OK)
		check_message(bad[1])
	check_equal(world.copy(AABB(Vector3.ZERO, Vector3.ONE * 1000)), null)
	check_message("1000000000")
	volume._data = PackedByteArray([1, 2, 3])
	check_message("damaged")
	check_equal([volume.get_block(Vector3i.ZERO), volume.get_block(Vector3i.ONE)], [9, -1])
