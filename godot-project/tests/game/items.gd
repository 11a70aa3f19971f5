extends "../support/game_case.gd"

const CATALOG := preload("res://godot-project/game/catalog.tres")


func test_no_move_between_inventories_makes_or_loses_an_item():
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var kinds := [CATALOG.items[0], CATALOG.items[2], CATALOG.items[-1]]
	var bags := [Inventory.new(6), Inventory.new(4)]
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
				own.move(slot, random.randi() % own.size())
			2:
				own.give(slot, bags[1 - bags.find(own)], count)
			3:
				var cost: Dictionary[Item, int] = {kinds[kind - 1]: count}
				if own.exchange(cost, kinds[kind], 2):
					totals[kind - 1] -= count
					totals[kind] += 2
		check_equal(
			kinds.map(func(item): return bags[0].count_of(item) + bags[1].count_of(item)), totals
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
	var owned := [null]
	for _round in 12:
		for block in land:
			if owned.any(CATALOG.substance_of(block).yields_to):
				owned.append(CATALOG.drop_of(block))
		for recipe in CATALOG.recipes:
			if recipe.ingredients.keys().all(owned.has) and recipe.station in owned:
				owned.append(recipe.result)
	check(CATALOG.recipes.size() >= 20)
	for recipe in CATALOG.recipes:
		check(recipe.result in owned, recipe.resource_path)


func test_the_catalog_lists_every_resource_and_knows_every_block():
	await play()
	var listed := (CATALOG.items as Array) + CATALOG.recipes + CATALOG.substances + CATALOG.species
	for folder in ["items/kinds", "items/recipes", "items/substances", "creatures/species"]:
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
