extends "../support/game_case.gd"

var vitals: Vitals:
	get:
		return game.player.vitals


func test_falls_water_and_lava_hurt_only_where_there_are_stakes():
	for is_peaceful in [false, true]:
		await _play_without_lurkers(is_peaceful)
		for fall in [[3.0, 0.0], [10.0, 7.0]]:
			game.player.position.y += fall[0]
			await hands.until("it lands", func(): return game.player.position.y <= CAMP.y)
			await frames(2)
			check_equal(vitals.health, 20.0 if is_peaceful else 20.0 - fall[1])
		vitals.restore({})
		build(&"water", Vector3i(-1, -6, -1), Vector3i(3, 6, 3))
		game.player.position.y += 30.0
		await hold_for(&"descend", 60 * 12)
		check(
			vitals.health == 20.0 and (vitals.breath < 10.0) != is_peaceful, str(vitals.to_save())
		)
		await hold_for(&"descend", 60 * 8)
		check_equal(vitals.health < 16.0, not is_peaceful)
		build(&"lava", Vector3i(-1, -6, -1), Vector3i(3, 6, 3))
		await frames(60 * 4)
		check_equal(
			[vitals.is_alive(), vitals.cause],
			[true, ""] if is_peaceful else [false, "You burned in lava."]
		)
		await stop()


func test_hunger_grows_and_never_kills_and_food_heals():
	await _play_without_lurkers()
	vitals.restore({food = 0.1, health = 4.0})
	await frames(60 * 25)
	check_equal([vitals.food, vitals.health], [0.0, Survival.STARVED_HEALTH])
	give(&"roast", 9)
	for _bite in 5:
		await use_at(&"roast", Vector3(0, 9, -1))
	check_equal(hands.count(&"roast"), 6)
	await frames(60 * 20)
	check(vitals.health > 8.0 and vitals.food < 18.5, str(vitals.to_save()))


func test_a_death_leaves_a_pack_that_outlasts_a_restart_and_a_broken_bed_wakes_nobody():
	await _play_without_lurkers()
	give(&"bed")
	await use_at(&"bed", Vector3(2, 0, 0))
	check_equal(
		[2, 3].map(
			func(x): return game.world.get_block_property(CAMP + Vector3i(x, 0, 0), &"part")
		),
		[&"foot", &"head"]
	)
	await hands.tap(&"use")
	game.player.inventory.add(game.catalog.item(&"coal"), 5, [7])
	game.player.carried.add(game.catalog.item(&"coin"), 3)
	game.player.position.z += 9.0
	game.survival.hurt(game.player, 99.0, "You fell too far.")
	await frames(5)
	await stop()
	await play()
	await choose(["Revive"])
	check(game.player.position.distance_to(game.outdoors.center_of(CAMP + Vector3i(2, 0, 0))) < 1.0)
	check(vitals.health == 20.0 and not game.player.inventory.to_save() and game.player.has_control)
	await hands.use_entity(entities_of(Pack)[0])
	check_equal(game.player.inventory.to_save(), {0: [&"coin", 3], 7: [&"coal", 5]})
	check(entities_of(Pack).is_empty() and game.atlas.nearest(Atlas.PACK).is_empty())
	game.quarry.break_block(CAMP + Vector3i(3, 0, 0), false)
	check_equal(game.beds.waking_place(game.player), game.world.find_spawn())


func test_lurkers_come_only_in_the_dark_and_go_at_dawn_and_are_never_saved():
	await play("slot", false, false)
	clear_a_yard(34)
	game.haunt.wait_time = 0.2
	game.haunt.start()
	game.outdoors.day.day_length = 0.0
	await frames(200)
	check_equal(entities_of(Lurker).size(), 0)
	for index in 81:
		build(&"torch", Vector3i(index % 9 * 8 - 32, 0, index / 9 * 8 - 32))
	build(&"stone", Vector3i(-34, -9, -34), Vector3i(69, 8, 69))
	await settle(game.world)
	game.outdoors.day.hours = 47.0
	await frames(200)
	check_equal(entities_of(Lurker).size(), 0)
	clear_a_yard(34)
	await hands.until("three come", func(): return entities_of(Lurker).size() == 3)
	await hands.until("one strikes", func(): return vitals.health < 20.0)
	game.world.save_now()
	check("lurker" not in str(game.world.get_edited_chunks().map(game.world.get_chunk_data)))
	game.outdoors.day.hours = 56.0
	await frames(40)
	check_equal(entities_of(Lurker).size(), 0)


func test_a_door_keeps_a_lurker_out_and_a_sword_ends_it():
	await _play_without_lurkers()
	game.outdoors.day.hours = 22.0
	build(&"stone", Vector3i(-1, 0, -1), Vector3i(3, 3, 3))
	build(&"air", Vector3i(0, 0, -1), Vector3i(1, 2, 2))
	give(&"door")
	give(&"stone_sword")
	await hands.place(&"door", CAMP + Vector3i(0, -1, -1))
	var lurker := spawn(&"lurker", Vector3(0, 0, -5))
	await hold_for(&"move_forward", 60 * 6)
	check(vitals.health == 20.0 and lurker.position.distance_to(game.player.position) < 2.5)
	await use_at(&"stone_sword", Vector3(0, 1.5, -2))
	await hands.fight()
	check(not is_instance_valid(lurker) and vitals.health > 10.0)


func _play_without_lurkers(is_peaceful := false):
	await play("slot" if not is_peaceful else "calm", false, is_peaceful)
	game.haunt.stop()
	clear_a_yard()
