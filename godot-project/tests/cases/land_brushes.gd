extends "../support/case.gd"
## What the editor's raise, lower and smooth brushes do to the things that are on the ground.

const Kinds := preload("res://addons/voxel_world/editor/land/kinds.gd")
const Land := preload("res://addons/voxel_world/editor/land/land.gd")

## The height of the meadow's grass.
const TOP := 9

var world: VoxelWorld


func test_grass_and_its_plant_stay_on_top():
	_make_meadow()
	_fill(0, TOP + 1, 0, &"poppy")
	_move(Rect2i(0, 0, 1, 1), 3)
	check_equal(_blocks(0, 0, TOP, 6), "dirt dirt dirt grass poppy air")
	_move(Rect2i(0, 0, 1, 1), -8)
	check_equal(_blocks(0, 0, TOP - 7, 6), "stone dirt grass poppy air air")


func test_ore_under_the_top_block_is_not_multiplied():
	_make_meadow()
	_fill(0, TOP, 0, &"stone")
	_fill(0, TOP - 1, 0, &"gold_ore")
	_move(Rect2i(0, 0, 1, 1), 2)
	check_equal(_blocks(0, 0, TOP - 1, 5), "gold_ore stone stone stone air")


func test_a_tree_moves_whole_with_its_trunk_and_leaves_its_neighbour():
	_make_meadow()
	_plant_tree(0)
	_plant_tree(5)
	for step in [[4, 4], [-6, -2]]:
		_move(Rect2i(-1, -1, 3, 3), step[0])
		check_equal(_blocks(0, 0, TOP + step[1], 7), "grass log log log log leaves air")
		check_equal(_blocks(2, 2, TOP + step[1] + 3, 4), "air leaves leaves air")
		check_equal(_blocks(3, 2, TOP + 3, 4), "air leaves leaves air")


func test_blocks_that_move_keep_their_values():
	_make_meadow()
	world.blocks = VoxelBlockSet.create_default()
	for soil in [&"grass", &"dirt"]:
		var type := world.get_block_type(world.get_block_id(soil))
		type.variants = []
		type.properties = {wet = [0, 1, 2]}
	_fill(8, TOP + 1, 0, &"wheat")
	world.set_block_property(Vector3i(8, TOP + 1, 0), &"age", 7)
	world.set_block_property(Vector3i(8, TOP, 0), &"wet", 2)
	world.set_block_property(Vector3i(8, TOP - 1, 0), &"wet", 1)
	_plant_tree(0)
	world.set_block_basis(Vector3i(0, TOP + 2, 0), Basis(Vector3.BACK, PI / 2))
	var branch := world.get_block_basis(Vector3i(0, TOP + 2, 0))
	check(branch != Basis.IDENTITY)
	for step in [[3, 3], [-5, -2]]:
		_move(Rect2i(0, 0, 9, 1), step[0])
		var top: int = TOP + step[1]
		var values := [-1, 0, 1].map(
			func(y): return world.get_block_properties(Vector3i(8, top + y, 0))
		)
		check_equal(values, [{&"wet": 1}, {&"wet": 2}, {&"age": 7}])
		check_equal(world.get_block_basis(Vector3i(0, top + 2, 0)), branch)


func test_ground_that_a_biome_names_with_values_is_ground():
	world = VoxelWorld.new()
	world.view_distance = 0
	world.source = VoxelLandscape.new()
	world.source.biomes[0].surface_block = &"birch_log[pose=sideways]"
	add_child(world)
	var kinds := Kinds.new()
	kinds.learn(world)
	check(kinds.is_ground(world.get_block_id(&"birch_log")))


func test_the_newest_landscapes_blocks_have_their_kinds():
	world = VoxelWorld.new()
	world.view_distance = 0
	world.source = VoxelLandscape.create_default()
	add_child(world)
	_check_kinds(
		{
			GROUND = [&"grass", &"dirt", &"moss", &"mud", &"snow", &"sand", &"path"],
			MASONRY = [&"sandstone"],
			TRUNK = [&"log", &"mossy_cobblestone"],
			LEAVES = [&"willow_leaves", &"snowy_leaves", &"blossom_leaves", &"autumn_leaves"],
			TREE_PLANT = [&"vine"],
			WATER_PLANT = [&"kelp", &"seagrass", &"coral"],
			LIQUID = [&"water", &"lava"],
			BUILT = [&"planks", &"stone_bricks", &"glass", &"barrel"],
		}
	)


func test_a_noise_sources_ground_and_trees_have_their_kinds():
	var source := VoxelNoiseSource.new()
	source.noise = FastNoiseLite.new()
	source.rock_block = &"bricks"
	world = VoxelWorld.new()
	world.view_distance = 0
	world.source = source
	add_child(world)
	_check_kinds({GROUND = [&"bricks", &"grass"], BUILT = [&"hay", &"planks"]})
	var template := VoxelTemplate.new()
	template.volume = VoxelVolume.new()
	template.volume.size = Vector3i.ONE
	template.volume.block_names = {1: &"planks"}
	source.biome = VoxelBiome.new()
	source.biome.surface_block = &"hay"
	source.biome.structures.append(VoxelStructure.new())
	source.biome.structures[0].templates.append(template)
	_check_kinds({GROUND = [&"bricks", &"hay"], TRUNK = [&"planks"]})


func test_a_wide_tree_moves_whole_with_its_foot_and_its_vines_past_a_stump():
	_make_meadow()
	_fill(-7, TOP + 8, -1, &"willow_leaves", Vector3i(15, 2, 3))
	_fill(0, TOP + 1, 0, &"log", Vector3i(1, 8, 1))
	_fill(1, TOP + 1, 0, &"log", Vector3i(1, 3, 1))
	_fill(7, TOP + 6, 0, &"vine", Vector3i(1, 2, 1))
	_fill(5, TOP + 1, 0, &"log")
	_move(Rect2i(-1, -1, 3, 3), 2)
	check_equal(_blocks(7, 0, TOP + 7, 5), "air vine vine willow_leaves willow_leaves")
	check_equal(_blocks(-7, 0, TOP + 9, 4), "air willow_leaves willow_leaves air")
	check_equal(_blocks(1, 0, TOP + 2, 5), "grass log log log air")
	check_equal(_blocks(5, 0, TOP, 3), "grass log air")
	check_equal(_blocks(6, 0, TOP + 9, 4), "air willow_leaves willow_leaves air")


func test_a_bush_rides_on_the_ground():
	_make_meadow()
	_fill(0, TOP + 1, 0, &"leaves", Vector3i(2, 2, 1))
	for step in [[3, 3], [-5, -2]]:
		_move(Rect2i(0, 0, 2, 1), step[0])
		for x in 2:
			check_equal(_blocks(x, 0, TOP + step[1], 5), "grass leaves leaves air air")


func test_water_plants_ride_on_the_bed_and_stay_under_water():
	_make_meadow()
	_fill(0, TOP - 4, 0, &"sand")
	_fill(0, TOP - 3, 0, &"water", Vector3i(1, 4, 1))
	_fill(0, TOP - 3, 0, &"kelp", Vector3i(1, 2, 1))
	_fill(0, TOP + 1, 0, &"lily_pad")
	_move(Rect2i(0, 0, 1, 1), -1)
	check_equal(_blocks(0, 0, TOP - 5, 7), "sand kelp kelp water water water lily_pad")
	_move(Rect2i(0, 0, 1, 1), 3)
	check_equal(_blocks(0, 0, TOP - 2, 4), "sand kelp water lily_pad")
	_move(Rect2i(0, 0, 1, 1), 2)
	check_equal(_blocks(0, 0, TOP, 3), "sand air air")


func test_a_chimney_beside_a_tree_stays_on_its_roof():
	_make_meadow()
	_plant_tree(0)
	_fill(3, TOP + 3, 0, &"roof_slab")
	_fill(3, TOP + 4, 0, &"cobblestone")
	_move(Rect2i(0, 0, 1, 1), 2)
	check_equal(_blocks(3, 0, TOP + 3, 4), "roof_slab cobblestone air air")


func test_ground_under_leaves_moves_without_them():
	_make_meadow()
	_plant_tree(0)
	_move(Rect2i(2, 0, 1, 1), 2)
	check_equal(_blocks(2, 0, TOP + 1, 6), "dirt grass air leaves leaves air")


func test_water_runs_into_a_lowered_shore_but_not_into_a_pit_apart():
	_make_meadow()
	_fill(0, TOP - 1, 0, &"water", Vector3i(1, 2, 1))
	_fill(2, TOP + 1, 0, &"fern")
	_move(Rect2i(0, 0, 4, 1), -2, Vector3i(3, TOP, 0))
	check_equal(_blocks(0, 0, TOP - 4, 6), "dirt water water water water air")
	for x in [1, 2, 3]:
		check_equal(_blocks(x, 0, TOP - 2, 4), "dirt water water air")
	_move(Rect2i(6, 0, 1, 1), -2)
	check_equal(_blocks(6, 0, TOP - 2, 3), "grass air air")


func test_a_raised_sea_bed_becomes_an_island():
	_make_meadow()
	_fill(0, TOP - 2, 0, &"sand", Vector3i(2, 1, 1))
	_fill(0, TOP - 1, 0, &"water", Vector3i(2, 2, 1))
	_move(Rect2i(0, 0, 1, 1), 3, Vector3i(0, TOP - 2, 0))
	check_equal(_blocks(0, 0, TOP, 3), "dirt sand air")
	check_equal(_blocks(1, 0, TOP - 1, 3), "water water air")


func test_buildings_are_left_alone_unless_the_stroke_begins_on_them():
	_make_meadow()
	_fill(1, TOP + 1, 0, &"bricks")
	_fill(2, TOP + 4, 0, &"roof_slab")
	_move(Rect2i(0, 0, 3, 1), 1)
	check_equal(_blocks(0, 0, TOP, 3), "dirt grass air")
	check_equal(_blocks(1, 0, TOP, 3), "grass bricks air")
	check_equal(_blocks(2, 0, TOP, 5), "grass air air air roof_slab")
	_move(Rect2i(1, 0, 1, 1), 1)
	check_equal(_blocks(1, 0, TOP + 2, 2), "bricks air")


func test_sandstone_is_soil_under_sand_and_a_building_at_the_surface():
	_make_meadow()
	_fill(0, TOP - 3, 0, &"sandstone", Vector3i(2, 5, 1))
	_fill(0, TOP + 1, 0, &"sand")
	_move(Rect2i(0, 0, 2, 1), -2)
	check_equal(_blocks(0, 0, TOP - 2, 3), "sandstone sand air")
	check_equal(_blocks(1, 0, TOP + 1, 2), "sandstone air")


func test_a_caves_floor_rises_to_its_ceiling_and_its_roof_can_be_broken():
	_make_meadow()
	_fill(0, 2, 0, &"air", Vector3i(2, 2, 1))
	_move(Rect2i(0, 0, 3, 1), 1, Vector3i(0, 1, 0))
	check_equal(_blocks(1, 0, 2, 3), "stone air stone")
	_move(Rect2i(0, 0, 1, 1), 5, Vector3i(0, 2, 0))
	check_equal(_blocks(0, 0, 3, 1), "stone")
	for x in 3:
		check_equal(_blocks(x, 0, TOP, 2), "grass air")
	_move(Rect2i(1, 0, 1, 1), -8)
	check_equal(_blocks(1, 0, 2, 4), "stone air air air")


func test_ground_that_is_cut_away_stays_and_a_cave_that_the_cut_opens_moves():
	_make_meadow()
	_fill(0, 2, 0, &"air", Vector3i(1, 4, 1))
	world.slice_height = 5
	_move(Rect2i(1, 0, 1, 1), 1, Vector3i(1, 4, 0))
	check_equal(_blocks(1, 0, TOP, 2), "grass air")
	_move(Rect2i(0, 0, 1, 1), 1, Vector3i(0, 1, 0))
	check_equal(_blocks(0, 0, 2, 2), "stone air")


func test_the_ground_stops_at_the_bounds():
	_make_meadow()
	_move(Rect2i(14, 0, 4, 1), 200)
	check_equal(_blocks(15, 0, 94, 2), "dirt grass")
	_move(Rect2i(0, 0, 1, 1), -200)
	check_equal(_blocks(0, 0, 0, 2), "grass air")


func _check_kinds(expected: Dictionary):
	var kinds := Kinds.new()
	kinds.learn(world)
	for kind in expected:
		for block in expected[kind]:
			var found: String = Kinds.VoxelKind.find_key(kinds.of(world.get_block_id(block)))
			check_equal([block, found], [block, String(kind)])


func _make_meadow():
	world = new_flat_world(0)
	world.source.height_range = TOP - 3
	world.bounds_min = Vector3i(-16, 0, -16)
	world.bounds_max = Vector3i(16, 96, 16)
	add_child(world)
	_fill(-16, TOP - 3, -16, &"dirt", Vector3i(32, 3, 32))
	_fill(-16, TOP, -16, &"grass", Vector3i(32, 1, 32))


func _plant_tree(x: int):
	_fill(x - 2, TOP + 4, -2, &"leaves", Vector3i(5, 2, 5))
	_fill(x, TOP + 1, 0, &"log", Vector3i(1, 4, 1))


func _fill(x: int, y: int, z: int, block: StringName, size := Vector3i.ONE):
	world.fill_box(AABB(Vector3(x, y, z), size), world.get_block_id(block))


## One stroke, which begins on the highest block at the patch's corner unless `start` is given.
func _move(patch: Rect2i, rise: int, start := Vector3i.MAX):
	var kinds := Kinds.new()
	kinds.learn(world)
	if start == Vector3i.MAX:
		start = Vector3i(patch.position.x, world.bounds_max.y - 1, patch.position.y)
		while not kinds.is_firm(world.get_block(start)):
			start.y -= 1
	var land := Land.new(world, kinds, start)
	var columns: Array[Land.VoxelColumn] = []
	for x in range(patch.position.x, patch.end.x):
		for z in range(patch.position.y, patch.end.y):
			var column := land.column_at(Vector2i(x, z))
			column.wanted_top += rise
			columns.append(column)
	land.settle(columns)


## The names of `count` blocks, from the height `y` up.
func _blocks(x: int, z: int, y: int, count: int) -> String:
	var name_at := func(height):
		return world.get_block_name(world.get_block(Vector3i(x, height, z)))
	return " ".join(range(y, y + count).map(name_at))
