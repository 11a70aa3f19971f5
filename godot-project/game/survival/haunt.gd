class_name Haunt
extends Timer
## Brings lurkers to the dark places around players.

const TOO_NEAR := "Not with a lurker so near."
const UNREST_DISTANCE := 8.0
const NEAREST := 16.0
const FURTHEST := 28.0
## Light of this level or less is dark enough.
const DARK := 3
const TRIES := 6
## A lit beacon keeps them this far away.
const BEACON_REACH := 96.0

@export var game: Game
@export var lurker: Species


func _ready() -> void:
	if game.is_server:
		timeout.connect(func() -> void: game.roster.characters.values().map(_visit))


## Nobody sleeps or travels then.
func is_near(who: Character) -> bool:
	return count_near(who.position, UNREST_DISTANCE) > 0


func count_near(point: Vector3, distance: float) -> int:
	var counts := func(entity: Entity) -> bool:
		return entity is Lurker and entity.position.distance_to(point) < distance
	return game.population.entities.filter(counts).size()


## A guardian does not mind the light.
func summon(around: Vector3, nearest: float, furthest: float, is_guardian: bool) -> void:
	for _try: int in TRIES * (8 if is_guardian else 1):
		var way := (
			Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU) * randf_range(nearest, furthest)
		)
		var column := game.outdoors.cell_at(around + way)
		for height: int in range(-2, 3) if is_guardian else range(6, -8, -1):
			var cell := column + Vector3i.UP * height
			if _has_room(cell) and (_has_a_way(cell, around) if is_guardian else _is_dark(cell)):
				var feet := game.outdoors.foot_of(cell)
				var saved := {kind = lurker.id, position = feet, is_guardian = is_guardian}
				game.population.spawn(saved, game.population.column_at(feet))
				return


func _visit(who: Character) -> void:
	var day := game.outdoors.day
	var sky_light := game.world.get_sky_light(game.outdoors.cell_at(who.eye_position()))
	var is_gloomy := day.is_dark() or sky_light >= 0 and sky_light <= DARK * 2
	var is_safe := (
		game.beacon.is_lit() and who.position.distance_to(game.beacon.position) < BEACON_REACH
	)
	# The first night is gentle.
	var most := 1 if day.hours < 24.0 + DayCycle.SUNRISE else 3
	if who.can_be_hurt() and is_gloomy and not is_safe:
		if count_near(who.position, Lurker.FADING_DISTANCE) < most:
			summon(who.position, NEAREST, FURTHEST, false)


func _has_room(cell: Vector3i) -> bool:
	var ground := cell + Vector3i.DOWN
	var is_clear := func(own: Vector3i) -> bool:
		var type := game.outdoors.type_at(own)
		return not type or not type.collision and not type.liquid
	return (
		game.outdoors.is_solid(ground)
		and game.outdoors.block_at(ground) not in LeafDecay.LEAVES
		and [cell, cell + Vector3i.UP].all(is_clear)
	)


## Or a guardian might appear on the ruin's roof, or behind its wall.
func _has_a_way(cell: Vector3i, goal: Vector3) -> bool:
	var points := (
		game.world.find_path(game.outdoors.foot_of(cell), goal, 1.8, 1.0, 2.0, false, 60).points
	)
	return points and points[-1].distance_to(goal) < 1.6


func _is_dark(cell: Vector3i) -> bool:
	var from_blocks := game.world.get_block_light(cell)
	var has_no_sun := game.outdoors.day.is_dark() or game.world.get_sky_light(cell) <= DARK
	return from_blocks >= 0 and from_blocks <= DARK and has_no_sun
