class_name Arm
extends Node3D
## The player's own arm, and what it holds. It is small and near, so that it never enters a wall.

const LOOK := preload("arm.tres")
const SWING_SECONDS := 0.24

@export var player: Player
@export var model: ItemModel

var _swing := 0.0
## How far it is lowered, from 0 to 1, as another item is taken up.
var _lowering := 0.0
var _stride := 0.0

@onready var _figure := Figure.new(LOOK)
@onready var _rest := transform


func _ready() -> void:
	_figure.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	$Forearm.add_child(_figure)
	player.hand.swung.connect(func() -> void: _swing = 1.0)


func _process(delta: float) -> void:
	visible = player.vitals.is_alive() and not player.is_sleeping
	var is_changing := player.held() != model.item
	_lowering = move_toward(_lowering, float(is_changing), delta * 10.0)
	if _lowering == 1.0:
		model.show_item(player.held(), player.game.world)
	var light := player.game.roster.light_at(global_position)
	model.show_light(light)
	_figure.show_light(light)
	_swing = move_toward(_swing, 0.0, delta / SWING_SECONDS)
	_stride += (
		delta * (player.velocity * Vector3(1.0, 0.0, 1.0)).length() * float(player.is_on_floor)
	)

	var blow := sin(_swing * _swing * PI)
	var sway := Vector3(sin(_stride * 1.4), -absf(cos(_stride * 1.4)), 0.0) * 0.004
	transform = _rest.rotated_local(Vector3(-1.0, 0.45, 0.0).normalized(), blow * 0.7)
	position += sway + Vector3(-0.025 * blow, 0.03 * blow - 0.08 * _lowering, 0.0)
