extends AnimatableBody3D
## An airship that circles the tower. It carries whatever stands on it, and can be built on.

const RADIUS := 30.0
const HEIGHT := 16.0
const REACH := 6.0
## In radians a second.
const SPEED := 0.06

@export var blocks: VoxelObject
@export var tower: Node3D
@export var passenger: CharacterBody3D

var _angle := 0.0


func _ready() -> void:
	_build_hull()
	_build_balloon()
	# Or its first move would wait for a physics step, and fling the passenger along.
	sync_to_physics = false
	transform = _course()
	sync_to_physics = true
	board()


func _physics_process(delta: float) -> void:
	_angle += SPEED * delta
	transform = _course()


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if event is InputEventKey and event.is_pressed() and event.physical_keycode == KEY_R:
		board()
	elif click and click.pressed and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_work(get_viewport().get_camera_3d().global_transform, click.button_index)


func board() -> void:
	passenger.global_position = to_global(Vector3(0.5, 1.1, -2.5))
	passenger.velocity = Vector3.ZERO
	passenger.reset_physics_interpolation()


func _work(eye: Transform3D, button: MouseButton) -> void:
	var hit := blocks.raycast(eye.origin, -eye.basis.z, REACH)
	if not hit or hit.inside or button > MOUSE_BUTTON_RIGHT:
		return
	if button == MOUSE_BUTTON_LEFT:
		blocks.set_block(hit.cell, VoxelWorld.AIR)
	elif hit.distance > 2.0:
		blocks.place_block(hit, blocks.get_block_id(&"planks"), -eye.basis.z)
	get_viewport().set_input_as_handled()


func _course() -> Transform3D:
	var heading := Basis(Vector3.UP, _angle)
	var offset := Vector3(RADIUS, HEIGHT + 3.0 * sin(_angle * 3.0), 0.0)
	return Transform3D(heading, tower.position + heading * offset)


## The deck is at y = 0, and the bow toward -Z.
func _build_hull() -> void:
	for y: int in range(-3, 1):
		for z: int in range(-10 - y, 8 + y):
			var half := _half_width(y, z)
			for x: int in range(-half, half + 1):
				var is_edge := absi(x) == half or absi(x) > _half_width(y, z - 1) or z == 7
				_put(Vector3i(x, y, z), &"log" if y == 0 and is_edge else &"planks")
				if y == 0 and is_edge:
					_put(Vector3i(x, 1, z), &"fence")
	for z: int in [-3, 5]:
		for x: int in [-3, 3]:
			for y: int in range(2, 8):
				_put(Vector3i(x, y, z), &"fence")
	for x: int in range(-2, 3):
		_put(Vector3i(x, 1, 4), &"plank_stairs")
		_put(Vector3i(x, 1, 5), &"planks")
		_put(Vector3i(x, 1, 6), &"planks")
	_put(Vector3i(0, 2, 6), &"barrel")
	_put(Vector3i(0, 3, 6), &"lantern")
	_put(Vector3i(-2, 1, 2), &"crate")
	_put(Vector3i(0, 2, -10), &"lantern")


func _half_width(y: int, z: int) -> int:
	return mini(3, (z + 10) / 2) + mini(y + 1, 0)


func _build_balloon() -> void:
	for x: int in range(-5, 6):
		for y: int in range(-4, 5):
			for z: int in range(-11, 12):
				if (Vector3(x, y, z) / Vector3(5.4, 4.4, 11.6)).length() <= 1.0:
					var is_stripe := posmod(z + 1, 6) < 2
					_put(Vector3i(x, y + 11, z), &"bricks" if is_stripe else &"plaster")


func _put(cell: Vector3i, block: StringName) -> void:
	blocks.set_block(cell, blocks.get_block_id(block))
