extends AutoplaySkills
## A minute of the game, for a computer that has no display.


func _play() -> void:
	await click(control("NewWorld"))
	await click(control("Seed"))
	await type("0")
	await enter_world("Create")
	await wait_for_loading()
	await fell_a_tree()
	var logs := count(&"log")
	await tap(&"inventory")
	await take_offer(&"planks", &"log")
	await tap(&"inventory")
	await take_in_hand(&"planks")
	await turn_to(game.beacon.position + Vector3.UP * 2.0)
	await take_picture("screenshot")
	await expect(game.world.save_now() == OK, "the world is saved")
	print("Felled a tree for %d logs, made %d planks, and saved." % [logs, count(&"planks")])
	print("Creatures: %d. Counters: %s" % [game.population.entities.size(), game.world.get_stats()])
