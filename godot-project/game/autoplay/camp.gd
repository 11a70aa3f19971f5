class_name AutoplayCamp
extends RefCounted
## Finds a place for the first day's work: a level yard, with dry rock behind it to dig stairs in.

## Around the camp's own cell, in x and z.
const YARD := Rect2i(-2, -3, 5, 5)
const STAIRS := 13
const STONE_WANTED := 16

var _game: Game


func _init(game: Game) -> void:
	_game = game


## The cells on the yard's ground.
static func yard_of(camp: Vector3i) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	for x: int in range(YARD.position.x, YARD.end.x):
		for z: int in range(YARD.position.y, YARD.end.y):
			cells.append(camp + Vector3i(x, 0, z))
	return cells


## The cell that the feet are in, `depth` steps down.
static func stair_of(camp: Vector3i, depth: int) -> Vector3i:
	return camp + Vector3i(0, -depth, depth + 1)


## The cell that is nearest to the origin, or null if the diary's area has none.
func find() -> Variant:
	for ring: int in int(AutoplayDiary.AREA.end.x) - STAIRS - 2:
		for x: int in range(-ring, ring + 1):
			for z: int in range(-ring, ring + 1) if absi(x) == ring else [-ring, ring]:
				var cell := Vector3i(x, _game.world.get_surface_height(x, z), z)
				if _is_level(cell) and _can_dig_stairs(cell) and _can_be_reached(cell):
					return cell
	return null


func _is_level(camp: Vector3i) -> bool:
	for cell: Vector3i in yard_of(camp):
		var is_level := _game.world.get_surface_height(cell.x, cell.z) == camp.y
		var is_turf := _game.outdoors.block_at(cell + Vector3i.DOWN) == &"grass"
		if not is_level or not is_turf or _game.outdoors.is_water(cell):
			return false
	return AutoplayDiary.AREA.has_point(camp)


func _can_dig_stairs(camp: Vector3i) -> bool:
	var stone := 0
	for depth: int in range(1, STAIRS + 1):
		var stair := stair_of(camp, depth)
		if _game.outdoors.block_at(stair + Vector3i.DOWN) not in [&"dirt", &"stone"]:
			return false
		for height: int in 3:
			var cell := stair + Vector3i.UP * height
			for side: Vector3i in Felling.SIDES:
				if _game.outdoors.is_water(cell + side):
					return false
			stone += int(_game.outdoors.block_at(cell) == &"stone")
		if stone >= STONE_WANTED:
			return true
	return false


## Without a drop that could not be climbed again.
func _can_be_reached(camp: Vector3i) -> bool:
	var goal := _game.outdoors.foot_of(camp)
	return (
		_game.world.find_path(_game.player.position, goal, 1.8, 1.0, 1.0, true, 100_000).is_complete
	)
