extends "../support/terrain_case.gd"

const PRESETS := ["flat", "floating_islands", "cave_world", "archipelago"]


func test_with_no_biome_it_is_grass_on_dirt_on_stone():
	var world := world_of(hills())
	var top := world.get_surface_height(7, 9)
	var names := [1, 2, 20].map(func(depth): return name_at(world, Vector3i(7, top - depth, 9)))
	check_equal(names, [&"grass", &"dirt", &"stone"])
	check_equal(world.count_blocks(around(Vector3i.ZERO, 32)).size(), 3)


func test_a_biome_gives_soil_plants_and_trees_to_heights_and_to_a_density():
	for mode in [VoxelNoiseSource.MODE_HEIGHTS, VoxelNoiseSource.MODE_DENSITY]:
		var world := world_of(_dressed())
		world.source.mode = mode
		var counts := world.count_blocks(around(Vector3i.ZERO, 32))
		check(counts.has_all([&"moss", &"mud", &"poppy", &"bricks"]), str(counts))
		check_equal(world.get_biome(Vector3i.ZERO), &"moor")
		var top: Vector3i = world.find_structure(&"pillar", Vector3i.ZERO).markers.top[0]
		check_equal(name_at(world, top), &"bricks")
		check_equal(name_at(world, top + Vector3i.DOWN * 3), &"moss")


func test_water_fills_what_is_open_under_the_sea_level():
	var world := world_of(_dressed())
	world.source.water_block = &"water"
	world.source.beach_block = &"gravel"
	world.source.sea_level = -8
	world.source.biome.water_plants = {&"seagrass": 0.3}
	var seen := {}
	for x in range(0, 600, 3):
		var top := world.get_surface_height(x, 0)
		var biome := world.get_biome(Vector3i(x, 0, 0))
		seen[biome] = true
		check_equal(biome == &"sea", top < -8)
		check_equal(name_at(world, Vector3i(x, -9, 0)) == &"water", top < -8)
		check(name_at(world, Vector3i(x, -8, 0)) != &"water")
		check_equal(name_at(world, Vector3i(x, top - 1, 0)) == &"gravel", biome != &"moor")
	check(seen.has_all([&"sea", &"beach", &"moor"]), str(seen))
	check(world.count_blocks(around(Vector3i.ZERO, 64)).has(&"seagrass"))


func test_caves_hollow_the_rock_and_have_plants():
	var world := world_of(_dressed())
	world.source.min_height = 20
	world.source.biome.cave_plants = {&"glow_mushroom": 0.2}
	world.source.biome.hanging_plants = {&"stalactite": 0.2}
	var depths := AABB(Vector3(-48, -60, -48), Vector3(96, 60, 96))
	check_equal(world.count_blocks(depths), {&"stone": int(depths.get_volume())})
	world.source.cave_amount = 0.8
	var counts := world.count_blocks(depths)
	check(counts[&"stone"] < depths.get_volume() * 0.99, str(counts))
	check(counts.has_all([&"glow_mushroom", &"stalactite"]), str(counts))


func test_plants_hang_from_the_roof_of_a_densitys_cavern():
	var world := world_of(_cavern())
	world.source.biome.hanging_plants = {&"stalactite": 0.2}
	var cells := world.find_blocks(
		around(Vector3i.ZERO, 16), [world.get_block_id(&"stalactite")], 9
	)
	check_equal(cells.size(), 9)
	for cell in cells:
		check(name_at(world, cell + Vector3i.UP) in [&"stone", &"mud", &"moss"])


func test_ores_lie_in_the_rock_between_their_heights():
	var world := world_of(hills())
	world.source.rock_block = &"sandstone"
	var ore := VoxelOre.new()
	ore.block = &"gold_ore"
	ore.min_height = -48
	ore.max_height = -40
	world.source.ores = [ore]
	var cells := world.find_blocks(
		around(Vector3i.ZERO, 32), [world.get_block_id(&"gold_ore")], 999
	)
	check(cells.size() > 20, str(cells.size()))
	check(cells.all(func(cell): return cell.y in range(-52, -35)), str(cells))
	check_equal(name_at(world, Vector3i(0, -60, 0)), &"sandstone")


func test_structures_stand_on_sites_underground_and_on_sea_beds():
	var neighbours := {
		VoxelStructure.PLACEMENT_SITE: &"air",
		VoxelStructure.PLACEMENT_UNDERGROUND: &"stone",
		VoxelStructure.PLACEMENT_SEA_BED: &"water",
	}
	for placement in neighbours:
		var world := world_of(_dressed())
		world.source.water_block = &"water"
		world.source.biome.structures = [pillars(placement, 1.0)]
		var found := world.find_structure(&"pillar", Vector3i.ZERO)
		var top: Vector3i = found.markers.top[0]
		check_equal(name_at(world, top), &"bricks")
		check_equal(name_at(world, top + Vector3i.UP), neighbours[placement])
		var announced := record(world.structure_loaded)
		var watcher := VoxelObserver.new()
		watcher.position = top
		world.add_child(watcher)
		await settle(world)
		check(found.values() in announced, str(placement))
		world.free()


func test_it_has_a_horizon_in_both_modes():
	add_child(VoxelObserver.new())
	for mode in [VoxelNoiseSource.MODE_HEIGHTS, VoxelNoiseSource.MODE_DENSITY]:
		var world := world_of(hills())
		world.source.mode = mode
		world.horizon_distance = 256
		await settle(world)
		check(world.get_stats().horizon_tiles > 0, str(world.get_stats()))
		world.free()


func test_the_spawn_is_in_a_cavern_if_there_is_no_surface():
	var world := world_of(_cavern())
	var spawn := _check_spawn(world)
	check(spawn.y in range(-20, 20), str(spawn))
	check_equal(world.get_surface_height(spawn.x, spawn.z), world.bounds_max.y)


func test_every_preset_has_a_spawn_for_any_seed():
	for preset in PRESETS:
		var world := world_of(load("res://addons/voxel_world/presets/%s.tres" % preset))
		for world_seed in [0, 1, 2, 3, -77, 20_261_229, 1 << 50]:
			world.world_seed = world_seed
			var spawn := _check_spawn(world)
			var top := world.bounds_max.y if preset == "cave_world" else spawn.y
			check_equal([preset, world.get_surface_height(spawn.x, spawn.z)], [preset, top])


func test_a_running_world_follows_its_noise_curve_and_biome():
	var source := _dressed()
	source.curve = curve_through([Vector2(0, 0), Vector2(1, 1)])
	var world := world_of(source)
	var changes := [
		func(): source.noise.seed = 5,
		func(): source.noise.frequency = 0.02,
		func(): source.noise.domain_warp_enabled = true,
		func(): source.noise.offset.x = 40.0,
		func(): source.noise = FastNoiseLite.new(),
		func(): source.noise.fractal_octaves = 1,
		func(): source.curve.set_point_value(1, 0.5),
		func(): source.curve.add_point(Vector2(0.5, 0.6)),
		func(): source.curve.set_point_right_tangent(1, -3.0),
		func(): source.curve.max_domain = 2.0,
		func(): source.biome.surface_block = &"snow",
		func(): source.biome.structures[0].frequency = 0.0,
		func(): source.max_height = 60,
		func(): world.world_seed = 1 << 40,
	]
	for index in changes.size():
		var before := fingerprint(world)
		changes[index].call()
		var after := fingerprint(world)
		check(after != before, "change %d does nothing" % index)
		check_equal(after, fingerprint(world_of(source, world.world_seed)))


func test_it_is_saved_in_a_scene():
	var world := world_of(_cavern(), 4)
	world.source.sample_spacing = 2
	world.source.water_block = &"water"
	world.source.ores = [VoxelOre.new()]
	world.source.biome.water_plants = {&"seagrass": 0.3}
	var scene := PackedScene.new()
	scene.pack(world)
	check_equal(ResourceSaver.save(scene, output + ".tscn"), OK)
	var loaded: VoxelWorld = load(output + ".tscn").instantiate()
	add_child(loaded)
	check(loaded.source != world.source)
	check_equal(fingerprint(loaded), fingerprint(world))


func test_a_slot_keeps_its_settings():
	var world := world_of(_cavern(), 9)
	world.source.noise.domain_warp_enabled = true
	world.source.ores = [VoxelOre.new()]
	var change := func():
		world.source.noise.frequency = 0.03
		world.source.curve = null
		world.source.mode = VoxelNoiseSource.MODE_HEIGHTS
		world.source.biome.surface_block = &"snow"
	await check_slot_keeps_its_terrain(world, change)


func test_a_slot_keeps_its_terrain_under_another_kind_of_source():
	var world := world_of(_dressed())
	world.open_slot("slot")
	world.set_block(Vector3i(0, 90, 0), 1)
	var before := fingerprint(world)
	world.close_slot()
	world.source = VoxelHeightmap.new()
	var mismatches := record(world.source_mismatch)
	check_equal([world.open_slot("slot"), mismatches.size()], [OK, 1])
	check_message("source")
	check_equal(fingerprint(world), before)


func _dressed() -> VoxelNoiseSource:
	var source := hills()
	source.noise.fractal_octaves = 2
	source.biome = VoxelBiome.new()
	source.biome.name = &"moor"
	source.biome.surface_block = &"moss"
	source.biome.soil_block = &"mud"
	source.biome.plants = {&"poppy": 0.2}
	source.biome.structures = [pillars(VoxelStructure.PLACEMENT_SCATTERED, 2.0)]
	return source


## Rock up to the top of the bounds, but for a hall around y = 0.
func _cavern() -> VoxelNoiseSource:
	var source := _dressed()
	source.mode = VoxelNoiseSource.MODE_DENSITY
	source.min_height = -64
	source.max_height = 192
	source.curve = curve_through([Vector2(0.17, 1), Vector2(0.25, 0), Vector2(0.33, 1)])
	return source


func _check_spawn(world: VoxelWorld) -> Vector3i:
	var spawn := world.find_spawn()
	var body := AABB(spawn + Vector3(-0.3, 0.01, -0.3), Vector3(0.6, 1.8, 0.6))
	check_near(world.move_box(body, Vector3.DOWN).travel.y, 0.0, 0.02)
	var cell := world.local_to_map(spawn)
	check(name_at(world, cell) != &"water" and spawn.length() < 400, str(spawn))
	check(name_at(world, cell + Vector3i.UP) in [&"air", &"glow_vine"], str(spawn))
	return cell
