extends CharacterBody3D
## A first-person player that walks, swims, climbs, flies, digs and builds. It needs no input map.
##
## Left at the origin, or inside a block, it starts on open ground. Its origin is at its feet.

# A project's own `class_name Hud` would take the place of a shorter name.
const VoxelPlayerEyes := preload("eyes.gd")
const VoxelPlayerHands := preload("hands.gd")
const VoxelPlayerHud := preload("hud.gd")

const _GRAVITY := 26.0
const _FASTEST_FALL := 50.0
const _JUMP_BLOCKS := 1.25
## Slabs and stairs are climbed without a jump, and so is the bank from the water.
const _STEP_BLOCKS := 0.55
const _BANK_BLOCKS := 1.6
const _RUN_FACTOR := 1.6
const _SWIM_FACTOR := 0.6
const _LADDER_FACTOR := 0.7
const _FLY_FACTOR := 3.0
## How much of the body is under water when it floats, which leaves the eyes above.
const _FLOATING_DEPTH := 0.7

## The world to play in. With none, the first in the scene.
@export var world: VoxelWorld
## Running, swimming, climbing and flying are in proportion to it.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m/s") var walk_speed := 4.5
## How far the view turns for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity := 0.15

var _joined_world: VoxelWorld
var _is_flying := false
## A tap that falls between two physics steps still counts.
var _has_pressed_jump := false

@onready var _size: Vector3 = $Shape.shape.size
@onready var _eyes: VoxelPlayerEyes = $Camera
@onready var _hands: VoxelPlayerHands = $Hands
@onready var _hud: VoxelPlayerHud = $Hud


func _ready() -> void:
	# The scene's own scripts may yet make the world.
	_find_world.call_deferred()


func _physics_process(delta: float) -> void:
	if not _has_world():
		return
	if world != _joined_world:
		_join_world()
	_eyes.begin_step(global_position)
	var around := world.move_box(_box(), Vector3.ZERO)
	var submersion := around.submersion
	_steer(submersion, around.can_climb, delta)
	if not _is_flying and (is_on_floor() or submersion > 0.0):
		_climb(_BANK_BLOCKS if submersion > 0.3 else _STEP_BLOCKS, delta)
	move_and_slide()
	if is_on_floor() and _is_held(KEY_C):
		_is_flying = false
	if world.local_to_map(world.to_local(global_position)).y < world.bounds_min.y - 32:
		_move_to(world.find_spawn())


func _process(delta: float) -> void:
	if not _has_world() or world != _joined_world:
		return
	_eyes.follow(global_position, delta)
	_hud.show_world(world, _block_at(_eyes.global_position))
	if _hud.has_mouse():
		_hands.work(world, _eyes.global_transform, _box(), delta)
	else:
		_hands.rest()


func _unhandled_input(event: InputEvent) -> void:
	if not _hud.has_mouse():
		return
	if event is InputEventMouseMotion:
		_eyes.turn(event.screen_relative * deg_to_rad(mouse_sensitivity))
	elif event is InputEventMouseButton and event.is_pressed():
		_hands.press(event.button_index)
	elif event is InputEventKey and event.is_pressed() and not event.is_echo():
		if event.physical_keycode == KEY_F:
			_is_flying = not _is_flying
		elif event.physical_keycode == KEY_SPACE:
			_has_pressed_jump = true


func _find_world() -> void:
	if is_inside_tree() and not world:
		world = get_viewport().find_children("*", "VoxelWorld", true, false).pop_front()
		if not world:
			push_error("VoxelPlayer: %s has no world. Add a VoxelWorld to the scene." % name)


func _join_world() -> void:
	_joined_world = world
	# Only the camera turns, so that the body's box stays square to the blocks.
	_eyes.detach(maxi(world.view_distance, world.horizon_distance) * _block_size())
	global_basis = Basis.IDENTITY
	_move_to(world.find_spawn() if position == Vector3.ZERO or _is_buried() else global_position)
	world.track_body(self)
	_hud.take_mouse()


func _steer(submersion: float, is_on_ladder: bool, delta: float) -> void:
	var right := _axis([KEY_A, KEY_LEFT], [KEY_D, KEY_RIGHT])
	var back := _axis([KEY_W, KEY_UP], [KEY_S, KEY_DOWN])
	var rise := _axis([KEY_C], [KEY_SPACE])
	var speed := walk_speed * (_RUN_FACTOR if _is_held(KEY_SHIFT) else 1.0)
	var heading := Vector3(right, 0.0, back).normalized().rotated(Vector3.UP, _eyes.rotation.y)
	# Walking along a wall, past its ladder, is no reason to climb.
	var is_pushing := is_on_wall() and heading.dot(get_wall_normal()) < -0.5
	if _is_flying:
		_approach((heading + Vector3.UP * rise * 0.6) * speed * _FLY_FACTOR, 8.0 * delta)
	elif is_on_ladder and (rise > 0.0 or is_pushing or not is_on_floor()):
		var lift := rise if rise else float(is_pushing)
		_approach((heading + Vector3.UP * lift) * speed * _LADDER_FACTOR, 18.0 * delta)
	elif submersion > 0.4:
		var lift := rise if rise else (submersion - _FLOATING_DEPTH) * 2.0
		_approach((heading + Vector3.UP * lift) * speed * _SWIM_FACTOR, 6.0 * delta)
	else:
		var grip := 18.0 if is_on_floor() else 7.0
		_approach(heading * speed + Vector3.UP * velocity.y, grip * delta)
		velocity.y = maxf(velocity.y - _GRAVITY * delta, -_FASTEST_FALL)
		if is_on_floor() and (rise > 0.0 or _has_pressed_jump):
			velocity.y = sqrt(2.0 * _GRAVITY * _JUMP_BLOCKS * maxf(_block_size(), 1.0))
	_has_pressed_jump = false


func _approach(wanted: Vector3, rate: float) -> void:
	velocity = velocity.lerp(wanted, 1.0 - exp(-rate))


## `move_and_slide` climbs no ledges, so the world says how high the one ahead is.
func _climb(blocks: float, delta: float) -> void:
	var stride := Vector3(velocity.x * delta, -0.02, velocity.z * delta)
	var height := world.move_box(_box(), stride, blocks * maxf(_block_size(), 1.0)).travel.y
	if height > 0.01 and not test_move(global_transform, Vector3.UP * height):
		global_position.y += height + safe_margin * 2.0
		_eyes.soften_step(height)


func _move_to(feet: Vector3) -> void:
	global_position = feet
	velocity = Vector3.ZERO
	_eyes.begin_step(feet)
	reset_physics_interpolation()


func _is_buried() -> bool:
	var block := _block_at(_box().get_center())
	return block != null and block.collision


func _block_at(point: Vector3) -> VoxelBlock:
	return world.get_block_type(world.get_block(world.local_to_map(world.to_local(point))))


func _block_size() -> float:
	return world.cell_size * world.global_basis.get_scale().y


func _box() -> AABB:
	return AABB(global_position - Vector3(_size.x, 0.0, _size.z) / 2.0, _size)


func _has_world() -> bool:
	return is_instance_valid(world) and world.is_inside_tree()


func _axis(negative: Array[Key], positive: Array[Key]) -> float:
	return float(positive.any(_is_held)) - float(negative.any(_is_held))


func _is_held(key: Key) -> bool:
	return _hud.has_mouse() and Input.is_physical_key_pressed(key)
