extends "../support/game_case.gd"


func test_the_birds_and_crickets_change_their_volume_seldom():
	await play()
	var crickets := game.effects.crickets
	crickets.volume_linear = 1.0
	var changes := 0
	for _frame in 120:
		var before := crickets.volume_linear
		await frames(1)
		changes += int(crickets.volume_linear != before)
	check(changes > 0 and changes <= 8, "%d changes in two seconds" % changes)


func test_the_player_walks_sprints_jumps_and_climbs_stairs_but_not_walls():
	await play()
	var player := game.player
	build(&"stone", Vector3i(-3, -1, -30), Vector3i(7, 1, 34))
	build(&"air", Vector3i(-3, 0, -30), Vector3i(7, 20, 34))
	await hold_for(&"move_forward", 60)
	check_near(-player.velocity.z, player.walk_speed, 1.5)
	var walked := 0.5 - player.position.z
	hands.hold(&"sprint", true)
	await hold_for(&"move_forward", 60)
	hands.hold(&"sprint", false)
	check(0.5 - player.position.z - walked > walked * 1.5, str(player.position))
	await hold_for(&"jump", 18)
	check(player.position.y > CAMP.y + 1.1)

	game.world.set_block(CAMP + Vector3i(0, 0, -15), game.world.get_block_id(&"stone_stairs"), 2)
	build(&"stone", Vector3i(0, 0, -17), Vector3i(1, 1, 2))
	build(&"stone", Vector3i(0, 1, -18))
	await hold_for(&"move_forward", 150)
	check_near(player.position, Vector3(0.5, CAMP.y + 1, -16.7))


func test_the_player_floats_dives_and_swims_out():
	await play()
	var player := game.player
	build(&"water", Vector3i(-3, -6, -3), Vector3i(7, 6, 7))
	await frames(240)
	check(not game.outdoors.day.is_under_water and player.submersion > 0.5, str(player.position))
	await hold_for(&"descend", 60)
	check(game.outdoors.day.is_under_water)
	hands.hold(&"jump", true)
	await frames(60)
	await hold_for(&"move_forward", 120)
	hands.hold(&"jump", false)
	await frames(60)
	check(player.is_on_floor and player.position.y >= CAMP.y - 0.01, str(player.position))


func test_only_a_creative_player_flies_and_builds_for_free():
	await play()
	await hands.tap(&"fly")
	check(game.player.gait != Character.Gait.FLYING)
	game.leave()
	await frames(2)

	await play("creative", true)
	await hands.tap(&"inventory")
	var gifts := hands.control("Offers").get_children()
	check_equal(gifts.size(), game.catalog.items.size())
	await hands.click(gifts[2])
	await hands.tap(&"inventory")
	await hands.place(&"planks", CAMP + Vector3i(0, -1, -2))
	await hands.tap(&"mine")
	check(
		hands.count(&"planks") == 1 and game.outdoors.block_at(CAMP + Vector3i(0, 0, -2)) == &"air"
	)
	await hands.tap(&"fly")
	await hold_for(&"jump", 60)
	await frames(120)
	check(game.player.position.y > CAMP.y + 6)


func test_mining_takes_the_time_and_the_tool_that_the_block_needs():
	await play()
	var cell := CAMP + Vector3i(0, 1, -2)
	for tool in [&"wooden_pickaxe", &"stone_pickaxe", &"wooden_axe"]:
		give(tool)
	for sample in [
		[&"stone", &"wooden_axe", 4.5, &"cobblestone", 0],
		[&"stone", &"wooden_pickaxe", 4.5 / 4, &"cobblestone", 1],
		[&"iron_ore", &"wooden_pickaxe", 2.0, &"iron_ore", 0],
		[&"iron_ore", &"stone_pickaxe", 8.0 / 7, &"iron_ore", 1],
		[&"log", &"wooden_axe", 0.5, &"log", 1],
	]:
		build(sample[0], cell - CAMP)
		await hands.take_in_hand(sample[1])
		var began := Engine.get_process_frames()
		await hands.mine(cell)
		check_near((Engine.get_process_frames() - began) / 60.0, sample[2], 0.12)
		await frames(90)
		check_equal(hands.count(sample[3]), sample[4])


func test_no_block_is_placed_inside_the_player_or_a_creature():
	await play()
	give(&"door", 3)
	give(&"dirt", 3)
	game.player.look(0.0, -1.5)
	for item in [&"door", &"dirt"]:
		await hands.take_in_hand(item)
		await hands.tap(&"use")
	var villager := spawn(&"villager", Vector3(0.3, 0, -2))
	await hands.turn_to(villager.position + Vector3(-0.7, 0, 0))
	await hands.tap(&"use")
	check(game.player.hand.hit != null and game.world.get_stats().edited_cells == 0)
	check_equal(hands.count(&"dirt"), 3)


func test_a_door_stops_players_and_paths_until_it_is_opened_and_breaks_as_one():
	await play()
	build(&"stone", Vector3i(-1, 0, -5), Vector3i(3, 3, 4))
	build(&"air", Vector3i(0, 0, -4), Vector3i(1, 2, 3))
	give(&"door")
	await hands.place(&"door", CAMP + Vector3i(0, -1, -2))
	var inside := game.outdoors.foot_of(CAMP + Vector3i(0, 0, -4))
	await hands.turn_to(inside + Vector3.UP * 1.5)
	await hold_for(&"move_forward", 60)
	check(
		(
			game.player.position.z > -1.0
			and not game.world.find_path(game.player.position, inside).is_complete
		)
	)
	await hands.tap(&"use")
	check(game.world.find_path(game.player.position, inside).is_complete)
	await hold_for(&"move_forward", 60)
	check(game.player.position.z < -3.0, str(game.player.position))

	game.quarry.break_block(CAMP + Vector3i(0, 1, -2), true)
	await frames(90)
	check_equal([0, 1].map(func(y): return game.world.get_block(CAMP + Vector3i(0, y, -2))), [0, 0])
	check_equal(hands.count(&"door"), 1)


func test_a_broken_chest_spills_and_what_does_not_fit_stays_on_the_ground():
	await play()
	give(&"wooden_axe", 35)
	var cell := CAMP + Vector3i(0, 0, -1)
	build(&"chest", cell - CAMP)
	game.world.set_block_data(cell, {4: [&"coal", 9], 5: [&"from_an_old_version", 2]})
	game.quarry.break_block(cell, true)
	await frames(120)
	check("Your inventory is full." in notices())
	game.leave()
	await frames(2)
	await play()
	for slot in 3:
		game.player.inventory.take(slot, 1)
	await frames(400)
	check_equal([&"chest", &"coal", &"from_an_old_version"].map(hands.count), [1, 9, 2])


func test_a_tree_topples_whole_but_logs_that_are_held_or_bare_stay():
	await play()
	clear_a_yard()
	for x in [-3, 0, 3]:
		build(&"log", Vector3i(x, 0, -2), Vector3i(1, 4, 1))
	build(&"leaves", Vector3i(-1, 4, -3), Vector3i(5, 1, 3))
	build(&"planks", Vector3i(4, 2, -2))
	for x in [-3, 3, 0]:
		await hands.mine(CAMP + Vector3i(x, 0, -2))
	var falling := game.find_children("*", "VoxelObject", true, false)
	await frames(60)
	check(
		falling.size() == 1 and falling[0].global_basis.y.z < -0.2, "it falls away from the player"
	)
	await frames(60)
	check_equal(
		[-3, 0, 3].map(func(x): return block_at(Vector3i(x, 3, -2))), [&"log", &"air", &"log"]
	)
	check_equal([0, 3].map(func(x): return block_at(Vector3i(x, 4, -2))), [&"air", &"leaves"])
	var lying := entities_of(Drop).filter(func(drop): return drop.item.id == &"log")
	check_equal(lying.reduce(func(sum, drop): return sum + drop.count, hands.count(&"log")), 6)
	check(not is_instance_valid(falling[0]))


func test_sneaking_stops_at_edges_and_ladders_are_climbed():
	await play()
	clear_a_yard()
	build(&"stone", Vector3i(0, 0, -2), Vector3i(1, 5, 1))
	give(&"ladder", 5)
	for y in 5:
		await use_at(&"ladder", Vector3(0, y + 0.5, -1.5))
	game.player.look(0.0, 0.0)
	hands.hold(&"move_forward", true)
	await hands.until("the top", func(): return game.player.position.y >= CAMP.y + 4.9)
	await frames(5)
	hands.hold(&"descend", true)
	for yaw in [0.0, 0.8, -1.9]:
		game.player.look(yaw, 0.0)
		await frames(90)
		check_near(game.player.position.y, CAMP.y + 5.0)
	hands.hold(&"descend", false)
	await frames(90)
	check_near(game.player.position.y, CAMP.y)


func test_a_torch_leans_from_a_wall_and_drops_with_it_and_sand_falls():
	await play()
	build(&"stone", Vector3i(0, 0, -2), Vector3i(1, 2, 1))
	build(&"sand", Vector3i(0, 2, -2))
	give(&"torch")
	await use_at(&"torch", Vector3(0, 1.5, -1.5))
	await frames(30)
	check_equal(game.world.get_block_property(CAMP + Vector3i(0, 1, -1), &"pose"), &"sideways")
	game.quarry.break_block(CAMP + Vector3i(0, 1, -2), false)
	await frames(90)
	check_equal([hands.count(&"torch"), block_at(Vector3i(0, 1, -2))], [1, &"sand"])


func test_what_hangs_falls_with_the_roof_and_not_with_the_floor():
	await play()
	build(&"stone", Vector3i(3, 0, 0), Vector3i(1, 5, 1))
	build(&"glow_vine", Vector3i(3, 1, 0), Vector3i(1, 3, 1))
	# The height that is broken, and how many vines that leaves.
	for step in [[0, 3], [1, 2], [4, 0]]:
		game.quarry.break_block(CAMP + Vector3i(3, step[0], 0), false)
		await frames(30)
		var column := range(5).map(func(y): return game.outdoors.block_at(CAMP + Vector3i(3, y, 0)))
		check_equal(column.count(&"glow_vine"), step[1])


func test_a_bed_breaks_as_one_and_leaves_the_next_bed():
	await play()
	var foot := CAMP + Vector3i(3, 0, 0)
	var row := range(4).map(func(x): return foot + Vector3i.RIGHT * x)
	for broken in 2:
		for index in 4:
			game.world.set_block(row[index], game.world.get_block_id(&"bed"), 1)
			game.world.set_block_property(row[index], &"part", [&"foot", &"head"][index % 2])
		game.quarry.break_block(row[broken], false)
		check_equal(row.map(game.outdoors.block_at), [&"air", &"air", &"bed", &"bed"])


func test_water_takes_the_place_of_a_water_plant():
	await play()
	build(&"seagrass", Vector3i(3, 0, 0), Vector3i(2, 1, 1))
	build(&"water", Vector3i(3, 1, 0), Vector3i(2, 1, 1))
	game.quarry.break_block(CAMP + Vector3i(3, 0, 0), false)
	await frames(60)
	check_equal(game.outdoors.block_at(CAMP + Vector3i(3, 0, 0)), &"water")


func test_notices_are_bounded_and_fade():
	await play()
	for index in 50:
		game.notify(str(index))
	game.notify("49")
	check(
		notices().size() <= Notices.MAX_SHOWN and notices().count("49") == 1 and "48" in notices()
	)
	await frames(60 * 9)
	check_equal(notices(), [])
