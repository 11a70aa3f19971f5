class_name AutoplayDiary
## All that a world should still have on the second day, as text to compare.

## The blocks that it records. The first day's camp is within them.
const AREA := AABB(Vector3(-96, -48, -96), Vector3(192, 96, 192))


static func write(game: Game) -> String:
	var survey := AutoplaySurvey.new(game.world, AREA)
	var chests := {}
	for cell: Vector3i in survey.find(&"chest"):
		chests[cell] = game.storage.contents_of(cell).to_save()

	var near := game.population.entities.filter(
		func(entity: Entity) -> bool:
			return entity.is_saved() and entity.position.distance_to(game.player.position) < 80.0
	)
	var entities := near.map(func(entity: Entity) -> String: return str(entity.to_save()))
	entities.sort()
	var facts := [
		game.player.to_save(), game.outdoors.day.hours, game.atlas.shared, survey.digest(), chests
	]
	return "\n".join(facts + entities)
