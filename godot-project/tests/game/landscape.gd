extends "../support/game_case.gd"
## The game on the landscape that new worlds get. Nothing here depends on where things lie in it.

const LAND_BIOMES := [&"plains", &"forest", &"desert", &"highlands", &"snowy_forest", &"swamp"]


func test_the_title_circles_a_village_in_the_open_air():
	await start()
	var title: Title = main.scene
	check_equal(title.world.source.algorithm, 2)
	for degree in 360:
		title.pivot.rotation_degrees.y = degree
		var cell := title.outdoors.cell_at(title.camera.global_position)
		check(cell.y > title.world.get_surface_height(cell.x, cell.z), str(cell))


func test_a_new_world_begins_on_dry_ground_with_a_village_on_the_compass():
	await open(request_for("slot"))
	await frames(10)
	check(game.player.is_on_floor and game.player.submersion == 0.0)
	var way: Vector3 = game.atlas.nearest(Atlas.VILLAGE).position - game.player.position
	check(Vector2(way.x, way.z).length() <= 200.0, str(way))
	check(game.world.find_structure(&"buried_ruin", hands.feet()).markers.has(&"treasure"))


func test_every_biome_has_wildlife_that_stands_on_its_ground():
	await open(request_for("slot"))
	game.get_node("Settler").herds_per_column = 1.0
	for biome in LAND_BIOMES:
		await travel(_heart_of(biome))
		var is_native := func(entity):
			return (
				entity is Animal
				and game.world.get_biome(entity.position) == biome
				and biome in entity.species.biomes
			)
		check(game.population.entities.any(is_native), biome)


func test_a_villages_doors_and_gates_swing_and_its_fittings_give_the_games_items():
	await open(request_for("slot"))
	var village := game.world.find_structure(&"village", hands.feet())
	await travel(village.markers.well[0])
	var survey := AutoplaySurvey.new(game.world, village.area)
	var door: Vector3i = survey.find(&"door (built-in)")[0]
	for cell in [door, survey.find(&"gate")[0]]:
		for is_open in [true, false, true]:
			check_equal(game.world.get_block_property(cell, &"open"), is_open)
			check_equal(game.furniture.describe_use(cell), "Close" if is_open else "Open")
			game.furniture.use(game.player, cell)
	for cell in [door, survey.find(&"lantern (built-in)")[0]]:
		game.quarry.break_block(cell, true)
	var drops := game.population.entities.filter(func(entity): return entity is Drop)
	check_equal(drops.map(func(drop): return drop.item.id), [&"door", &"lantern"])


func test_villagers_keep_their_hours_in_the_first_village_of_several_seeds():
	time_limit_seconds = 600.0
	for world_seed in 3:
		await open(request_for(str(world_seed), world_seed))
		await _watch_a_day(game.world.find_structure(&"village", hands.feet()))
		await stop()


func test_vines_fall_with_the_leaves_of_a_felled_tree():
	await play()
	build(&"log", Vector3i(0, 0, -3))
	build(&"willow_leaves", Vector3i(1, 3, -3))
	build(&"vine", Vector3i(1, 1, -3), Vector3i(1, 2, 1))
	game.quarry.mine(game.player, CAMP + Vector3i(0, 0, -3))
	await frames(60)
	check_equal(
		[1, 2, 3].map(func(y): return game.world.get_block(CAMP + Vector3i(1, y, -3))), [0, 0, 0]
	)


func _watch_a_day(village: Dictionary):
	var well: Vector3 = village.markers.well[0]
	await travel(well)
	game.player.gait = Character.Gait.FLYING
	game.player.position = well + Vector3.UP * 15
	var people := game.population.entities.filter(
		func(entity): return entity is Villager and village.area.has_point(entity.places.home)
	)
	check(people.size() >= 3 and people.any(func(entity): return entity is Trader))
	game.outdoors.day.day_length = 0.0
	for sample in [[9.0, &"work"], [12.5, &"well"], [23.0, &"home"]]:
		game.outdoors.day.hours = sample[0]
		var is_there := func(person): return person.position.distance_to(person.due_place()) < 3.5
		var away := people.duplicate()
		for _second in 120:
			await frames(60 if away else 0)
			away = away.filter(func(person): return not is_there.call(person))
		var late := away.map(func(person): return person.to_save())
		check(away.is_empty(), "seed %d, %s: %s" % [game.world.world_seed, sample, late])


## A place with `biome` all around it.
func _heart_of(biome: StringName) -> Vector3:
	var steps := [Vector3.ZERO, Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]
	for turn in 4000:
		var place := Vector3.FORWARD.rotated(Vector3.UP, turn) * (200.0 + turn)
		if steps.all(func(step): return game.world.get_biome(place + step * 32.0) == biome):
			return place
	check(false, "there is no " + biome)
	return Vector3.ZERO
