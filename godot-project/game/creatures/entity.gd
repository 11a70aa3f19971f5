class_name Entity
extends Body
## Something that lives in a column of chunks: it is saved with it, and leaves and returns with it.

## Further from the player, it stands still. No preset sees less far.
const ACTIVE_DISTANCE := 72.0
const LONGEST_TURN := 0.25
const SECONDS_BETWEEN_LIGHTINGS := 0.3

## The last loaded column that it stood in.
var column: Vector2i

var _until_lighting := 0.0


## The scheduler calls this, with the time since it last did.
func take_turn(elapsed: float) -> void:
	visible = position.distance_to(game.player.position) < ACTIVE_DISTANCE
	if not visible:
		return
	var seconds := minf(elapsed, LONGEST_TURN)
	_act(seconds)
	fall(seconds)
	move(seconds)
	_until_lighting -= seconds
	if _until_lighting <= 0.0:
		_until_lighting = SECONDS_BETWEEN_LIGHTINGS
		_show_light(game.outdoors.light_at(position + Vector3.UP * size.y * 0.6))
		game.population.keep_track_of(self)


func to_save() -> Dictionary:
	return {position = position, yaw = rotation.y}


func restore(saved: Dictionary) -> void:
	position = saved.position
	rotation.y = saved.get("yaw", 0.0)


func _act(_seconds: float) -> void:
	pass


func _show_light(_light: Color) -> void:
	pass
