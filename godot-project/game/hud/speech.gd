class_name Speech
extends Label
## The last thing that was said, beside whoever said it.

const HEARING_DISTANCE := 14.0
## It keeps clear of the compass and the guide.
const TOP := 130.0

@export var hud: Hud

var _speaker: Body
var _seconds_left := 0.0


func _ready() -> void:
	hud.game.chat.spoken.connect(_on_spoken)


func _process(delta: float) -> void:
	_seconds_left -= delta
	visible = _seconds_left > 0.0 and is_instance_valid(_speaker)
	if not visible:
		return
	var eyes := hud.game.player.eyes
	var head := _speaker.glider.position + Vector3.UP * _speaker.size.y
	visible = (
		eyes.global_position.distance_to(head) < HEARING_DISTANCE
		and not eyes.is_position_behind(head)
	)
	if visible:
		reset_size()
		var corner := eyes.unproject_position(head) - size * Vector2(0.5, 1.0) - Vector2(0.0, 24.0)
		# With no room above the head, it goes beside it.
		if corner.y < TOP:
			corner.x += size.x
		position = corner.clamp(
			Vector2(16.0, TOP), get_viewport_rect().size - size - Vector2(16.0, 140.0)
		)


func _on_spoken(speaker: Body, said: String) -> void:
	_speaker = speaker
	_seconds_left = 4.0 + said.length() * 0.06
	text = "%s\n%s" % [speaker.title() if speaker is Villager else speaker.nickname, said]
