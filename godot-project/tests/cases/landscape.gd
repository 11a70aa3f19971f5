extends "../support/case.gd"


func test_a_new_resource_and_one_that_was_saved_give_the_default_terrain():
	var path := output + ".tres"
	check_equal(ResourceSaver.save(VoxelLandscape.new(), path), OK)
	var samples := []
	for source in [null, VoxelLandscape.new(), load(path)]:
		var world := _world(source)
		var village := world.find_structure(&"village", Vector3i.ZERO)
		samples.append([village.id, world.copy(village.area.grow(30))._data])
	check(samples[0] == samples[1] and samples[0] == samples[2])


func test_biomes_reshape_a_world_that_is_running():
	var world := _world(VoxelLandscape.new())
	check_equal(world.get_biome(Vector3i.ZERO), &"plains")
	var mesa := VoxelBiome.new()
	mesa.name = &"mesa"
	mesa.hill_height = 0
	mesa.surface_block = &"bricks"
	world.source.biomes.assign([mesa])
	world.source.water_amount = 0
	world.source.cave_amount = 0
	for height in [20, 30]:
		mesa.base_height = height + 0.5
		check_equal(world.get_surface_height(500, -700), height)
	check_equal(world.get_block_name(world.get_block(Vector3i(500, 29, -700))), &"bricks")
	check_equal(
		[world.get_biome(Vector3i(500, 0, 0)), world.get_biome(Vector3i.MAX)], [&"mesa", &""]
	)


func test_a_village_is_announced_on_every_load_with_its_markers():
	var world := _world(null)
	var village := world.find_structure(&"village", Vector3i(3000, 0, -2000))
	var announced := record(world.structure_loaded)
	observer = VoxelObserver.new()
	add_child(observer)
	for offset in [0, 150, 0]:
		observer.position = village.area.get_center() + Vector3.RIGHT * offset
		await settle(world)
	check_equal(announced, [village.values(), village.values()])
	for cell in village.markers.trader + village.markers.door:
		check(world.get_block(cell) == VoxelWorld.AIR and world.get_block(cell + Vector3i.DOWN) > 0)
	check_equal(world.find_structure(&"castle", Vector3i.MAX), {})


func test_a_structure_of_ones_own_is_scattered_with_its_markers():
	var world := _world(VoxelLandscape.new())
	var template := VoxelTemplate.new()
	template.volume = VoxelVolume.new()
	template.volume.size = Vector3i(1, 3, 1)
	template.volume.fill_box(
		AABB(Vector3.ZERO, Vector3(1, 3, 1)), template.volume.get_block_type(&"bricks")
	)
	template.markers = {top = Vector3i(0, 2, 0)}
	var pillar := VoxelStructure.new()
	pillar.name = &"pillar"
	pillar.templates.append(template)
	world.source.biomes[0].structures.append(pillar)
	var top: Vector3i = world.find_structure(&"pillar", Vector3i.ZERO).markers.top[0]
	check_equal(world.get_surface_height(top.x, top.z), top.y + 1)
	check_equal(world.get_block_name(world.get_block(top)), &"bricks")


func test_the_spawn_is_dry_open_ground_in_global_space():
	var world := flat_world()
	world.position = Vector3(100, 7, 0)
	check_equal(world.find_spawn(), Vector3(100.5, GROUND + 7, 0.5))
	world.fill_box(
		AABB(Vector3(-40, GROUND, -40), Vector3(80, 2, 80)), world.get_block_id(&"water")
	)
	world.fill_box(
		AABB(Vector3(-90, GROUND + 6, -90), Vector3(180, 1, 180)), world.get_block_id(&"leaves")
	)
	var spawn := world.to_local(world.find_spawn())
	check(spawn.y == GROUND and maxf(absf(spawn.x), absf(spawn.z)) > 90, str(spawn))
	check_equal(world.get_surface_height(0, 0), GROUND + 7)
	world.source.height_range = 0
	world.find_spawn()
	check_message("for a spawn")


func test_bad_settings_name_their_resource_and_the_game_goes_on():
	var huge := VoxelVolume.new()
	huge.size = Vector3i(500, 3, 3)
	var faults := [
		[func(land): land.biomes[1].soil_block = &"drit", '"drit" (in biome "forest")'],
		[func(land): land.biomes.clear(), "VoxelLandscape: the number of biomes is 0"],
		[
			func(land): land.biomes[0].structures[0].templates[0].volume = huge,
			'structure "oak": the template'
		],
		[func(land): land.biomes[2].plants = {poppy = "many"}, 'biome "desert": a plant'],
		[func(land): land.ores[0].vein_size = 1 << 40, 'ore "coal_ore": vein_size'],
	]
	for fault in faults:
		var world := _world(VoxelLandscape.new())
		fault[0].call(world.source)
		check_equal(world.get_surface_height(0, 0), -3)
		check_message(fault[1])


func _world(source: Resource) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = source
	world.view_distance = 32
	add_child(world)
	return world
