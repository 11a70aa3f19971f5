extends "../support/terrain_case.gd"
## Each message names the resource and the value, and the last valid terrain stays.

const Layer := preload("../support/layer_source.gd")


func test_a_missing_noise_is_named_and_the_terrain_follows_once_it_has_one():
	var world := world_of(hills())
	world.source.take_over_path("res://hills.tres")
	var before := _check_refused(
		world,
		func(): world.source.noise = null,
		["VoxelNoiseSource res://hills.tres", "noise is null"]
	)
	world.source.noise = FastNoiseLite.new()
	world.source.noise.seed = 1
	check(fingerprint(world) != before)


func test_a_new_noise_source_leaves_the_source_before_it():
	var world := world_of(VoxelLandscape.new())
	_check_refused(
		world, func(): world.source = VoxelNoiseSource.new(), ["VoxelNoiseSource", "noise is null"]
	)


func test_bad_settings_of_a_noise_source():
	var faults := [
		[{min_height = 25}, "min_height is 25", "max_height, which is 24"],
		[{max_height = 5000}, "max_height is 5000"],
		[{mode = 2}, "mode is 2"],
		[{mode = 1, sample_spacing = 3}, "sample_spacing is 3"],
		[{mode = 1, max_height = 600}, "max_height is 600"],
		[{cave_amount = NAN}, "cave_amount is NaN"],
		[{sea_level = -9999}, "sea_level is -9999"],
	]
	for fault in faults:
		var world := world_of(hills())
		_check_refused(
			world, _assign.bind(world.source, fault[0]), ["NoiseSource"] + fault.slice(1)
		)


func test_unsupported_settings_of_a_noise_until_they_are_mended():
	var faults := [
		[{fractal_octaves = 11}, "fractal_octaves is 11"],
		[{frequency = INF}, "frequency is inf"],
		[{noise_type = 9}, "noise_type is 9"],
		[{fractal_type = 4}, "fractal_type is 4"],
		[{cellular_return_type = 7}, "cellular_return_type is 7"],
		[{offset = Vector3(0, NAN, 0)}, "offset is NaN"],
		[{domain_warp_enabled = true, domain_warp_fractal_octaves = 0}, "fractal_octaves is 0"],
	]
	for fault in faults:
		var world := world_of(hills())
		var noise: FastNoiseLite = world.source.noise
		var texts := ["VoxelNoiseSource", "its noise", fault[1]]
		var before := _check_refused(world, _assign.bind(noise, fault[0]), texts)
		noise.seed = 1
		for property in fault[0]:
			noise.set(property, FastNoiseLite.new().get(property))
		check(fingerprint(world) != before, fault[1])


func test_a_curve_with_an_endless_tangent():
	var world := world_of(hills())
	var curve := curve_through([Vector2(0, 0), Vector2(1, 1)])
	world.source.curve = curve
	var texts := ["VoxelNoiseSource", "its curve", "inf"]
	_check_refused(world, curve.set_point_right_tangent.bind(0, INF), texts)


func test_a_density_has_no_sites_and_no_buried_structures():
	var placements := {
		VoxelStructure.PLACEMENT_SITE: "placement is site",
		VoxelStructure.PLACEMENT_UNDERGROUND: "placement is underground",
	}
	for placement in placements:
		var world := world_of(hills())
		world.source.biome = VoxelBiome.new()
		world.source.biome.structures = [pillars(placement, 0.5)]
		var texts := ["VoxelNoiseSource", 'structure "pillar"', placements[placement]]
		_check_refused(world, func(): world.source.mode = VoxelNoiseSource.MODE_DENSITY, texts)


func test_bad_settings_of_the_second_landscape():
	var buried := pillars(VoxelStructure.PLACEMENT_UNDERGROUND, 0.5)
	buried.min_height = -10
	var faults := [
		[func(land): land.algorithm = 3, "algorithm is 3"],
		[func(land): land.algorithm = 1, 'biome "plains"', "algorithm is 2"],
		[func(land): land.lava_level = 9000, "lava_level is 9000"],
		[func(land): land.biomes[1].cave_plants = {fern = 2.0}, 'biome "forest"', "is 2"],
		[func(land): land.biomes[0].structures = [buried], 'structure "pillar"', "-26", "-10"],
		[func(land): land.biomes[0].structures = [pillars(4, 0.5)], '"pillar"', "placement is 4"],
	]
	for fault in faults:
		var world := world_of(VoxelLandscape.create_default())
		_check_refused(world, fault[0].bind(world.source), ["VoxelLandscape"] + fault.slice(1))


func test_a_scripts_minimum_above_its_maximum():
	var world := world_of(Layer.new())
	var texts := ["layer_source.gd", "min_height is 40", "max_height, which is 10"]
	_check_refused(world, _assign.bind(world.source, {min_height = 40, max_height = 10}), texts)


func test_an_array_of_the_wrong_length_or_with_no_block_changes_no_volume():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(2, 1, 2)
	volume.set_blocks([1, 2, 3, 4])
	var faults := {
		[]: "length is 0",
		[1, 1, 1, 1, 1]: "length is 5",
		[1, 1, -1, 1]: "-1 at index 2",
		[4096, 1, 1, 1]: "4096 at index 0",
		[1, 1, 1, 1 + (16 << 16)]: "1048577 at index 3",
	}
	for blocks in faults:
		check_equal(volume.set_blocks(blocks), ERR_INVALID_PARAMETER)
		_check_logged(["VoxelVolume", faults[blocks]])
		check_equal(volume.get_blocks(), PackedInt32Array([1, 2, 3, 4]))


func test_a_script_that_sets_an_array_of_the_wrong_length_is_named_once():
	for is_thread_safe in [false, true]:
		var source := Layer.new()
		source.base = hills()
		source.thread_safe = is_thread_safe
		source.misdeed = func(volume):
			volume.set_blocks([1, 2, 3])
			return volume
		check_equal(fingerprint(world_of(source)), fingerprint(world_of(source.base)))
		var messages: Array = errors.take()
		var naming := messages.filter(func(own): return "layer_source.gd" in own)
		check(naming.size() == 1 and "length is 3" in naming[0], str(messages.slice(0, 2)))
		check(messages.size() < 20, "%d messages" % messages.size())


func _assign(resource: Resource, values: Dictionary):
	for property in values:
		resource.set(property, values[property])


## Returns the fingerprint of the terrain that stayed.
func _check_refused(world: VoxelWorld, mistake: Callable, texts: Array) -> Array:
	var twin := world_of(world.source)
	var unread := around(Vector3i(900, 0, 900), 8)
	var before := [fingerprint(world), fingerprint(twin, unread)]
	twin.free()
	mistake.call()
	check_equal([fingerprint(world), fingerprint(world, unread)], before)
	_check_logged(texts)
	return before[0]


func _check_logged(texts: Array):
	var messages: Array = errors.take()
	var is_right: bool = messages.size() == 1 and texts.all(func(text): return text in messages[0])
	check(is_right, "logged %s, expected one message with %s" % [messages, texts])
