extends "../support/game_case.gd"


func test_an_animal_that_is_let_go_and_led_again_at_once_has_its_rope():
	await play()
	clear_a_yard()
	var sheep := spawn(&"sheep", Vector3(0, 0, -2))
	sheep.leader = game.player.peer_id
	await frames(2)
	sheep.leader = 0
	# Timers run after the nodes, in the same frame.
	await get_tree().create_timer(0.0).timeout
	sheep.leader = game.player.peer_id
	await frames(3)
	check(sheep.has_node(^"Rope") and sheep.get_node(^"Rope").visible)


func test_wheat_is_sown_on_tilled_soil_grows_by_night_and_gives_more_seeds():
	await play()
	clear_a_yard()
	for id in [&"hoe", &"seeds", &"bed"]:
		give(id)
	await use_at(&"seeds", Vector3(0, 0, -2))
	check("Seeds need soil that is tilled with a hoe." in notices() and hands.count(&"seeds") == 1)
	await use_at(&"hoe", Vector3(0, 0, -2))
	await use_at(&"seeds", Vector3(0, 0, -2))
	build(&"water", Vector3i(2, -1, -2))
	var age := game.world.get_block_property.bind(CAMP + Vector3i(0, 0, -2), &"age")
	await hands.until("it grows", func(): return age.call() > 0, 60 * 600)
	game.outdoors.day.hours = 21.0
	await use_at(&"bed", Vector3(-2, 0, 0))
	await hands.tap(&"use")
	await hands.tap(&"pause")
	await frames(200)
	check(game.outdoors.day.is_night() and game.player.has_control, "one who gets up skips nothing")
	await hands.tap(&"use")
	await frames(200)
	check_near(game.outdoors.day.hours, 30.5, 0.1)
	check(age.call() == Farm.RIPE and game.player.has_control)
	await hands.mine(CAMP + Vector3i(0, 0, -2))
	await hold_for(&"move_forward", 25)
	await frames(60)
	check_equal([&"wheat", &"seeds"].map(hands.count), [1, 2])


func test_a_bucket_moves_a_source_which_flows_and_turns_lava_to_stone():
	await play()
	clear_a_yard()
	build(&"water", Vector3i(-2, -1, 0))
	build(&"lava", Vector3i(0, -1, -4))
	give(&"bucket")
	await hands.turn_to(game.outdoors.foot_of(CAMP) + Vector3(-2, -0.2, 0))
	await hold_for(&"use", 60)
	check_equal(
		[&"bucket", &"water_bucket"].map(hands.count) + [block_at(Vector3i(-2, -1, 0))],
		[0, 1, &"air"]
	)
	await use_at(&"water_bucket", Vector3(0, 0, -3))
	await frames(120)
	check_equal([hands.count(&"bucket"), block_at(Vector3i(0, -1, -4))], [1, &"stone"])
	await use_at(&"bucket", Vector3(0, 0.1, -1.6))
	check_equal(hands.count(&"water_bucket"), 0)


func test_sheep_are_led_into_a_pen_and_stay_and_give_wool_and_young():
	await play()
	clear_a_yard(16)
	build(&"fence", Vector3i(-3, 0, -10), Vector3i(7, 1, 7))
	build(&"air", Vector3i(-2, 0, -9), Vector3i(5, 1, 5))
	build(&"gate", Vector3i(0, 0, -4))
	var gate := CAMP + Vector3i(0, 0, -4)
	game.furniture.use(game.player, gate)
	for id in [&"lead", &"shears", &"wheat", &"wheat"]:
		give(id)
	await hands.take_in_hand(&"wheat")
	var flock := [Vector3(5, 0, 3), Vector3(-5, 0, 3)].map(
		func(place): return spawn(&"sheep", place)
	)
	await frames(240)
	await hands.take_in_hand(&"lead")
	for sheep in flock:
		await hands.use_entity(sheep)
	await hands.take_in_hand(&"shears")
	await hands.walk_to(game.outdoors.foot_of(CAMP + Vector3i(0, 0, -9)))
	await frames(300)
	game.furniture.use(game.player, gate)
	for sheep in flock + flock:
		sheep.use(game.player)
	check_equal([hands.count(&"wool"), flock[0].leader], [6, 0])
	await hands.take_in_hand(&"wheat")
	for sheep in flock:
		sheep.use(game.player)
	game.player.position = game.outdoors.foot_of(CAMP + Vector3i(0, 0, 12))
	await stop()
	await play()
	await frames(60 * 90)
	var pen := AABB(CAMP + Vector3i(-3, -1, -10), Vector3(7, 3, 7))
	flock = entities_of(Livestock).filter(func(sheep): return pen.has_point(sheep.position))
	await hands.take_in_hand(&"shears")
	var offers := func(): return flock.map(func(sheep): return sheep.describe_use(game.player))
	check_equal(offers.call(), ["", "", ""])
	game.outdoors.day.hours += 24.0
	check_equal(offers.call(), ["Shear", "Shear", "Shear"])


func test_a_goat_gives_milk_and_a_hare_meat():
	await play()
	clear_a_yard()
	give(&"bucket")
	give(&"iron_sword")
	await hands.take_in_hand(&"bucket")
	spawn(&"goat", Vector3(0, 0, -2)).use(game.player)
	check_equal(game.player.held().id, &"milk")
	await hands.take_in_hand(&"iron_sword")
	game.actions.strike.rpc_id(Game.SERVER, spawn(&"hare", Vector3(0, 0, 1)).id)
	await frames(60)
	check_equal(hands.count(&"meat"), 1)


func test_a_creature_that_seldom_thinks_still_moves_in_every_frame():
	await play()
	clear_a_yard(30)
	stop_the_creatures()
	var deer := spawn(&"deer", Vector3(0, 0, -2))
	var steps := []
	for frame in 100:
		if frame % 12 == 0:
			deer.take_turn(0.2)
		var before: Vector3 = deer.glider.position
		await frames(1)
		steps.append(deer.glider.position.distance_to(before))
	steps = steps.slice(30)
	check(steps.min() > 0.02 and steps.max() < steps.min() * 3.0, str(steps))


func test_markers_are_set_followed_kept_and_removed():
	await play()
	await hands.tap(&"map")
	await choose(["PinName"])
	await hands.type("[b]m%s")
	await choose(["Nearer", "Mark", "View"])
	check_equal(game.player.markers.map(game.atlas.title_of), ["[b]m%s", "Marker"])
	await stop()
	await play()
	for button in [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN]:
		await press_pad(button)
	check_equal(game.atlas.followed, game.player.markers[0])
	await choose(["Remove"])
	check_equal(game.player.markers.map(game.atlas.title_of), ["Marker"])
