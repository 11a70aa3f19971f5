extends SceneTree
## Writes the addon's terrain presets.
##
##   godot --headless --script scripts/art/make_presets.gd

const Templates := preload("preset_templates.gd")

const FOLDER := "res://addons/voxel_world/presets/"

var _landscape := VoxelLandscape.create_default()


func _initialize() -> void:
	_save(_flat(), "flat")
	_save(_floating_islands(), "floating_islands")
	_save(_cave_world(), "cave_world")
	_save(_archipelago(), "archipelago")
	quit()


func _flat() -> VoxelNoiseSource:
	var source := _source(&"meadow", 0.005, 3)
	# A camera that was never moved stands on it.
	source.min_height = -3
	source.max_height = -3
	source.biome.plants = {
		&"buttercup": 0.025, &"cornflower": 0.025, &"poppy": 0.025, &"tall_grass": 0.07
	}
	source.biome.structures = [
		_built_in(&"great_oak", 0.02),
		_built_in(&"cherry", 0.05),
		_built_in(&"oak", 0.07),
		_built_in(&"birch", 0.05),
	]
	return source


func _floating_islands() -> VoxelNoiseSource:
	var source := _source(&"islands", 0.018, 3)
	# This peaks in the middle of each cell, and is least at its borders, which keeps islands apart.
	source.noise.noise_type = FastNoiseLite.TYPE_CELLULAR
	source.noise.cellular_return_type = FastNoiseLite.RETURN_DISTANCE2_SUB
	source.noise.fractal_gain = 0.18
	source.noise.fractal_lacunarity = 2.9
	source.mode = VoxelNoiseSource.MODE_DENSITY
	source.min_height = -60
	source.max_height = 40
	# Each tooth is a tier. It widens slowly from the islands' points, and ends sharply at their tops.
	var teeth := {-60: 0.4, -56: 0.65, -34: 0.745, -9: 0.84, -6: 0.82, -3: 0.7, -1: 0.5}
	teeth.merge({2: 0.5, 4: 0.68, 30: 0.785, 32: 0.775, 35: 0.66, 37: 0.0})
	source.curve = _profile(source, teeth)
	source.biome.soil_depth = 2
	source.biome.plants = {
		&"buttercup": 0.02, &"cornflower": 0.02, &"poppy": 0.02, &"tall_grass": 0.09
	}
	source.biome.hanging_plants = {&"glow_vine": 0.02, &"stalactite": 0.05}
	source.biome.structures = [
		_built_in(&"cherry", 0.25),
		_built_in(&"oak", 0.5),
		_built_in(&"birch", 0.25),
		_built_in(&"bush", 0.3),
	]
	source.ores = [
		_ore(&"coal_ore", 72, 2.0), _ore(&"iron_ore", 48, 2.0), _ore(&"gold_ore", -16, 1.0)
	]
	return source


func _cave_world() -> VoxelNoiseSource:
	var source := _source(&"caverns", 0.017, 3)
	# Each cell is a hall, and their walls hide the sky beyond the view.
	source.noise.noise_type = FastNoiseLite.TYPE_CELLULAR
	source.noise.fractal_gain = 0.25
	source.noise.fractal_lacunarity = 2.7
	source.mode = VoxelNoiseSource.MODE_DENSITY
	source.min_height = -64
	# The top of the default bounds, so that there is no surface.
	source.max_height = 192
	var halls := {-15: 1.0, -10: 0.81, -7: 0.745, -4: 0.73, 4: 0.74, 12: 0.81, 20: 1.0}
	source.curve = _profile(source, halls)
	source.water_block = &"water"
	source.sea_level = -9
	var biome := source.biome
	biome.surface_block = &"moss"
	biome.soil_block = &"stone"
	biome.plants = {&"fern": 0.02, &"glow_mushroom": 0.06, &"mushroom": 0.008, &"stalagmite": 0.01}
	biome.water_plants = {&"seagrass": 0.12}
	biome.floating_plants = {&"lily_pad": 0.04}
	biome.hanging_plants = {&"glow_vine": 0.04, &"stalactite": 0.06}
	var mushrooms: Array[VoxelTemplate] = [
		Templates.mushroom(4, 2, &"autumn_leaves"),
		Templates.mushroom(6, 3, &"blossom_leaves"),
		Templates.mushroom(9, 4, &"blossom_leaves"),
	]
	var crystals: Array[VoxelTemplate] = [Templates.spire(3, &"blue_lamp", &"air")]
	var spires: Array[VoxelTemplate] = [
		Templates.spire(3, &"stone", &"stalagmite"), Templates.spire(6, &"stone", &"stalagmite")
	]
	biome.structures = [
		_scattered(&"giant_mushroom", 2.2, mushrooms),
		_scattered(&"crystal", 0.3, crystals),
		_scattered(&"spire", 0.4, spires),
	]
	source.ores = [
		_ore(&"coal_ore", 64, 3.0), _ore(&"iron_ore", 32, 2.5), _ore(&"gold_ore", 0, 1.0)
	]
	return source


func _archipelago() -> VoxelNoiseSource:
	var source := _source(&"islands", 0.005, 5)
	source.noise.fractal_gain = 0.45
	source.min_height = -36
	source.max_height = 44
	# From the left: the deep, the lagoons, the beaches, and the hills behind them.
	var coast := {0.2: -36, 0.45: -23, 0.55: -17, 0.6: -14, 0.67: -7, 0.76: 9, 0.92: 44}
	var points: Array[Vector2] = []
	for along: float in coast:
		points.append(Vector2(along, inverse_lerp(-36, 44, coast[along])))
	source.curve = _curve(points)
	source.water_block = &"water"
	source.cave_amount = 0.3
	var biome := source.biome
	biome.soil_depth = 2
	biome.plants = {&"buttercup": 0.012, &"fern": 0.05, &"poppy": 0.015, &"tall_grass": 0.06}
	biome.water_plants = {&"coral": 0.035, &"seagrass": 0.08}
	biome.cave_plants = {&"glow_mushroom": 0.006, &"stalagmite": 0.025}
	biome.hanging_plants = {&"glow_vine": 0.006, &"stalactite": 0.06}
	var palms: Array[VoxelTemplate] = [
		Templates.palm(6, 1), Templates.palm(8, 2), Templates.palm(10, 3)
	]
	biome.structures = [
		_scattered(&"palm", 1.1, palms), _built_in(&"bush", 0.7), _built_in(&"kelp", 0.6)
	]
	source.ores = [_ore(&"coal_ore", 44, 3.0), _ore(&"iron_ore", -12, 2.5)]
	return source


func _source(biome: StringName, frequency: float, octaves: int) -> VoxelNoiseSource:
	var source := VoxelNoiseSource.new()
	source.noise = FastNoiseLite.new()
	source.noise.frequency = frequency
	source.noise.fractal_octaves = octaves
	source.biome = VoxelBiome.new()
	source.biome.name = biome
	source.biome.surface_block = &"grass[lush=true]"
	source.biome.peak_height = 4096
	return source


## A density's curve, from the share of rock at some heights.
func _profile(source: VoxelNoiseSource, shares: Dictionary) -> Curve:
	var points: Array[Vector2] = []
	for height: int in shares:
		points.append(
			Vector2(inverse_lerp(source.min_height, source.max_height, height), shares[height])
		)
	return _curve(points)


func _curve(points: Array[Vector2]) -> Curve:
	var curve := Curve.new()
	for point in points:
		curve.add_point(point, 0.0, 0.0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return curve


func _ore(block: StringName, max_height: int, veins_per_chunk: float) -> VoxelOre:
	var ore := VoxelOre.new()
	ore.block = block
	ore.max_height = max_height
	ore.veins_per_chunk = veins_per_chunk
	return ore


func _scattered(
	title: StringName, frequency: float, templates: Array[VoxelTemplate]
) -> VoxelStructure:
	var structure := VoxelStructure.new()
	structure.name = title
	structure.frequency = frequency
	structure.templates = templates
	return structure


## A copy of the default landscape's first structure of that name.
func _built_in(title: StringName, frequency: float) -> VoxelStructure:
	for biome: VoxelBiome in _landscape.biomes:
		for structure: VoxelStructure in biome.structures:
			if structure.name == title:
				var copy: VoxelStructure = structure.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
				copy.frequency = frequency
				return copy
	push_error("the default landscape has no structure called %s" % title)
	return null


## Godot would give the parts random ids, and each run would change the file.
func _save(source: VoxelNoiseSource, title: String) -> void:
	source.noise.resource_scene_unique_id = "noise"
	source.biome.resource_scene_unique_id = "biome"
	if source.curve:
		source.curve.resource_scene_unique_id = "curve"
	for ore: VoxelOre in source.ores:
		ore.resource_scene_unique_id = ore.block
	for structure: VoxelStructure in source.biome.structures:
		structure.resource_scene_unique_id = structure.name
		for index: int in structure.templates.size():
			var template: VoxelTemplate = structure.templates[index]
			template.resource_scene_unique_id = "%s_%d" % [structure.name, index]
			template.volume.resource_scene_unique_id = "%s_%d_blocks" % [structure.name, index]
	if ResourceSaver.save(source, FOLDER + title + ".tres") != OK:
		push_error("%s was not saved" % title)
