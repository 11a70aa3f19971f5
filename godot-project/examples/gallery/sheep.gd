extends Node3D
## Paces to and fro under the lamps. Its materials are plain ones, which its receiver lights.

@export_range(0.0, 16.0, 0.5, "suffix:m") var reach := 5.0

var _time := -0.6

@onready var _middle := position


func _process(delta: float) -> void:
	_time += delta * 0.25
	position = _middle + Vector3(sin(_time) * reach, 0.0, cos(_time) * 0.6)
	rotation.y = atan2(-cos(_time) * reach, sin(_time) * 0.6)
