class_name Body
extends Node3D
## A box that falls, floats and slides along the blocks. Its origin is at its feet.

const GRAVITY := 26.0
const FASTEST_FALL := 50.0
## How much of a flow's speed it takes on.
const CURRENT := 0.35

var game: Game
var size := Vector3(0.6, 1.8, 0.6)
var step_height := 0.0
var velocity := Vector3.ZERO
var is_on_floor := false
var is_on_wall := false
## How much of it is in water, from 0 to 1.
var submersion := 0.0
var can_climb := false
## It holds what is seen of the body. The player has none.
var glider: Glider


func box() -> AABB:
	return AABB(position - Vector3(size.x, 0.0, size.z) / 2.0, size)


## Gravity, against a lift that keeps it half out of the water.
func fall(seconds: float) -> void:
	if submersion > 0.0:
		velocity.y = lerpf(velocity.y, (submersion - 0.5) * 4.0, minf(seconds * 6.0, 1.0))
	else:
		velocity.y = maxf(velocity.y - GRAVITY * seconds, -FASTEST_FALL)


func move(seconds: float) -> void:
	var current := (
		game.world.get_liquid_velocity(position) * CURRENT if submersion else Vector3.ZERO
	)
	var moved := game.world.move_box(box(), (velocity + current) * seconds, step_height)
	position += moved.travel
	var climbed := moved.travel.y - maxf(velocity.y * seconds, 0.0)
	if climbed > 0.05:
		_on_stepped_up(climbed)
	is_on_floor = moved.is_on_floor
	is_on_wall = moved.is_on_wall
	submersion = moved.submersion
	can_climb = moved.can_climb
	if moved.is_on_floor or moved.is_on_ceiling:
		velocity.y = 0.0


func _on_stepped_up(_height: float) -> void:
	pass
