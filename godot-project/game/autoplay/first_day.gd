extends AutoplaySkills
## From a new world to nightfall in a village. It leaves a diary for `second_day.gd`.

const WORLD_NAME := "[b]Çayır / 1"

var _camp: Vector3i


func _play() -> void:
	await _create_a_world()
	await _make_a_pickaxe()
	await _mine_stone()
	await _build_and_fill_a_chest()
	await _trade()
	await _see_night_fall()
	await tap(&"pause")
	var diary := FileAccess.open(main.folder.path_join("diary.txt"), FileAccess.WRITE)
	diary.store_string(AutoplayDiary.write(game))
	await click(control("Leave"))
	await until("the title is back", func() -> bool: return main.scene is Title)


func _create_a_world() -> void:
	await click(control("NewWorld"))
	await click(control("WorldName"))
	await type(WORLD_NAME)
	await click(control("Seed"))
	await type("0")
	await enter_world("Create")
	await wait_for_loading()
	await expect(game.world.get_open_slot() == WORLD_NAME, "the world has the name that was typed")
	await take_picture("1-spawn")


func _make_a_pickaxe() -> void:
	for _tree: int in 8:
		if count(&"log") < 8:
			await fell_a_tree()
	await _make_camp()
	await tap(&"inventory")
	for _log: int in 6:
		await take_offer(&"planks", &"log")
	await take_offer(&"stick", &"planks")
	await take_offer(&"workbench", &"planks")
	await tap(&"inventory")
	await place(&"workbench", _camp + Vector3i(-2, -1, -2))
	await tap(&"use")
	await take_offer(&"wooden_pickaxe", &"planks")
	await take_offer(&"chest", &"planks")
	await take_picture("2-crafting")
	await tap(&"pause")


func _make_camp() -> void:
	var found: Variant = AutoplayCamp.new(game).find()
	await expect(found != null, "there is a place for a camp")
	_camp = found
	await walk_to(game.outdoors.foot_of(_camp))
	await expect(feet() == _camp, "the camp is reached")
	# Plants would be in the way of the crosshair.
	for cell: Vector3i in AutoplayCamp.yard_of(_camp):
		await mine(cell)


## Down a staircase, so that there is a way back.
func _mine_stone() -> void:
	await take_in_hand(&"wooden_pickaxe")
	for depth: int in range(1, AutoplayCamp.STAIRS + 1):
		if count(&"cobblestone") >= 12:
			break
		var stair := AutoplayCamp.stair_of(_camp, depth)
		for height: int in [2, 1, 0]:
			await mine(stair + Vector3i.UP * height)
		await walk_to(game.outdoors.foot_of(stair))
	await expect(count(&"cobblestone") >= 12, "stone is mined")
	await take_picture("3-mining")
	await walk_to(game.outdoors.foot_of(_camp))


func _build_and_fill_a_chest() -> void:
	for x: int in [0, 1, 2]:
		await place(&"cobblestone", _camp + Vector3i(x, -1, -3))
		await place(&"planks", _camp + Vector3i(x, 0, -3))
	await place(&"chest", _camp + Vector3i(-1, -1, -3))
	await frames(30)
	await take_picture("4-building")
	await tap(&"use")
	var dirt := count(&"dirt")
	await click(slot_button(slot_of(&"dirt")))
	await take_picture("5-chest")
	await tap(&"pause")
	var contents := game.furniture.contents_of(_camp + Vector3i(-1, 0, -3))
	await expect(
		dirt > 0 and contents.count_in(0) == dirt and count(&"dirt") == 0, "the chest is filled"
	)


func _trade() -> void:
	await walk_to(game.get_node(^"Hud/InPlay/Compass").village)
	var traders := game.population.entities.filter(
		func(entity: Entity) -> bool: return entity is Trader
	)
	traders.sort_custom(func(a: Trader, b: Trader) -> bool: return _distance(a) < _distance(b))
	await expect(not traders.is_empty(), "the village has a trader")
	var trader: Trader = traders[0]
	await walk_to(trader.position)
	# From one side after another, since a wall or a villager may be in the way, or the trader may
	# step aside just as the key is pressed.
	for attempt: int in 20:
		if screen() is TradeScreen:
			break
		var side := trader.position.direction_to(game.player.position)
		await walk_to(trader.position + side.rotated(Vector3.UP, attempt) * 2.0)
		await frames(60)
		await turn_to(trader.position + Vector3.UP * 1.5)
		await frames(2)
		if game.player.hand.creature == trader:
			await take_picture("6-trader")
			await tap(&"use")
	await expect(screen() is TradeScreen, "the trader trades")
	await take_offer(&"coin", &"cobblestone")
	await take_offer(&"torch", &"coin")
	await take_picture("7-trading")
	await tap(&"pause")


func _see_night_fall() -> void:
	var well: Vector3 = game.get_node(^"Hud/InPlay/Compass").village
	await walk_to(well + Vector3(-9.0, 0.0, 0.0))
	await take_in_hand(&"torch")
	await turn_to(well + Vector3(40.0, 12.0, 8.0))
	var day := game.outdoors.day
	await until("night falls", day.is_night, 60 * 60 * roundi(day.day_length))
	await until("it is dark", func() -> bool: return day.hour() > 22.0, 60 * 60 * 2)
	await take_picture("8-night")
	for entity: Entity in game.population.entities:
		# One that the player stands beside waits to be spoken to.
		if entity is Villager and entity.visible and _distance(entity) > Villager.GREETING_DISTANCE:
			var is_home: bool = entity.position.distance_to(entity.places.home) < 5.0
			await expect(is_home, "%s is at home" % entity.to_save())


func _distance(entity: Entity) -> float:
	return entity.position.distance_to(game.player.position)
