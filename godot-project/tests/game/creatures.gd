extends "../support/game_case.gd"


func test_animals_wander_graze_and_flee():
	await play()
	var sheep: Animal = spawn(&"sheep", Vector3(0, 3, 14))
	var moods := {}
	var travelled := 0.0
	for _second in 120:
		var before := sheep.position
		game.player.position = sheep.position + Vector3(20, 20, 0)
		await frames(60)
		travelled += sheep.position.distance_to(before)
		moods[sheep.mood] = true
	check(
		Animal.Mood.GRAZING in moods and Animal.Mood.FLEEING not in moods and travelled > 10,
		str(moods)
	)

	sheep.position = game.outdoors.foot_of(CAMP + Vector3i.BACK)
	game.roster.teleport(game.player, game.world.find_spawn())
	await frames(150)
	check(sheep.position.distance_to(game.player.position) > 6, str(sheep.position))


func test_each_biome_has_its_own_wildlife():
	await play()
	var found := {}
	for step in 12:
		await travel(Vector3(step * 250, 0, 0))
		for entity in game.population.entities:
			if entity is Animal:
				found[entity.species.id] = true
				var area := game.world.get_chunk_area(Vector3i(entity.column.x, 0, entity.column.y))
				check(
					(
						entity.visible
						or game.world.get_biome(area.get_center()) in entity.species.biomes
					)
				)
	check(found.size() >= 3, str(found))


func test_entities_leave_and_return_with_their_chunks_and_never_double():
	await play()
	spawn(&"deer", Vector3(30, 9, 0))
	spawn(&"from_an_old_version", Vector3(3, 0, 0))
	game.population.drop(game.catalog.item(&"coal"), 5, Vector3(9, 3, 9))
	await frames(30)
	stop_the_creatures()
	var before := _saved_near_camp()
	for _trip in 2:
		await travel(Vector3(3000, 0, 0))
		check_equal(_saved_near_camp(), [])
		await travel(Vector3.ZERO)
		check_equal(_saved_near_camp(), before)
	check("from_an_old_version" in str(game.world.get_chunk_data(Vector3i.ZERO)))


func test_villagers_keep_their_hours_and_are_settled_once():
	await play()
	var well: Vector3 = game.world.find_structure(&"village", CAMP).markers.well[0]
	await travel(well)
	game.player.gait = Character.Gait.FLYING
	game.player.position = well + Vector3.UP * 15
	var people := game.population.entities.filter(func(entity): return entity is Villager)
	check(people.size() >= 3 and people.any(func(entity): return entity is Trader))
	game.outdoors.day.day_length = 0.0
	for sample in [[9.0, &"work"], [12.5, &"well"], [23.0, &"home"]]:
		game.outdoors.day.hours = sample[0]
		await frames(60 * 70)
		for person in people:
			check(
				person.position.distance_to(person.places[sample[1]]) < 6,
				"%s %s" % [sample, person.to_save()]
			)
	await travel(Vector3(-3000, 0, 0))
	await travel(well)
	check_equal(
		game.population.entities.filter(func(entity): return entity is Villager).size(),
		people.size()
	)


func test_villagers_make_way_for_the_player_and_for_each_other():
	await play()
	var here := game.player.position
	var people := [&"villager", &"villager", &"trader"].map(spawn.bind(Vector3.ZERO))
	for person in people:
		person.set(&"_until_next_errand", INF)
	await frames(60 * 10)
	for person in people:
		var distance: float = person.position.distance_to(here)
		check(distance >= Villager.ELBOW_ROOM, "%s stands in the player" % person.to_save())
		if distance < Villager.GREETING_DISTANCE:
			check_equal(game.population.creatures_in(person.box()), [person])


func test_a_traders_stock_runs_out_and_returns_the_next_day():
	await play()
	var trader: Trader = spawn(&"trader", Vector3(0, 0, -2))
	var trade := trader.species.trades[9]
	var inventory := game.player.inventory
	check(not trader.deal(trade, inventory))
	give(&"coin", 70)
	check(trader.deal(trade, inventory) and not trader.deal(trade, inventory))
	check_equal([&"coin", &"iron_pickaxe"].map(hands.count), [40, 1])
	game.outdoors.day.hours += 24.0
	check(trader.deal(trade, inventory))


func _saved_near_camp() -> Array:
	var near := game.population.entities.filter(func(entity): return entity.position.length() < 70)
	var saved := near.map(func(entity): return str(entity.to_save()))
	saved.sort()
	return saved
