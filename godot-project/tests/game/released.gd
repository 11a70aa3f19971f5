extends "../support/game_case.gd"
## The game opens the save and the settings that release 0.1.0 wrote.

const Files := preload("../released/files.gd")

const SLOT := "My camp"

## What each node was like as it entered the tree, before it could move.
var _arrivals := {}
var _mismatches := []


func test_released_settings_are_read():
	Files.copy(Files.FOLDER.path_join("0.1.0/game"), output)
	# `start` chooses a quality of its own.
	check_equal(Settings.new(output.path_join("settings.cfg")).quality, 2)
	await start()
	var settings := main.settings
	check_equal([settings.language, TranslationServer.get_locale()], ["tr", "tr"])
	check(settings.is_fullscreen and settings.uses_safe_renderer and settings.inverts_look)
	check_equal([settings.field_of_view, settings.look_speed, settings.volume], [90.0, 1.5, 0.25])

	var keyboard := Bindings.event_of.bind(Bindings.Device.KEYBOARD)
	var gamepad := Bindings.event_of.bind(Bindings.Device.GAMEPAD)
	check_equal(keyboard.call(&"jump").physical_keycode, KEY_J)
	# The file knows no journal, whose own key is J.
	check_equal(keyboard.call(&"journal").physical_keycode, KEY_SPACE)
	check_equal(keyboard.call(&"move_forward").physical_keycode, KEY_W)
	check_equal(keyboard.call(&"throw").button_index, MOUSE_BUTTON_MIDDLE)
	check_equal(gamepad.call(&"sprint").button_index, JOY_BUTTON_PADDLE1)
	var sticks := [&"move_forward", &"move_back"].map(gamepad)
	check_equal(sticks.map(func(stick): return stick.axis), [JOY_AXIS_LEFT_Y, JOY_AXIS_LEFT_Y])
	check_equal(sticks.map(func(stick): return stick.axis_value), [1.0, -1.0])


func test_a_released_save_keeps_the_player_and_the_time():
	await _play_released()
	check_equal(notices(), [])
	check_equal([game.world.world_seed, game.is_creative, game.is_peaceful], [0, false, true])
	check_equal(game.player.journal.current(game.catalog.goals).id, &"sword")
	check_equal(game.world.list_slots().map(func(slot): return slot.name), [SLOT])
	check_equal(_arrivals[game].summary, {day = 3, is_creative = false, is_peaceful = true})
	check_equal(_arrivals[game].hours, 65.5)
	check_equal(_arrivals[game].position, Vector3(2.5, -3.0, 1.25))

	var player := game.player
	check_near(player.position, Vector3(2.5, -3.0, 1.25), 0.1)
	check_near(player.rotation.y, 0.75)
	check_near(player.eyes.rotation.x, -0.25)
	check_equal([player.gait, player.held_slot], [Character.Gait.WALKING, 1])
	_check_stacks(
		player.inventory,
		{0: [&"iron_pickaxe", 1], 1: [&"wooden_pickaxe", 1], 2: [&"coin", 10], 35: [&"log", 12]}
	)


func test_a_released_save_keeps_its_landscape_without_a_warning():
	await _play_released()
	check_equal([game.world.source.algorithm, _mismatches], [2, []])
	var first := VoxelWorld.new()
	first.view_distance = 0
	add_child(first)
	for x in range(-900, 900, 37):
		check_equal(game.world.get_surface_height(x, 50), first.get_surface_height(x, 50))
	var village := game.world.find_structure(&"village", CAMP)
	check_equal(village, first.find_structure(&"village", CAMP))


func test_a_released_save_keeps_what_was_built():
	await _play_released()
	var built := {
		Vector3i(4, 0, 4): [&"chest", 0],
		Vector3i(5, 0, 4): [&"workbench", 1],
		Vector3i(6, 0, 4): [&"furnace", 2],
		Vector3i(7, 0, 4): [&"lantern", 3],
		Vector3i(8, 0, 4): [&"torch", 0],
		Vector3i(9, 0, 4): [&"door", 10],
		Vector3i(9, 1, 4): [&"door_top", 10],
		Vector3i(10, 0, 4): [&"leaves", 8],
		Vector3i(7, -2, 7): [&"air", 0],
	}
	for x in range(4, 11):
		built[Vector3i(x, -1, 4)] = [&"planks", 0]
		built[Vector3i(x, -1, 5)] = [&"planks", 0]
	for offset in built:
		var cell: Vector3i = CAMP + offset
		check_equal([game.outdoors.block_at(cell), game.world.get_block_state(cell)], built[offset])
		check(built[offset][0] == &"air" or game.world.get_block_type(game.world.get_block(cell)))
	check_equal(game.world.get_stats().edited_cells, built.size())
	check_equal(game.furniture.describe_use(CAMP + Vector3i(9, 0, 4)), tr("Close"))

	game.furniture.use(game.player, CAMP + Vector3i(4, 0, 4))
	_check_stacks(game.storage.shown, {0: [&"gold_ingot", 5], 26: [&"iron_axe", 1]})


func test_a_released_save_keeps_its_creatures():
	await _play_released()
	var expected := {
		&"sheep": [Vector3(12.5, -3, 0.5), 0.0],
		&"deer": [Vector3(12.5, -3, 2.5), 0.5],
		&"goat": [Vector3(12.5, -3, 4.5), 1.0],
		&"hare": [Vector3(12.5, -3, 6.5), 1.5],
		&"villager": [Vector3(-3.5, -3, 2.5), 0.0],
		&"trader": [Vector3(-5.5, -3, 6.5), 0.0],
		&"drop": [Vector3(10.5, -3, 12.5), 0.0],
	}
	var found := {}
	for entity in game.population.entities:
		var arrival: Dictionary = _arrivals[entity]
		# The other columns may be settled anew.
		if arrival.column in [Vector2i(0, 0), Vector2i(-1, 0)]:
			var kind: StringName = entity.species.id if entity is Creature else &"drop"
			check(kind not in found, "there are two of " + kind)
			check_equal([arrival.position, arrival.yaw], expected.get(kind))
			found[kind] = entity
	if not check_equal(found.size(), expected.size()):
		return

	check_equal([found.drop.item.id, found.drop.count], [&"coal", 7])
	var places := [&"home", &"work", &"well"].map(func(place): return found.villager.places[place])
	check_equal(places, [Vector3(-3.5, -3, 2.5), Vector3(-8.5, -3, 2.5), Vector3(-3.5, -3, 9.5)])
	var trader: Trader = found.trader
	var bought := trader.species.trades.filter(
		func(trade): return trader.stock_of(trade) < trade.stock
	)
	check_equal(bought.map(func(trade): return trade.result.id), [&"iron_pickaxe"])


func _play_released():
	Files.copy(Files.FOLDER.path_join("0.1.0/game/saves"), output.path_join("saves"))
	get_tree().node_added.connect(_on_node_added)
	await open(request_for(SLOT))


func _on_node_added(node: Node):
	if node is Game:
		node.world.source_mismatch.connect(_mismatches.append)
		_arrivals[node] = {
			hours = node.outdoors.day.hours,
			position = node.player.position,
			summary = node.world.get_save_summary(),
		}
	elif node is Entity:
		_arrivals[node] = {position = node.position, yaw = node.rotation.y, column = node.column}


func _check_stacks(inventory: Inventory, expected: Dictionary):
	var stacks := {}
	for slot in inventory.size():
		var item := inventory.item_in(slot)
		if item:
			# An item that the game has lost gets a stand-in with the same id.
			check(item in game.catalog.items, "the game has no " + item.id)
			stacks[slot] = [item.id, inventory.count_in(slot)]
	check_equal(stacks, expected)
