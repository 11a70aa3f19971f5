extends Camera3D
## The player's camera. It glides between physics steps and up stairs.

const STEEPEST := deg_to_rad(89.0)
const CATCH_UP_RATE := 14.0

var _feet_before: Vector3
## How far it still is below its place, after a step up.
var _lag := 0.0

@onready var _height := position.y


## From now on it moves only in `follow`. It keeps its heading, and sees at least `distance` far.
func detach(distance: float) -> void:
	top_level = true
	global_basis = Basis.from_euler(Vector3(global_rotation.x, global_rotation.y, 0.0))
	far = maxf(far, distance)
	make_current()


func turn(radians: Vector2) -> void:
	rotation.y = wrapf(rotation.y - radians.x, -PI, PI)
	rotation.x = clampf(rotation.x - radians.y, -STEEPEST, STEEPEST)


func begin_step(feet: Vector3) -> void:
	_feet_before = feet


func soften_step(height: float) -> void:
	_feet_before.y += height
	_lag += height


func follow(feet: Vector3, delta: float) -> void:
	_lag *= exp(-CATCH_UP_RATE * delta)
	var between := _feet_before.lerp(feet, Engine.get_physics_interpolation_fraction())
	global_position = between + Vector3.UP * (_height - _lag)
