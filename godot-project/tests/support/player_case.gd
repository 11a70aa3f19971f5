extends "case.gd"
## Plays the addon's ready-made player through the keyboard and the mouse.

const PLAYER := preload("res://addons/voxel_world/player/player.tscn")
const START := Vector3(0.5, GROUND, 0.5)
## The cell on the ground two ahead of START.
const AHEAD := Vector3i(0, GROUND, -2)

var world: VoxelWorld
var player: CharacterBody3D
var camera: Camera3D

var _used_keys := {}


func _exit_tree():
	for key in _used_keys.keys():
		_set_key(key, false)


func _start(feet := START):
	world = new_flat_world(16)
	add_child(world)
	await _add_player(feet)


func _add_player(feet: Vector3):
	# A headless window is too small for the list.
	get_window().size = Vector2i(1280, 720)
	player = PLAYER.instantiate()
	player.position = feet
	camera = player.get_node("Camera")
	add_child(player)
	await _until(player.is_on_floor, "it lands")
	await frames(2)


func _until(condition: Callable, what: String):
	for _step in 900:
		if condition.call():
			break
		await physics_steps(1)
	check(condition.call(), what)


func _fill(corner: Vector3, size: Vector3, block: StringName):
	world.fill_box(AABB(corner, size), world.get_block_id(block))


func _block(cell: Vector3i) -> StringName:
	return world.get_block_name(world.get_block(cell))


## What a click builds at AHEAD.
func _try_block() -> StringName:
	await _click(MOUSE_BUTTON_RIGHT)
	var built := _block(AHEAD)
	world.set_block(AHEAD, VoxelWorld.AIR)
	return built


## How far the player has gone once it is at rest again.
func _hold(keys: Array, steps: int) -> Vector3:
	var from := player.position
	for is_pressed in [true, false]:
		for key in keys:
			_set_key(key, is_pressed)
		await physics_steps(steps if is_pressed else 60)
	return player.position - from


func _tap(key: Key):
	_set_key(key, true)
	_set_key(key, false)
	await frames(2)


func _click(button: MouseButton, place := Vector2(640, 360)):
	_set_button(button, true, place)
	_set_button(button, false, place)
	await frames(2)


func _look(degrees_right: float, degrees_down: float):
	var event := InputEventMouseMotion.new()
	event.screen_relative = Vector2(degrees_right, degrees_down) / player.mouse_sensitivity
	Input.parse_input_event(event)
	await frames(2)


func _aim_at(point: Vector3):
	var wanted := Basis.looking_at(point - camera.global_position).get_euler()
	var turn := (camera.rotation - wanted) * rad_to_deg(1.0)
	await _look(turn.y, turn.x)


func _set_key(key: Key, is_pressed: bool):
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_pressed
	_used_keys[key] = true
	Input.parse_input_event(event)


func _set_button(button: MouseButton, is_pressed: bool, place := Vector2(640, 360)):
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	event.position = place
	Input.parse_input_event(event)
