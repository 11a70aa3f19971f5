class_name EndingScreen
extends Screen
## The end of the story, beside a slow circle around the beacon. The world goes on.

const FANFARE := preload("../sounds/fanfare.wav")
const VIEWPOINT := Vector3(-17.0, 24.0, 38.0)
const RADIANS_PER_SECOND := 0.1

var game: Game

var _pivot := Node3D.new()


func _ready() -> void:
	%Days.text = tr("It took you until day %d.") % game.outdoors.day.day()
	%Relics.show_relics(game)
	var camera := Camera3D.new()
	camera.position = VIEWPOINT
	camera.rotation.x = -0.1
	_pivot.position = game.beacon.position
	_pivot.add_child(camera)
	add_child(_pivot)
	# Players who are far away keep their own view, since the land here is not loaded for them.
	if game.player.position.distance_to(_pivot.position) < Entity.ACTIVE_DISTANCE:
		camera.make_current()
	closed.connect(game.player.eyes.make_current)
	var music := AudioStreamPlayer.new()
	music.stream = FANFARE
	music.autoplay = true
	add_child(music)


func _process(delta: float) -> void:
	_pivot.rotate_y(RADIANS_PER_SECOND * delta)
