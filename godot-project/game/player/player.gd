class_name Player
extends CharacterBody3D
## Walks, jumps, swims and looks around in the first person.

const HEIGHT := 1.8
const RADIUS := 0.3

@export var world: VoxelWorld
@export var eyes: Camera3D
@export var builder: Builder
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var walk_speed := 4.6
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var sprint_speed := 7.5
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var swim_speed := 3.0
@export_range(0.0, 5.0, 0.05, "suffix:m") var jump_height := 1.3
@export_range(1.0, 60.0, 0.5, "suffix:m/s²") var gravity := 26.0
@export_range(0.0005, 0.01, 0.0005, "suffix:rad/px") var mouse_sensitivity := 0.0025


func _ready() -> void:
	world.track_body(self)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _physics_process(delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var speed := sprint_speed if Input.is_action_pressed(&"sprint") else walk_speed
	var walk := basis * Vector3(input.x, 0.0, input.y) * speed
	if is_in_water(0.4):
		_swim(walk, delta)
	else:
		velocity = Vector3(walk.x, velocity.y - gravity * delta, walk.z)
	if is_on_floor() and Input.is_action_pressed(&"jump"):
		velocity.y = sqrt(2.0 * gravity * jump_height)
	move_and_slide()
	if position.y < world.bounds_min.y - 32:
		_respawn()


func _input(event: InputEvent) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and is_captured:
		var turn := (event as InputEventMouseMotion).screen_relative * mouse_sensitivity
		look(rotation.y - turn.x, eyes.rotation.x - turn.y)
	elif event is InputEventMouseButton and event.is_pressed() and not is_captured:
		# The click that takes the mouse back must not also dig.
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		get_viewport().set_input_as_handled()


func look(yaw: float, pitch: float) -> void:
	rotation.y = yaw
	eyes.rotation.x = clampf(pitch, -PI / 2.0, PI / 2.0)


## The space that no block may be placed in. It is a little small, so touching is allowed.
func get_bounds() -> AABB:
	var corner := global_position - Vector3(RADIUS, 0.0, RADIUS)
	return AABB(corner, Vector3(RADIUS * 2.0, HEIGHT, RADIUS * 2.0)).grow(-0.02)


## Uses only local transforms, because the last save comes as the scene leaves the tree.
func to_save() -> Dictionary:
	return {position = position, yaw = rotation.y, pitch = eyes.rotation.x}


func restore(saved: Dictionary) -> void:
	look(saved.get("yaw", 0.0), saved.get("pitch", 0.0))
	if saved.has("position"):
		position = saved.position
	else:
		_respawn()


## Whether the player is in water up to `height` above the feet.
func is_in_water(height: float) -> bool:
	var cell := world.local_to_map(world.to_local(global_position + Vector3.UP * height))
	return world.get_block(cell) == world.get_block_id(&"water")


func _swim(walk: Vector3, delta: float) -> void:
	var rise := swim_speed if Input.is_action_pressed(&"jump") else -swim_speed / 3.0
	velocity = velocity.lerp(
		walk.normalized() * swim_speed + Vector3.UP * rise, minf(6.0 * delta, 1.0)
	)
	# A kick against the bank, to climb out.
	if rise > 0.0 and is_on_wall():
		velocity.y = sqrt(2.0 * gravity * jump_height)


func _respawn() -> void:
	velocity = Vector3.ZERO
	global_position = world.find_spawn() + Vector3.UP * 0.05
