class_name Creature
extends Entity
## An entity that has a figure, walks along paths, and can be struck.

const MAX_DROP := 2.0
## After this long without reaching the next point, it gives the path up.
const PATIENCE_SECONDS := 2.5
const REELING_SECONDS := 0.3
const THUD := preload("../sounds/thud.wav")

var species: Species
var wounds := 0.0:
	set(value):
		if value > wounds and _figure:
			_figure.flash()
		wounds = value
var is_running := false
## How far it wants its head down, in radians.
var bow := 0.0

var _figure: Figure
## The points still to go, the next one last.
var _path := PackedVector3Array()
var _seconds_to_point := 0.0
var _reeling_until := 0.0
## The stride, the bow and the pace that the figure shows.
var _pose := Vector3.ZERO


func _ready() -> void:
	super()
	size = species.size
	step_height = 1.05
	_dress()


func to_save() -> Dictionary:
	return super().merged({kind = species.id, wounds = wounds})


func restore(saved: Dictionary) -> void:
	super(saved)
	wounds = saved.get("wounds", 0.0)


func to_view() -> Array:
	return super() + [_pose, wounds]


func show_view(view: Array, gap: float) -> void:
	super(view, gap)
	_figure.pose(view[2])
	wounds = view[3]


func take_blow(who: Character, damage: float) -> void:
	if age < _reeling_until:
		return
	speak()
	if species.health == 0.0:
		return
	game.effects.play_for_all(THUD, position)
	wounds += damage
	_reeling_until = age + REELING_SECONDS
	velocity = (who.position.direction_to(position) * Vector3(5.0, 0.0, 5.0)) + Vector3.UP * 4.5
	if wounds >= species.health:
		for item: Item in species.loot:
			game.population.drop(item, species.loot[item], box().get_center())
		vanish()


func vanish() -> void:
	game.effects.chip.rpc(species.dust, box().get_center(), 30, size.y * 0.7)
	game.population.remove(self)


func speak() -> void:
	game.effects.play_for_all(species.voice, position, 0.7, species.voice_pitch)


## Sets out, and gets as near as a search of `effort` cells finds a way to.
func walk_to(goal: Vector3, effort: int) -> void:
	var path := game.world.find_path(position, goal, size.y, 1.0, MAX_DROP, false, effort, false)
	_path = path.points.slice(1)
	_path.reverse()
	_seconds_to_point = 0.0


func stop() -> void:
	_path.clear()


func is_walking() -> bool:
	return not _path.is_empty()


func turn_toward(point: Vector3, seconds: float) -> void:
	var yaw := atan2(position.x - point.x, position.z - point.z)
	rotation.y = wrapf(rotate_toward(rotation.y, yaw, seconds * 7.0), -PI, PI)


func _act(seconds: float) -> void:
	if age < _reeling_until:
		return
	_think(seconds)
	velocity *= Vector3.UP
	var walks := is_walking()
	if walks:
		_follow_path(seconds)
	var wanted := Vector3(0.7 if walks else 0.0, bow, 16.0 if is_running else 8.0)
	if wanted != _pose:
		_pose.z = wanted.z
		_pose = _pose.move_toward(wanted, seconds * 4.0)
		_figure.pose(_pose)


func _think(_seconds: float) -> void:
	pass


## The colours of its limbs that differ from its species', by their names.
func _colors() -> Dictionary:
	return {}


func _dress() -> void:
	if _figure:
		_figure.free()
	_figure = Figure.new(species, _colors())
	glider.add_child(_figure)
	_figure.pose(_pose)
	_show_light()


func _show_light() -> void:
	_figure.show_light(game.roster.light_at(position + Vector3.UP * size.y * 0.6))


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
