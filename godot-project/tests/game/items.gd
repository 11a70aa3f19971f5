extends "../support/game_case.gd"

const CATALOG := preload("res://godot-project/game/catalog.tres")


func test_no_move_between_inventories_makes_or_loses_an_item():
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var kinds := [CATALOG.items[0], CATALOG.items[2], CATALOG.items[55]]
	var bags := [Inventory.new(6), Inventory.new(4), Inventory.new(1)]
	var totals := [0, 0, 0]
	for _step in 3000:
		var own: Inventory = bags[random.randi() % 2]
		var slot := random.randi() % own.size()
		var kind := random.randi() % 3
		var count := random.randi_range(1, 90)
		match random.randi() % 4:
			0:
				totals[kind] += count - own.add(kinds[kind], count)
			1:
				own.press(slot, bags[2], count % 2)
			2:
				own.give(slot, bags[1 - bags.find(own)], [], count)
			3:
				var cost: Dictionary[Item, int] = {kinds[kind - 1]: count}
				if own.exchange(cost, kinds[kind], 2):
					totals[kind - 1] -= count
					totals[kind] += 2
		check_equal(
			kinds.map(
				func(item): return bags.reduce(func(sum, bag): return sum + bag.count_of(item), 0)
			),
			totals
		)
		check(not own.item_in(slot) or own.count_in(slot) <= own.item_in(slot).stack_size)


func test_every_recipe_can_be_reached_from_what_the_land_gives():
	await play()
	var land := [
		&"log",
		&"birch_log",
		&"stone",
		&"dirt",
		&"sand",
		&"gravel",
		&"coal_ore",
		&"iron_ore",
		&"gold_ore"
	]
	var owned := [null, game.farm.wheat] + CATALOG.find_species(&"sheep").loot.keys()
	for _round in 12:
		for block in land:
			if owned.any(CATALOG.substance_of(block).yields_to):
				owned.append(CATALOG.drop_of(block))
		for recipe in CATALOG.recipes:
			if recipe.ingredients.keys().all(owned.has) and recipe.station in owned:
				owned.append(recipe.result)
	check(CATALOG.recipes.size() >= 20)
	var only_sold := CATALOG.find_species(&"trader").trades.filter(
		func(own): return own.result not in owned
	)
	check(only_sold.filter(func(own): return own.result.id != &"coin").size() >= 7)
	for recipe in CATALOG.recipes:
		check(recipe.result in owned, recipe.resource_path)


func test_the_catalog_lists_every_resource_and_knows_every_block():
	await play()
	var listed := (
		(CATALOG.items as Array)
		+ CATALOG.recipes
		+ CATALOG.substances
		+ CATALOG.species
		+ CATALOG.goals
	)
	for folder in [
		"items/kinds", "items/recipes", "items/substances", "creatures/species", "quest/goals"
	]:
		for file in DirAccess.get_files_at("res://godot-project/game/" + folder):
			check(load("res://godot-project/game/%s/%s" % [folder, file]) in listed, file)
	for block in game.world.blocks.blocks:
		check(block.liquid or block.name in CATALOG.substance_of(block.name).blocks, block.name)


func test_a_recipe_needs_its_station_nearby():
	await play()
	give(&"planks", 8)
	for has_workbench in [false, true]:
		build(&"workbench", Vector3i(3 if has_workbench else 9, 0, 0))
		await hands.tap(&"inventory")
		for button in hands.control("Offers").get_children():
			if button.get_meta(&"offer").result.id == &"chest":
				await hands.click(button)
		await hands.tap(&"inventory")
		check_equal(hands.count(&"chest"), int(has_workbench))


func test_stacks_are_dragged_split_sent_across_and_thrown_with_the_mouse():
	await play()
	var inventory := game.player.inventory
	give(&"dirt", 9)
	await hands.tap(&"inventory")
	await hands.drag(hands.slot_button(0), hands.slot_button(20))
	check_equal(inventory.to_save(), {20: [&"dirt", 9]})
	await hands.click(hands.slot_button(20), MOUSE_BUTTON_RIGHT)
	await hands.click(hands.slot_button(21), MOUSE_BUTTON_RIGHT)
	await hands.click(hands.slot_button(3))
	check_equal(inventory.to_save(), {3: [&"dirt", 4], 20: [&"dirt", 4], 21: [&"dirt", 1]})
	await hands.click(hands.slot_button(20), MOUSE_BUTTON_LEFT, true)
	check_equal(inventory.to_save(), {3: [&"dirt", 8], 21: [&"dirt", 1]})
	await hands.click(hands.slot_button(21))
	await hands.click(hands.control("Heading"))
	check_equal(entities_of(Drop).size(), 0)
	for is_down in [true, false]:
		await hands._use_mouse(Vector2(5, 5), MOUSE_BUTTON_LEFT, is_down, false)
	check_equal(entities_of(Drop).map(func(drop): return drop.count), [1])

	# A stack that is still in hand is kept, whether the screen or the whole game is closed.
	await hands.click(hands.slot_button(3))
	await hands.tap(&"inventory")
	check_equal(hands.count(&"dirt"), 8)
	await hands.tap(&"inventory")
	await hands.click(hands.slot_button(0))
	await stop()
	await play()
	check_equal(hands.count(&"dirt"), 8)


func test_a_gamepad_moves_stacks_into_a_chest():
	await play()
	give(&"coal", 8)
	build(&"chest", Vector3i(0, 0, -2))
	await hands.turn_to(game.outdoors.center_of(CAMP + Vector3i(0, 0, -2)))
	await tilt_pad(JOY_AXIS_TRIGGER_LEFT, 1.0, 2)
	for button in [
		JOY_BUTTON_X, JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A, JOY_BUTTON_RIGHT_SHOULDER, JOY_BUTTON_B
	]:
		await press_pad(button)
	check_equal(game.world.get_block_data(CAMP + Vector3i(0, 0, -2)), {0: [&"coal", 4]})
	check(hands.count(&"coal") == 4 and game.player.has_control)


func test_recipes_keep_their_order_and_are_found_by_category_and_in_either_language():
	await play()
	give(&"wheat", 3)
	TranslationServer.set_locale("tr")
	await hands.tap(&"inventory")
	var shown := func():
		var rows := hands.control("Offers").get_children().filter(func(row): return row.visible)
		return rows.map(func(row): return row.get_meta(&"offer").result.id)
	check_equal(shown.call(), CATALOG.recipes.map(func(recipe): return recipe.result.id))
	for tab in [[1, [&"bread"]], [5, [&"bread", &"roast"]], [0, shown.call()]]:
		await hands.click(hands.control("Tabs").get_child(tab[0]))
		check_equal(shown.call(), tab[1])
	await choose(["Search"])
	await hands.type("DEMİR KILIÇ")
	check_equal(shown.call(), [&"iron_sword"])
	var sword := (
		hands.control("Offers").get_children().filter(func(row): return row.visible)[0] as Node
	)
	check_equal(
		sword.get_node("%Note").text, "Demir külçesi × 2, Çubuk × 1\nYakında olmalı: Tezgâh"
	)


func test_a_villages_barrel_has_goods_once_and_a_new_barrel_none():
	await play()
	build(&"barrel", Vector3i(3, 0, 0), Vector3i(1, 1, 4))
	var cells := range(4).map(func(z): return CAMP + Vector3i(3, 0, z))
	var full: Vector3i = cells.filter(func(cell): return game.storage.contents_of(cell).to_save())[0]
	game.furniture.use(game.player, full)
	for slot in 6:
		game.storage.move.rpc_id(Game.SERVER, true, slot, Storage.Move.ACROSS)
	check(game.player.inventory.to_save() and not game.storage.contents_of(full).to_save())
	await hands.tap(&"pause")
	give(&"barrel", 4)
	for x in range(-2, 2):
		await hands.place(&"barrel", CAMP + Vector3i(x, -1, -2))
		check_equal(game.storage.contents_of(CAMP + Vector3i(x, 0, -2)).to_save(), {})
