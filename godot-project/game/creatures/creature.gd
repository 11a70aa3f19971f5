class_name Creature
extends Entity
## An entity that has a figure, and walks along paths.

const MAX_DROP := 2.0
## After this long without reaching the next point, it gives the path up.
const PATIENCE_SECONDS := 2.5

var species: Species
var is_running := false
## How far it wants its head down, in radians.
var bow := 0.0

var _figure: Figure
## The points still to go, the next one last.
var _path := PackedVector3Array()
var _seconds_to_point := 0.0
## The stride and the bow that the figure shows.
var _pose := Vector2.ZERO


func _ready() -> void:
	size = species.size
	step_height = 1.05
	_figure = Figure.new(species)
	add_child(_figure)


func to_save() -> Dictionary:
	return super().merged({kind = species.id})


## What the player's use button would do, if anything.
func describe_use() -> String:
	return ""


func use() -> void:
	pass


## The player has swung at it.
func startle() -> void:
	speak()


func speak() -> void:
	game.effects.play(species.voice, position, 0.7, species.voice_pitch)


## Sets out, and gets as near as a search of `effort` cells finds a way to.
func walk_to(goal: Vector3, effort: int) -> void:
	var path := game.world.find_path(position, goal, size.y, 1.0, MAX_DROP, false, effort)
	_path = path.points.slice(1)
	_path.reverse()
	_seconds_to_point = 0.0


func stop() -> void:
	_path.clear()


func is_walking() -> bool:
	return not _path.is_empty()


func turn_toward(point: Vector3, seconds: float) -> void:
	var yaw := atan2(position.x - point.x, position.z - point.z)
	rotation.y = lerp_angle(rotation.y, yaw, minf(seconds * 8.0, 1.0))


func _act(seconds: float) -> void:
	_think(seconds)
	velocity *= Vector3.UP
	if is_walking():
		_follow_path(seconds)
	# A ledge is climbed at once, and the figure catches up.
	if _figure.position.y != 0.0:
		_figure.position.y = move_toward(_figure.position.y, 0.0, seconds * 5.0)
	var pose := _pose.move_toward(Vector2(0.7 if is_walking() else 0.0, bow), seconds * 4.0)
	if pose != _pose or is_walking():
		_pose = pose
		_figure.pose(pose.x, pose.y, is_running)


func _think(_seconds: float) -> void:
	pass


func _show_light(light: Color) -> void:
	_figure.show_light(light)


func _on_stepped_up(height: float) -> void:
	_figure.position.y -= height


func _follow_path(seconds: float) -> void:
	var way := (_path[-1] - position) * Vector3(1.0, 0.0, 1.0)
	var speed := species.run_speed if is_running else species.walk_speed
	turn_toward(_path[-1], seconds)
	velocity += (way / maxf(seconds, 0.001)).limit_length(speed)
	_seconds_to_point += seconds
	if way.length() <= speed * seconds:
		_path.resize(_path.size() - 1)
		_seconds_to_point = 0.0
	elif _seconds_to_point > PATIENCE_SECONDS:
		stop()
