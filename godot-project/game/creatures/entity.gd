class_name Entity
extends Body
## Something that lives in a column of chunks: it is saved with it, and leaves and returns with it.
##
## It acts only on the server. A guest's copy shows what `to_view` gives.

## Further from every player, it stands still. No preset sees less far.
const ACTIVE_DISTANCE := 72.0
const LONGEST_TURN := 0.25
const SECONDS_BETWEEN_SURVEYS := 0.3

var id: int
## The last loaded column that it stood in.
var column: Vector2i
## Raised when guests need its `to_save` again.
var revision := 0
## How long it has been awake.
var age := 0.0
## The nearest player, as of the last survey.
var neighbour: Character

var _until_survey := 0.0


func _ready() -> void:
	glider = Glider.new()
	add_child(glider)
	glider.follow(transform, 0.0)


## The scheduler calls this, with the time since it last did.
func take_turn(elapsed: float) -> void:
	_until_survey -= elapsed
	var surveys := _until_survey <= 0.0
	if surveys:
		_survey()
	if not visible or not game.is_server or not is_instance_valid(neighbour):
		return
	var seconds := minf(elapsed, LONGEST_TURN)
	age += seconds
	_act(seconds)
	# What lies still need not look for its ground in every turn.
	if surveys or velocity != Vector3.ZERO or not is_on_floor:
		fall(seconds)
		move(seconds)
	glider.follow(transform, seconds)


func is_saved() -> bool:
	return true


func to_save() -> Dictionary:
	return {position = position, yaw = rotation.y}


func restore(saved: Dictionary) -> void:
	position = saved.position
	rotation.y = saved.get("yaw", 0.0)


## What changes from moment to moment.
func to_view() -> Array:
	return [position, rotation.y]


func show_view(view: Array, gap: float) -> void:
	position = view[0]
	rotation.y = view[1]
	glider.follow(transform, gap)


## What the player's use button would do, if anything.
func describe_use(_who: Character) -> String:
	return ""


func use(_who: Character) -> void:
	pass


func _survey() -> void:
	_until_survey = SECONDS_BETWEEN_SURVEYS * randf_range(0.8, 1.2)
	neighbour = game.roster.nearest(position)
	var distance := position.distance_to(neighbour.position) if neighbour else INF
	visible = distance < ACTIVE_DISTANCE
	game.population.keep_track_of(self, distance)
	if visible:
		_show_light()


func _act(_seconds: float) -> void:
	pass


func _show_light() -> void:
	pass
