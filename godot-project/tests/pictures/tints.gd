extends "base/sample_case.gd"
## White ground on a level landscape, which is red in one biome and blue in the other.

var _world := VoxelWorld.new()
## On the ground: the first cell along X that is not in the first biome.
var _border := Vector3.ZERO


func _ready():
	super()
	var landscape := VoxelLandscape.new()
	landscape.biomes.assign([_biome(&"hot", 0.3), _biome(&"cold", -0.3)])
	landscape.ores.clear()
	landscape.water_amount = 0.0
	landscape.cave_amount = 0.0
	landscape.biome_size = 200.0
	var side := voxel_texture({albedo = texture_of([Color.WHITE])})
	side.tint_mask = texture_of([Color.WHITE, Color.WHITE, Color.BLACK, Color.BLACK], 2)
	var grass := new_block(&"grass", {texture = side, top_texture = texture_of([Color.WHITE])})
	grass.biome_tints = {hot = Color.RED, cold = Color.BLUE}
	_world.blocks = block_set([&"stone", &"dirt", &"sand", &"snow", &"water"])
	_world.blocks.blocks.append(grass)
	_world.source = landscape
	_world.view_distance = 48
	_world.collision_distance = 0
	add_child(_world)
	while _world.get_biome(_border) == &"hot" and _border.x < 4000.0:
		_border.x += 1.0
	_border.y = _world.get_surface_height(int(_border.x), 0) + 1


func test_tints_blend_across_a_border():
	look_down_on(_border + Vector3.UP * 8.0, 40.0)
	var picture := await take_picture(_world, "tints_near")
	var row := range(-32, 33).map(func(x): return color_at(picture, _border + Vector3(x, 0, 0.5)))
	check_equal([hue_of(row[0]), hue_of(row[32]), hue_of(row[-1])], ["r", "m", "b"])
	var steps := range(64).map(func(x): return gap_between(row[x], row[x + 1]))
	check(steps.max() < 0.2, "it jumps by %s" % steps.max())


func test_tints_reach_the_horizon():
	_world.horizon_distance = 1024
	look_down_on(_border + Vector3.UP * 20.0, 700.0)
	var picture := await take_picture(_world, "tints_far")
	var seen := {hot = "", cold = ""}
	for index in 400:
		var point := _border + Vector3(index % 20 * 60 - 570, 0, index / 20 * 34 - 323)
		var biome := _world.get_biome(point)
		var ways := [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]
		if ways.all(func(way): return _world.get_biome(point + way * 40.0) == biome):
			seen[biome] += hue_of(color_at(picture, point))
	check(seen.hot.length() > 20 and seen.hot.lstrip("r").is_empty(), seen.hot)
	check(seen.cold.length() > 20 and seen.cold.lstrip("b").is_empty(), seen.cold)


func test_a_mask_keeps_the_tint_off_part_of_a_side():
	var cell := Vector3i(0, 20, 0)
	_world.set_block(cell, _world.get_block_id(&"grass"))
	camera.size = 2.0
	camera.position = Vector3(cell) + Vector3(0.5, 0.5, 3)
	var picture := await take_picture(_world)
	var hue := func(y): return hue_of(color_at(picture, Vector3(cell) + Vector3(0.5, y, 1)))
	check_equal([0.75, 0.25].map(hue), ["r", "w"])


func test_an_item_takes_the_mean_of_the_tints():
	var place := Vector3(0, 20, 0)
	show_mesh(_world.create_block_mesh(_world.get_block_id(&"grass")), Transform3D(Basis(), place))
	camera.size = 2.0
	camera.position = place + Vector3.BACK * 3.0
	var picture := await take_picture(_world)
	var hue := func(y): return hue_of(color_at(picture, place + Vector3.UP * y))
	check_equal([0.25, -0.25].map(hue), ["m", "w"])


func _biome(biome_name: StringName, temperature: float) -> VoxelBiome:
	var biome := VoxelBiome.new()
	biome.name = biome_name
	biome.temperature = temperature
	biome.base_height = 0.0
	biome.hill_height = 0.0
	return biome
