class_name Lurker
extends Creature
## Hunts players in the dark. It rears before it strikes, and the sun ends it. It is never saved.

const SIGHT := 30.0
const FADING_DISTANCE := 48.0
const STRIKING_DISTANCE := 1.6
const DAMAGE := 3.0
const SECONDS_REARING := 0.45
const SECONDS_BETWEEN_STRIKES := 1.3
## One that reaches nobody for this long gives up, and makes room for another.
const SECONDS_OF_HUNTING := 30.0
const EFFORT := 220

## One that guards a relic does not mind the sun.
var is_guardian := false

var _next_search := 0.0
var _next_strike := 1.0
var _is_rearing := false


func restore(saved: Dictionary) -> void:
	super(saved)
	is_guardian = saved.get("is_guardian", false)


func is_saved() -> bool:
	return false


func take_blow(who: Character, damage: float) -> void:
	_is_rearing = false
	super(who, damage)


func _survey() -> void:
	super()
	if not game.is_server or is_queued_for_deletion():
		return
	var sky_light := game.world.get_sky_light(game.outdoors.cell_at(position + Vector3.UP))
	var is_in_the_sun := sky_light > 10 and not game.outdoors.day.is_night() and not is_guardian
	var is_alone := not neighbour or position.distance_to(neighbour.position) > FADING_DISTANCE
	if (
		is_in_the_sun
		or is_alone
		or age > _next_strike + SECONDS_OF_HUNTING
		or not game.has_stakes()
	):
		vanish()


func _think(seconds: float) -> void:
	var distance := position.distance_to(neighbour.position) if neighbour.can_be_hurt() else INF
	bow = -0.8 if _is_rearing else 0.2
	if _is_rearing or distance < STRIKING_DISTANCE and _sees(neighbour):
		stop()
		turn_toward(neighbour.position, seconds)
		_fight(distance)
	elif age >= _next_search:
		_next_search = age + randf_range(0.5, 0.8)
		is_running = distance < SIGHT / 2.0
		if distance < SIGHT:
			walk_to(neighbour.position, EFFORT)
		if distance < SIGHT and randf() < 0.12:
			speak()


func _fight(distance: float) -> void:
	if age < _next_strike:
		return
	_next_strike = age + (SECONDS_BETWEEN_STRIKES if _is_rearing else SECONDS_REARING)
	if not _is_rearing:
		speak()
	elif distance < STRIKING_DISTANCE + 0.5 and _sees(neighbour):
		var push := position.direction_to(neighbour.position) * Vector3(7.0, 0.0, 7.0)
		game.survival.hurt(neighbour, DAMAGE, "A lurker caught you.", push + Vector3.UP * 4.0)
	_is_rearing = not _is_rearing


## So that it cannot strike through a door.
func _sees(who: Character) -> bool:
	var head := AABB(position + Vector3.UP * 1.4, Vector3.ZERO).grow(0.05)
	var way := who.position - position
	return game.world.move_box(head, way).travel.distance_to(way) < 0.01
