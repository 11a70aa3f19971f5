extends AutoplayErrands
## From a new world through its first night. It leaves a diary for `second_day.gd`.

const WORLD_NAME := "[b]Çayır / 1"

var _camp: Vector3i


func _play() -> void:
	await _create_a_world()
	await _make_a_pickaxe()
	await _mine_stone()
	await _build_and_fill_a_chest()
	await _trade()
	await _farm()
	await _live_through_the_night()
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
	for _tree: int in 12:
		if count(&"log") < 18:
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
	await take_offer(&"wooden_sword", &"planks")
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
	await click(slot_button(slot_of(&"dirt")), MOUSE_BUTTON_LEFT, true)
	await take_picture("5-chest")
	await tap(&"pause")
	var contents := game.storage.contents_of(_camp + Vector3i(-1, 0, -3))
	await expect(
		dirt > 0 and contents.count_in(0) == dirt and count(&"dirt") == 0, "the chest is filled"
	)
	await tap(&"inventory")
	await take_offer(&"hoe", &"cobblestone")
	await tap(&"inventory")


func _trade() -> void:
	await walk_to(game.atlas.nearest(Atlas.VILLAGE).position)
	await open_the_shop()
	await take_offer(&"coin", &"cobblestone")
	await take_offer(&"torch", &"coin")
	await take_picture("6-trading")
	await tap(&"pause")
	await buy_maps(1)


func _farm() -> void:
	await harvest(9)
	await take_picture("7-harvest")
	await tap(&"inventory")
	await take_offer(&"bread", &"wheat")
	await tap(&"inventory")
	await help_the_farmer()
	await take_picture("8-request")


func _live_through_the_night() -> void:
	var bed := await lie_down()
	await expect(not game.player.is_sleeping and game.player.markers, "a bed is claimed by day")
	await walk_to(game.outdoors.foot_of(_camp))
	await take_in_hand(&"hoe")
	await turn_to(game.outdoors.center_of(_camp + Vector3i(-2, -1, 0)) + Vector3.UP * 0.49)
	await tap(&"use")
	await place(&"seeds", _camp + Vector3i(-2, -1, 0))
	await take_in_hand(&"wooden_sword")
	var day := game.outdoors.day
	await until("night falls", day.is_night, 60 * 60 * roundi(day.day_length))
	await until(
		"a lurker comes",
		func() -> bool: return game.haunt.count_near(game.player.position, 5.0) > 0,
		9000
	)
	await fight("9-lurker")
	var ember := nearest(
		func(entity: Entity) -> bool: return entity is Drop and entity.item.id == &"ember"
	)
	await walk_to(ember.position if ember else game.player.position)
	await expect(count(&"ember") > 0, "its ember is found")

	await until("the next one kills", func() -> bool: return screen() is DeathScreen, 9000)
	await take_picture("10-death")
	await click(control("Revive"))
	await expect(
		game.player.position.distance_to(bed) < 2.0 and count(&"bread") == 0, "all is lost"
	)
	await lie_down()
	await until("morning comes", func() -> bool: return not screen() and day.day() == 2)
	await walk_to(game.atlas.nearest(Atlas.PACK).position + Vector3.RIGHT)
	await use_entity(nearest(func(entity: Entity) -> bool: return entity is Pack), "11-pack")
	await expect(count(&"bread") == 1 and count(&"old_map") == 3, "all is fetched back")
	await walk_to(game.atlas.nearest(Atlas.VILLAGE).position)
