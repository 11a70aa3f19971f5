class_name Player
extends Body
## Walks, sprints, swims and flies, in the first person.

signal held_changed

const HOTBAR_SLOTS := 9
const EYE_HEIGHT := 1.62
const STRIDE := 2.1
const SPLASH := preload("../sounds/splash.wav")
const MOUSE_RADIANS_PER_PIXEL := 0.0025
const STICK_RADIANS_PER_SECOND := 3.2

@export var eyes: Camera3D
@export var hand: Hand
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var walk_speed := 4.6
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var swim_speed := 2.8
@export_range(1.0, 60.0, 0.1, "suffix:m/s") var fly_speed := 14.0
@export_range(1.0, 4.0, 0.1) var sprint_factor := 1.6
@export_range(0.0, 5.0, 0.05, "suffix:m") var jump_height := 1.3

## The first slots are the hotbar.
var inventory := Inventory.new(HOTBAR_SLOTS * 4)
var held_slot := 0:
	set(slot):
		held_slot = posmod(slot, HOTBAR_SLOTS)
		held_changed.emit()
## It is off while a menu is open.
var has_control := false
var is_flying := false
var is_sprinting := false

var _since_footstep := 0.0


func _ready() -> void:
	inventory.changed.connect(held_changed.emit)


func _process(delta: float) -> void:
	var seconds := minf(delta, 0.1)
	var was_dry := submersion == 0.0
	var drop_speed := -velocity.y
	_steer(seconds)
	# Slabs and stairs on land, and the bank from the water.
	step_height = 0.55 if was_dry else 1.05
	move(seconds)
	if was_dry and submersion > 0.0 and drop_speed > 3.0:
		game.effects.play(SPLASH, position)
	_sound_footsteps(seconds)
	is_flying = is_flying and not (is_on_floor and _is_down(&"descend"))
	eyes.position.y = lerpf(eyes.position.y, EYE_HEIGHT, minf(seconds * 14.0, 1.0))
	if position.y < game.world.bounds_min.y - 32:
		respawn()


func _unhandled_input(event: InputEvent) -> void:
	if not has_control:
		return
	if event is InputEventMouseMotion:
		_turn(event.screen_relative * MOUSE_RADIANS_PER_PIXEL)
	elif event.is_action_pressed(&"next_slot"):
		held_slot += 1
	elif event.is_action_pressed(&"previous_slot"):
		held_slot -= 1
	elif event.is_action_pressed(&"fly"):
		is_flying = game.is_creative and not is_flying
	elif event.is_action_pressed(&"throw"):
		_throw()
	elif event is InputEventKey and event.is_pressed():
		var digit: int = event.physical_keycode - KEY_1
		if digit >= 0 and digit < HOTBAR_SLOTS:
			held_slot = digit


func held() -> Item:
	return inventory.item_in(held_slot)


func look(yaw: float, pitch: float) -> void:
	rotation.y = wrapf(yaw, -PI, PI)
	eyes.rotation.x = clampf(pitch, -1.55, 1.55)


func respawn() -> void:
	velocity = Vector3.ZERO
	position = game.world.find_spawn()


func to_save() -> Dictionary:
	return {
		position = position,
		yaw = rotation.y,
		pitch = eyes.rotation.x,
		is_flying = is_flying,
		held_slot = held_slot,
		inventory = inventory.to_save(),
	}


func restore(saved: Dictionary) -> void:
	look(saved.get("yaw", 0.0), saved.get("pitch", 0.0))
	is_flying = saved.get("is_flying", false)
	held_slot = saved.get("held_slot", 0)
	inventory.restore(saved.get("inventory", {}), game.catalog)
	if saved.has("position"):
		position = saved.position
	else:
		respawn()


func _steer(seconds: float) -> void:
	var input := Vector2.ZERO
	if has_control:
		input = Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
		var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
		_turn(stick * stick.length() * STICK_RADIANS_PER_SECOND * seconds)
	# A sprint lasts until the player stops, since a stick is hard to hold down.
	is_sprinting = (is_sprinting or _is_down(&"sprint")) and input.y < -0.3
	var pace := sprint_factor if is_sprinting else 1.0
	var heading := basis * Vector3(input.x, 0.0, input.y) * pace
	var rise := float(_is_down(&"jump")) - float(_is_down(&"descend"))

	if is_flying:
		velocity = velocity.lerp((heading + Vector3.UP * rise * 0.7) * fly_speed, seconds * 8.0)
	elif submersion > 0.3:
		var lift := rise if rise else submersion - 0.7
		velocity = velocity.lerp((heading + Vector3.UP * lift) * swim_speed, seconds * 6.0)
	else:
		var walk := heading * walk_speed + Vector3.UP * velocity.y
		velocity = velocity.lerp(walk, minf(seconds * (18.0 if is_on_floor else 7.0), 1.0))
		velocity.y = maxf(velocity.y - GRAVITY * seconds, -FASTEST_FALL)
		if is_on_floor and rise > 0.0:
			velocity.y = sqrt(2.0 * GRAVITY * jump_height)


func _turn(radians: Vector2) -> void:
	var turn := radians * game.settings.look_speed
	look(rotation.y - turn.x, eyes.rotation.x + (turn.y if game.settings.inverts_look else -turn.y))


func _is_down(action: StringName) -> bool:
	return has_control and Input.is_action_pressed(action)


func _throw() -> void:
	if held():
		var thrown := game.population.drop(held(), 1, eyes.global_position + Vector3.DOWN * 0.4)
		thrown.velocity = -eyes.global_basis.z * 7.0 + Vector3.UP * 2.0
		thrown.wait_seconds = 3.0
		inventory.take(held_slot, 1)


func _sound_footsteps(seconds: float) -> void:
	_since_footstep += velocity.length() * seconds if is_on_floor and not is_on_wall else 0.0
	if _since_footstep > STRIDE:
		_since_footstep = 0.0
		var ground := game.outdoors.block_at(game.outdoors.cell_at(position + Vector3.DOWN * 0.2))
		game.effects.knock(ground, position, 0.18, 0.8)


func _on_stepped_up(height: float) -> void:
	eyes.position.y -= height
