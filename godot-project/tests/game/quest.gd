extends "../support/game_case.gd"


func test_seven_maps_lead_to_seven_relics_on_any_landscape():
	time_limit_seconds = 300.0
	for world_seed in [1, 2, 3, 0]:
		var request := request_for(str(world_seed), world_seed)
		request.landscape = request.landscape if world_seed else VoxelLandscape.new()
		await open(request)
		check(
			not world_seed or game.beacon.position.distance_to(game.player.position) > Beacon.ROOM
		)
		give(&"old_map", 8)
		for _map in 8:
			game.ruins.read_map(game.player)
		check_equal(hands.count(&"old_map"), 1)
		for marker in game.atlas.shared.filter(func(own): return own.kind == Atlas.RUIN):
			var cell := game.outdoors.cell_at(marker.position)
			var relic := game.catalog.item(marker.text)
			check(game.atlas.distance_to(marker) < 2500.0, "%d: %s" % [world_seed, marker])
			if relic.relic_of == Ruins.DEEP:
				check(cell.y < -20)
			elif world_seed:
				check_equal(game.world.get_biome(cell), relic.relic_of)
			game.furniture.use(game.player, cell)
			check_equal(game.player.inventory.count_of(relic), 1)
		game.beacon.offer(game.player)
		check(game.beacon.is_lit() and hands.screen() is EndingScreen)
		await stop()
	await play("0")
	check(game.beacon.beam.visible and &"beacon" in game.player.journal.done)


func test_a_relic_that_is_lost_can_be_found_again_but_counts_once():
	await open(request_for("slot"))
	give(&"old_map", 2)
	var cells := []
	for _map in 2:
		game.player.inventory.exchange({game.catalog.item(&"relic_plains"): 1}, game.farm.wheat, 0)
		game.ruins.read_map(game.player)
		cells.append(game.outdoors.cell_at(game.atlas.nearest(Atlas.RUIN).position))
		game.furniture.use(game.player, cells[-1])
		game.quarry.mine(game.player, cells[-1])
		check_equal(game.outdoors.block_at(cells[-1]), Ruins.RELIQUARY)
	check(cells[0] != cells[1])
	game.player.inventory.restore({0: [&"relic_deep", 1], 1: [&"relic_deep", 1]}, game.catalog)
	var in_the_wall := game.outdoors.cell_at(game.beacon.position) + Vector3i(1, 3, 3)
	game.world.set_block(in_the_wall, game.world.get_block_id(&"chest"))
	game.world.set_block_data(in_the_wall, {0: [&"coal", 1]})
	for _offer in 2:
		game.beacon.offer(game.player)
	check_equal(game.storage.contents_of(in_the_wall).count_in(0), 1)
	check_equal([game.beacon.restored.size(), hands.count(&"relic_deep")], [1, 1])


func test_villagers_differ_and_each_is_helped_once_a_day():
	await open(request_for("slot"))
	await travel(game.atlas.nearest(Atlas.VILLAGE).position)
	var people := entities_of(Villager).filter(func(own): return own is not Trader and own.visible)
	var callings := {}
	for person in people:
		callings[person.calling().title] = person
	check(callings.size() >= 3, str(callings.keys()))
	var speeches := record(game.chat.spoken)
	callings.Mason.use(game.player)
	check_equal(speeches, [[callings.Mason, callings.Mason.calling().plea]])
	give(&"cobblestone", 64)
	for day in 2:
		for _talk in 2:
			callings.Mason.use(game.player)
		check_equal([&"cobblestone", &"old_map"].map(hands.count), [48 - day * 16, 2 + day * 2])
		game.outdoors.day.hours += 24.0
