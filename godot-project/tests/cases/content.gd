extends "../support/case.gd"


func test_the_built_in_set_has_its_blocks_and_can_be_extended():
	var world := flat_world()
	for block_name in "stone dirt grass sand log leaves planks glass water torch".split(" "):
		var block := world.get_block_type(world.get_block_id(block_name))
		check(block.name == block_name and block.texture != null)
	check_equal([world.get_block_id(&"air"), world.get_block_id(&"ruby")], [VoxelWorld.AIR, -1])
	var extended := VoxelBlockSet.create_default()
	extended.blocks[0].custom_data.hardness = 3
	extended.blocks.append_array(block_set([&"ruby"]).blocks)
	world.blocks = extended
	check_equal(world.get_block_id(&"ruby"), extended.blocks.size())
	check_equal(VoxelBlockSet.create_default().blocks[0].custom_data, {})


func test_edits_keep_their_names_when_the_set_changes():
	var world := flat_world()
	world.blocks = block_set([&"stone", &"ruby"])
	world.set_block(Vector3i(0, 40, 0), world.get_block_id(&"ruby"))
	world.blocks.blocks[1].name = &"opal"
	check_equal(world.get_block_name(world.get_block(Vector3i(0, 40, 0))), &"ruby")
	check_message("ruby")
	world.blocks = block_set([&"ruby", &"stone"])
	check_equal([40, 0].map(func(y): return world.get_block(Vector3i(0, y, 0))), [1, 2])


func test_a_heightmap_rounds_red_and_repeats_in_any_format():
	var world := flat_world()
	world.source.height_range = 50
	for format in [Image.FORMAT_RGBA8, Image.FORMAT_R8, Image.FORMAT_RF, Image.FORMAT_RGBH]:
		var image := Image.create(3, 2, true, format)
		image.set_pixel(2, 1, Color(0.415, 1, 1))
		world.source.image = image
		check_equal([_top(world, 2, 1), _top(world, -1, -1), _top(world, 1, 2)], [21, 21, -1])


func test_a_seed_gives_its_own_hills():
	var profiles := []
	for world_seed in [7, 7, 7 + (1 << 40)]:
		var world := VoxelWorld.new()
		world.world_seed = world_seed
		profiles.append(range(0, 900, 30).map(func(x): return _top(world, x, x)))
		world.free()
	check(profiles[0] == profiles[1] and profiles[0] != profiles[2])
	check(profiles[0].max() - profiles[0].min() > 10)


func test_changing_the_source_replaces_the_ground():
	var world := flat_world()
	await settle(world)
	world.source.height_range = 10
	await settle(world)
	check_near((await physics_ray(Vector3(20, 90, 0.4), Vector3(20, 1, 0.4))).position.y, 10)


func test_the_bounds_reach_a_million_cells():
	var world := flat_world()
	world.bounds_min = Vector3i(-1_048_576, 0, -1_048_576)
	world.bounds_max = Vector3i(1_048_576, 64, 1_048_576)
	check_equal(world.set_block(Vector3i(1_048_575, 40, -1_048_576), 2), OK)
	check_equal(_top(world, 1_048_575, -1_048_576), 41)


func _top(world: VoxelWorld, x: int, z: int) -> int:
	var hit := world.raycast(Vector3(x + 0.5, 190, z + 0.5), Vector3.DOWN, 300.0)
	return hit.adjacent_cell.y if hit else -1
