class_name Glider
extends Node3D
## Carries what is seen of a body, and moves it smoothly however seldom the body itself is moved.

## Further than this, it jumps.
const LEAP := 8.0

var _goal := Transform3D(Basis.IDENTITY, Vector3.INF)
var _seconds_left := 0.0


func _init() -> void:
	top_level = true


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	transform = transform.interpolate_with(_goal, minf(delta / _seconds_left, 1.0))
	_seconds_left -= delta
	if _seconds_left <= 0.0:
		set_process(false)


## `gap` is how long it has been since the body last moved. It takes longer than that, so that it
## does not stop if the next move is late.
func follow(goal: Transform3D, gap: float) -> void:
	if goal == _goal:
		return
	if goal.origin.distance_to(_goal.origin) > LEAP:
		transform = goal
	_goal = goal
	_seconds_left = gap * 1.5 + 0.06
	set_process(true)
