class_name AutoplayDiary
## All that a world should still have on the second day, as text to compare.


static func write(game: Game) -> String:
	var blocks := game.world.copy(AABB(Vector3(-64, -32, -64), Vector3(128, 64, 128)))
	var cells := PackedInt32Array()
	var chests := {}
	for index: int in 128 * 64 * 128:
		var cell := Vector3i(index & 127, index >> 14, index >> 7 & 127)
		cells.append(blocks.get_block(cell))
		if cells[-1] == game.world.get_block_id(Furniture.CHEST):
			chests[cell] = game.furniture.contents_of(cell - Vector3i(64, 32, 64)).to_save()

	var near := game.population.entities.filter(
		func(entity: Entity) -> bool:
			return entity.position.distance_to(game.player.position) < 80.0
	)
	var entities := near.map(func(entity: Entity) -> String: return str(entity.to_save()))
	entities.sort()
	var facts := [
		game.player.to_save(), game.outdoors.day.hours, game.guide_step, hash(cells), chests
	]
	return "\n".join(facts + entities)
