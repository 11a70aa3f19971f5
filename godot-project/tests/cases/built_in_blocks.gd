extends "../support/farm_case.gd"

const NEWER: Array[StringName] = [
	&"fence",
	&"gate",
	&"wall",
	&"glass_pane",
	&"door",
	&"trapdoor",
	&"ladder",
	&"wheat",
	&"lava",
	&"red_lamp",
	&"green_lamp",
	&"blue_lamp",
	&"white_lamp",
	&"moss",
	&"mud",
	&"mossy_cobblestone",
	&"stone_bricks",
	&"mossy_stone_bricks",
	&"farmland",
	&"hay",
	&"bookshelf",
	&"barrel",
	&"crate",
	&"snowy_leaves",
	&"autumn_leaves",
	&"blossom_leaves",
	&"willow_leaves",
	&"cornflower",
	&"reeds",
	&"mushroom",
	&"vine",
	&"glow_mushroom",
	&"glow_vine",
	&"stalactite",
	&"stalagmite",
	&"seagrass",
	&"kelp",
	&"coral",
	&"lily_pad",
	&"table",
	&"chair",
	&"bed",
	&"rug",
	&"lantern",
	&"awning",
	&"shop_sign",
]
const LINE := AABB(Vector3(-24, GROUND, 4), Vector3(56, 1, 1))
const BEFORE := Vector3(4.5, GROUND, 1.5)
const BEYOND := Vector3(4.5, GROUND, 7.5)


func test_a_games_own_block_takes_the_name_of_a_newer_built_in_one():
	var world := world_on("slot")
	for is_first in [false, true]:
		var types := VoxelBlockSet.create_default()
		var own := NEWER.map(block)
		types.blocks = own + Array(types.blocks) if is_first else Array(types.blocks) + own
		world.blocks = types
		for type in own:
			check_equal(world.get_block_type(world.get_block_id(type.name)), type)
		put(world, CELL, &"door", {}, 9)
		check_equal(world.get_block_properties(CELL), {})
		world.close_slot()
		world.open_slot("slot")
		check_equal([name_at(world, CELL), world.get_block_state(CELL)], [&"door", 9])


func test_a_copy_of_a_built_in_block_under_its_own_name_wins_too():
	var world := flat_world(16)
	var types := VoxelBlockSet.create_default()
	var door: VoxelBlock = types.blocks[world.get_block_id(&"door") - 1].duplicate()
	types.blocks.append(door)
	world.blocks = types
	check_equal(world.get_block_type(world.get_block_id(&"door")), door)


func test_a_closed_gate_or_door_stops_walkers_and_an_open_one_lets_them_through():
	var world := flat_world(16)
	for case in [[&"fence", &"gate", 1], [&"wall", &"gate", 1], [&"bricks", &"door", 2]]:
		world.fill_box(AABB(LINE.position, Vector3(56, case[2], 1)), world.get_block_id(case[0]))
		world.set_block(CELL + Vector3i.UP, VoxelWorld.AIR)
		for state in [0, 2]:
			for open in [false, true]:
				put(world, CELL, case[1], {open = open}, state)
				await settle(world)
				check_equal(
					world.find_path(BEFORE, BEYOND, 1.8, 1, 3, false, 200).is_complete, open
				)
				check_equal(
					world.move_box(walker_box(BEFORE), BEYOND - BEFORE, 1.0).is_on_wall, not open
				)
				var chest := Vector3.UP * 1.3
				check_equal((await physics_ray(BEFORE + chest, BEYOND + chest)).is_empty(), open)


func test_a_mirrored_door_opens_to_the_other_side():
	var world := flat_world(16)
	put(world, CELL, &"door", {open = true})
	world.paste(world.copy(AABB(CELL, Vector3.ONE)), CELL + Vector3i.BACK, 0, true, true)
	check_equal([top_at(world, 4.9, 4.5), top_at(world, 4.1, 4.5)], [2.0, 0.0])
	check_equal([top_at(world, 4.9, 5.5), top_at(world, 4.1, 5.5)], [0.0, 2.0])


func test_a_ladder_leads_through_a_trapdoor_only_while_it_is_open():
	var world := flat_world(16)
	world.fill_box(AABB(Vector3(3, GROUND - 7, 3), Vector3(2, 2, 2)), VoxelWorld.AIR)
	world.fill_box(AABB(CELL + Vector3i.DOWN * 7, Vector3(1, 6, 1)), world.get_block_id(&"ladder"))
	var cellar := Vector3(3.5, GROUND - 7, 3.5)
	for open in [false, true]:
		put(world, CELL + Vector3i.DOWN, &"trapdoor", {open = open})
		for ends in [[cellar, BEFORE], [BEFORE, cellar]]:
			check_equal(world.find_path(ends[0], ends[1], 1.8, 1, 3, false, 200).is_complete, open)


func test_panes_close_a_window_and_lava_is_never_entered():
	var world := flat_world(16)
	world.fill_box(AABB(LINE.position, Vector3(56, 2, 1)), world.get_block_id(&"glass_pane"))
	check(not world.find_path(BEFORE, BEYOND, 1.8, 1, 3, false, 200).is_complete)
	check(world.raycast(BEFORE + Vector3(0.45, 1, 0), Vector3.BACK, 6.0) != null)
	world.revert(LINE.grow(2))
	world.fill_box(AABB(LINE.position + Vector3.DOWN, LINE.size), world.get_block_id(&"lava"))
	check(not world.find_path(BEFORE, BEYOND, 1.8, 1, 3, true, 200).is_complete)


func test_each_lamp_gives_its_colour():
	var world := flat_world(16)
	world.daylight = 0.0
	for color in ["red", "green", "blue", "white"]:
		put(world, CELL, color + "_lamp")
		await settle(world)
		var light := world.sample_light(FEET + Vector3(1, 0.5, 0))
		check(light.is_equal_approx(Color(color)), "%s is %s" % [color, light])


func test_logs_and_torches_are_placed_on_walls_and_saved_upright_by_their_old_names():
	var world := flat_world(16)
	put(world, CELL, &"stone")
	for type in [&"log", &"birch_log", &"torch"]:
		var hit := world.raycast(FEET + Vector3(3, 0.5, 0), Vector3.LEFT, 9.0)
		world.place_block(hit, world.get_block_id(type), Vector3.LEFT)
		check_equal(world.get_block_basis(hit.adjacent_cell).y.abs(), Vector3.RIGHT)
		world.set_block(hit.adjacent_cell, world.get_block_id(type))
		check_equal(world.copy(AABB(hit.adjacent_cell, Vector3.ONE)).block_names.values(), [type])
		world.set_block(hit.adjacent_cell, VoxelWorld.AIR)
