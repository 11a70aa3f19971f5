extends "../support/terrain_case.gd"


func test_a_new_landscape_is_the_first_and_the_default_is_the_second():
	check_equal([VoxelLandscape.new().algorithm, VoxelLandscape.create_default().algorithm], [1, 2])
	var first := fingerprint(world_of(VoxelLandscape.new()))
	check_equal(fingerprint(world_of(null)), first)
	check(fingerprint(world_of(VoxelLandscape.create_default())) != first)


func test_each_default_is_a_copy_of_its_own():
	var before: float = VoxelLandscape.create_default().biomes[0].hill_height
	VoxelLandscape.create_default().biomes[0].hill_height += 5.0
	check_equal(VoxelLandscape.create_default().biomes[0].hill_height, before)


func test_the_default_gives_the_same_blocks_once_it_has_been_saved():
	var landscape := VoxelLandscape.create_default()
	check_equal(ResourceSaver.save(landscape, output + ".tres"), OK)
	var worlds := [world_of(landscape, 3), world_of(load(output + ".tres"), 3)]
	check(worlds[0].source != worlds[1].source)
	for title in [&"village", &"ruin", &"buried_ruin", &"willow", &"cactus"]:
		var found: Dictionary = worlds[0].find_structure(title, Vector3i.ZERO)
		check_equal(worlds[1].find_structure(title, Vector3i.ZERO), found)
		var area := around(found.area.get_center() if found else Vector3i.ZERO, 32)
		check(worlds[0].copy(area)._data == worlds[1].copy(area)._data, title)
	for far in range(-4000, 4000, 500):
		var area := around(Vector3i(far, 0, 300 - far), 8)
		check(worlds[0].copy(area)._data == worlds[1].copy(area)._data, str(area))


func test_a_slot_keeps_its_settings():
	var world := world_of(VoxelLandscape.create_default(), 5)
	var change := func():
		world.source.biomes[0].base_height += 9.0
		world.source.biomes[0].cave_plants = {}
		world.source.lava_level = -30
	await check_slot_keeps_its_terrain(world, change)


func test_a_slot_keeps_its_algorithm_either_way():
	var sources := [VoxelLandscape.new(), VoxelLandscape.create_default()]
	for index in 2:
		var world := world_of(sources[index])
		world.save_folder = output.path_join(str(index))
		await check_slot_keeps_its_terrain(world, func(): world.source = sources[1 - index])


func test_raising_hills_moves_no_biome():
	var world := world_of(VoxelLandscape.create_default())
	var plains: VoxelBiome = world.source.biomes[0]
	check_equal(plains.name, &"plains")
	var cells := []
	for index in 80 * 80:
		cells.append(Vector3i(index % 80 - 40, 0, floori(index / 80.0) - 40) * 37)
	plains.hill_height = 10.0
	var biomes := cells.map(world.get_biome)
	var on_plains := cells.filter(func(cell): return world.get_biome(cell) == &"plains")
	var samples := on_plains.slice(0, on_plains.size(), ceili(on_plains.size() / 40.0))
	var add_height := func(sum, cell): return sum + world.get_surface_height(cell.x, cell.z)
	var low: int = samples.reduce(add_height, 0)

	plains.hill_height = 40.0
	var moved := range(cells.size()).filter(
		func(at): return world.get_biome(cells[at]) != biomes[at]
	)
	check(moved.is_empty(), "%s" % [moved.map(func(at): return [cells[at], biomes[at]])])
	var rise: float = (samples.reduce(add_height, 0) - low) / float(samples.size())
	check(rise > 4.0, "the plains rose by %f" % rise)


func test_lava_fills_the_deepest_caves_up_to_its_level():
	var world := world_of(VoxelLandscape.create_default())
	world.source.lava_level = -45
	var lava := [world.get_block_id(&"lava")]
	var cells := world.find_blocks(AABB(Vector3(-64, -64, -64), Vector3(128, 40, 128)), lava, 4000)
	check(not cells.is_empty() and cells.all(func(cell): return cell.y in [-47, -46]))
	world.source.lava_block = &""
	check(cells.all(func(cell): return name_at(world, cell) != &"lava"))
