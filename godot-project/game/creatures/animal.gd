class_name Animal
extends Creature
## Wanders, grazes, and flees the player.

enum Mood { RESTING, GRAZING, WANDERING, FLEEING }

const WANDER_DISTANCE := 7.0
const FLIGHT_DISTANCE := 14.0
## Short searches keep a large herd within the scheduler's budget.
const EFFORT := 48

var mood := Mood.RESTING

var _until_next_mood := randf_range(0.5, 4.0)


func startle() -> void:
	super()
	_flee()


func _think(seconds: float) -> void:
	_until_next_mood -= seconds
	var is_fleeing := mood == Mood.FLEEING and (is_walking() or _until_next_mood > 0.0)
	if is_fleeing:
		return
	var player := game.player
	var shyness := species.shyness * (2.0 if player.is_sprinting else 1.0)
	if position.distance_to(player.position) < shyness and not player.is_flying:
		_flee()
	elif _until_next_mood <= 0.0 and not is_walking():
		_take_up(
			[Mood.RESTING, Mood.GRAZING, Mood.GRAZING, Mood.WANDERING, Mood.WANDERING].pick_random()
		)


func _take_up(new_mood: Mood) -> void:
	mood = new_mood
	_until_next_mood = 0.5 if mood == Mood.FLEEING else randf_range(2.0, 6.0)
	is_running = mood == Mood.FLEEING
	bow = 1.0 if mood == Mood.GRAZING else 0.0
	if mood == Mood.WANDERING:
		_head_for(Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU) * WANDER_DISTANCE)
	elif mood == Mood.RESTING and randf() < 0.15:
		speak()


func _flee() -> void:
	_take_up(Mood.FLEEING)
	var away := (position - game.player.position) * Vector3(1.0, 0.0, 1.0)
	_head_for(away.normalized().rotated(Vector3.UP, randf_range(-0.6, 0.6)) * FLIGHT_DISTANCE)


func _head_for(offset: Vector3) -> void:
	walk_to(position + offset + Vector3.UP * 2.0, EFFORT)
