extends AutoplayErrands
## Finds the world as `first_day.gd`'s diary has it, and plays on to the ending.
##
## It fights the first ruin's guardians, and then makes the world peaceful for the long walks.


func _play() -> void:
	await enter_world("Continue")
	# In the frame that the loading screen closes, before anything moves.
	await game.world.view_ready
	var found := AutoplayDiary.write(game)
	var diary := FileAccess.get_file_as_string(main.folder.path_join("diary.txt"))
	await expect(found == diary, "the world is as it was:\n%s\n\nand not:\n%s" % [diary, found])
	await expect("trader" in found and "dirt" in found, "the diary has the trader and the chest")
	await frames(5)
	await harvest(6 + maxi(12 - count(&"log"), 0) * 3)
	await help_the_farmer()
	await buy_maps(2)
	for number: int in game.catalog.relics.size():
		await _fetch_a_relic(number)
	await expect(screen() is EndingScreen, "the story ends")
	await take_picture("16-ending")
	await click(control("Back"))
	await walk_to(game.beacon.position + Vector3(6.0, 0.0, 36.0))
	await turn_to(game.beacon.position + Vector3.UP * 16.0)
	await take_picture("17-beacon")
	var open := game.player.journal.current(game.catalog.goals)
	await expect(open == null, "every goal is reached, even %s" % (open.id if open else &""))


func _fetch_a_relic(number: int) -> void:
	await take_in_hand(&"old_map")
	await turn_to(game.player.position + Vector3(1.0, 9.0, 0.0))
	await tap(&"use")
	var ruin := game.atlas.nearest(Atlas.RUIN)
	print("%s lies %d m away." % [ruin.text, game.atlas.distance_to(ruin)])
	var cell := game.outdoors.cell_at(ruin.position)
	if number == 0:
		await tap(&"map")
		await take_picture("12-map")
		await tap(&"map")
	if ruin.text == "relic_deep":
		await _dig_down_to(cell)
	await walk_to(ruin.position)
	await take_in_hand(&"wooden_sword")
	await turn_to(ruin.position)
	await take_picture("13-" + ruin.text)
	await use_block(cell)
	await expect(count(ruin.text) == 1, "the reliquary holds " + ruin.text)
	if number == 0:
		await fight("14-guardians")
		await tap(&"pause")
		await click(control("Peaceful"))
		await tap(&"pause")
		await frames(30)
	await use_block(cell)
	await use_block(game.outdoors.cell_at(game.beacon.position + Vector3.UP * 0.5))
	await expect(game.beacon.restored.size() == number + 1, "the beacon rises")
	if number == 0:
		await tap(&"journal")
		await take_picture("15-journal")
		await tap(&"journal")


func _dig_down_to(cell: Vector3i) -> void:
	var top := Vector3i(cell.x, game.world.get_surface_height(cell.x, cell.z), cell.z)
	await walk_to(game.outdoors.foot_of(top))
	await expect(
		Vector2(feet().x, feet().z).distance_to(Vector2(cell.x, cell.z)) < 4.0, "it is below"
	)
	await take_in_hand(&"wooden_pickaxe")
	while feet().y > cell.y + 2:
		if game.outdoors.is_solid(feet() + Vector3i.DOWN):
			await mine(feet() + Vector3i.DOWN)
		await frames(10)
