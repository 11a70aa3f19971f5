extends SceneTree
## Plays the game for a moment, and keeps its save and its settings.

const Files := preload("files.gd")


class Play:
	extends "../support/game_case.gd"

	func make():
		await play("My camp")
		game.outdoors.day.hours = 65.5
		_choose_settings()
		_build()
		_fill_pockets()
		_bring_creatures()
		_go_on_the_quest()
		game.player.position = Vector3(2.5, -3.0, 1.25)
		game.player.look(0.75, -0.25)
		# No frame has passed since the world was set up, so nothing has moved.
		game.world.backup_count = 0
		game.world.close_slot()
		await stop()

	func _choose_settings():
		var settings := main.settings
		settings.language = "tr"
		settings.quality = 2
		settings.is_fullscreen = true
		settings.uses_safe_renderer = true
		settings.field_of_view = 90.0
		settings.look_speed = 1.5
		settings.inverts_look = true
		settings.volume = 0.25
		var key := InputEventKey.new()
		key.physical_keycode = KEY_J
		Bindings.bind(&"jump", key)
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_MIDDLE
		Bindings.bind(&"throw", click)
		var button := InputEventJoypadButton.new()
		button.button_index = JOY_BUTTON_PADDLE1
		Bindings.bind(&"sprint", button)
		var stick := InputEventJoypadMotion.new()
		stick.axis = JOY_AXIS_LEFT_Y
		stick.axis_value = 1.0
		Bindings.bind(&"move_forward", stick)
		settings.save()

	func _build():
		var world := game.world
		build(&"planks", Vector3i(4, -1, 4), Vector3i(7, 1, 2))
		var row := [&"chest", &"workbench", &"furnace", &"lantern", &"torch", &"door"]
		for index in row.size():
			world.set_block(
				CAMP + Vector3i(4 + index, 0, 4), world.get_block_id(row[index]), index % 4
			)
		world.set_block(CAMP + Vector3i(9, 1, 4), world.get_block_id(&"door_top"), 1)
		game.furniture.use(game.player, CAMP + Vector3i(9, 0, 4))
		world.set_block(CAMP + Vector3i(10, 0, 4), world.get_block_id(&"leaves"), LeafDecay.PLACED)
		world.set_block(CAMP + Vector3i(7, -2, 7), VoxelWorld.AIR)

		var chest := Inventory.new(Storage.SLOTS)
		chest.add(game.catalog.item(&"gold_ingot"), 5)
		chest.add(game.catalog.item(&"iron_axe"), 1, [26])
		world.set_block_data(CAMP + Vector3i(4, 0, 4), chest.to_save())

	func _fill_pockets():
		give(&"log", 12)
		give(&"wooden_pickaxe")
		give(&"coin", 40)
		game.player.inventory.give(0, game.player.inventory, [35])
		game.player.held_slot = 1

	func _bring_creatures():
		game.population.entities.duplicate().map(game.population.remove)
		var animals := [&"sheep", &"deer", &"goat", &"hare"]
		for index in animals.size():
			spawn(animals[index], Vector3(12, 0, 2 * index)).rotation.y = 0.5 * index
		var villager: Villager = spawn(&"villager", Vector3(-4, 0, 2))
		villager.places.work = Vector3(-8.5, -3, 2.5)
		villager.places.well = Vector3(-3.5, -3, 9.5)
		var trader: Trader = spawn(&"trader", Vector3(-6, 0, 6))
		trader.deal(trader.species.trades[9], game.player.inventory)
		game.population.drop(game.catalog.item(&"coal"), 7, Vector3(10.5, -3, 12.5))

	func _go_on_the_quest():
		for id in [&"old_map", &"relic_forest"]:
			give(id)
		game.beacon.reveal()
		game.beacon.offer(game.player)
		game.player.held_slot = hands.slot_of(&"old_map")
		game.ruins.read_map(game.player)
		game.atlas.add_pin.rpc_id(Game.SERVER, Vector3(40, 0, 40), "Mine")
		game.player.vitals.restore({health = 13.0, food = 7.0})
		game.player.held_slot = 1


func _initialize():
	await process_frame
	var path := Files.new_path("game")
	if path:
		var temporary := DirAccess.create_temp("released")
		var play := Play.new()
		play.output = temporary.get_current_dir()
		root.add_child(play)
		await play.run("make")
		Files.copy(play.output.path_join("saves"), path.path_join("saves"))
		DirAccess.copy_absolute(
			play.output.path_join("settings.cfg"), path.path_join("settings.cfg")
		)
		play.free()
	quit(0 if path else 1)
