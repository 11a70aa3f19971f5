class_name Player
extends Character
## This computer's player, who walks, sneaks, climbs, swims and flies in the first person.

const SNEAKING_EYE_HEIGHT := 1.35
const STRIDE := 2.1
const SPLASH := preload("../sounds/splash.wav")
const MOUSE_RADIANS_PER_PIXEL := 0.0025
const STICK_RADIANS_PER_SECOND := 3.2
## Slabs and stairs are climbed without a jump, and are no edge to one who sneaks.
const LOW_STEP := 0.55

@export var eyes: Camera3D
@export var hand: Hand
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var walk_speed := 4.6
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var swim_speed := 2.8
@export_range(1.0, 20.0, 0.1, "suffix:m/s") var climb_speed := 3.0
@export_range(1.0, 60.0, 0.1, "suffix:m/s") var fly_speed := 14.0
@export_range(1.0, 4.0, 0.1) var sprint_factor := 1.6
@export_range(0.1, 1.0, 0.05) var sneak_factor := 0.35
@export_range(0.0, 5.0, 0.05, "suffix:m") var jump_height := 1.3

## It is off while a menu is open.
var has_control := false

var _since_footstep := 0.0


func _process(delta: float) -> void:
	if not is_present or not game.link.has_ground(position):
		return
	var seconds := minf(delta, 0.1)
	var was_dry := submersion == 0.0
	_choose_gait()
	_steer(seconds)
	if gait == Gait.SNEAKING and is_on_floor and velocity.y <= 0.0:
		_stop_at_edges(seconds)
	var drop_speed := maxf(-velocity.y, 0.0)
	# From the water, the bank is climbed too.
	step_height = LOW_STEP if was_dry else 1.05
	move(seconds)
	if was_dry and submersion > 0.0 and drop_speed > 3.0:
		game.effects.play(SPLASH, position)
	var drop := drop_speed * drop_speed / (2.0 * GRAVITY)
	if is_on_floor and submersion == 0.0 and drop > Survival.SAFE_DROP:
		game.survival.land.rpc_id(Game.SERVER, drop)
	_sound_footsteps(seconds)
	var eye_height := SNEAKING_EYE_HEIGHT if gait == Gait.SNEAKING else EYE_HEIGHT
	eyes.position.y = lerpf(eyes.position.y, eye_height, minf(seconds * 14.0, 1.0))


func _unhandled_input(event: InputEvent) -> void:
	if not has_control:
		return
	if event is InputEventMouseMotion:
		_turn(event.screen_relative * MOUSE_RADIANS_PER_PIXEL)
	elif event.is_action_pressed(&"next_slot"):
		_choose_slot(held_slot + 1)
	elif event.is_action_pressed(&"previous_slot"):
		_choose_slot(held_slot - 1)
	elif event.is_action_pressed(&"fly") and game.is_creative:
		gait = Gait.WALKING if gait == Gait.FLYING else Gait.FLYING
	elif event.is_action_pressed(&"throw"):
		game.actions.throw.rpc_id(Game.SERVER)
	elif event is InputEventKey and event.is_pressed():
		var digit: int = event.physical_keycode - KEY_1
		if digit >= 0 and digit < HOTBAR_SLOTS:
			_choose_slot(digit)


func look(yaw: float, new_pitch: float) -> void:
	super(yaw, new_pitch)
	eyes.rotation.x = pitch


func _choose_slot(slot: int) -> void:
	held_slot = slot
	if not game.is_server:
		game.roster.hold.rpc_id(Game.SERVER, held_slot)


func _choose_gait() -> void:
	if gait == Gait.FLYING and not (is_on_floor and _is_down(&"descend")):
		return
	# A sprint lasts until the player stops, since a stick is hard to hold down.
	var sprints := (gait == Gait.SPRINTING or _is_down(&"sprint")) and _is_down(&"move_forward")
	if _is_down(&"descend") and submersion <= 0.3:
		gait = Gait.SNEAKING
	else:
		gait = Gait.SPRINTING if sprints and vitals.food > 0.0 else Gait.WALKING


func _steer(seconds: float) -> void:
	var input := Vector2.ZERO
	if has_control:
		input = Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
		var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
		_turn(stick * stick.length() * STICK_RADIANS_PER_SECOND * seconds)
	var in_flight := sprint_factor if _is_down(&"sprint") else 1.0
	var pace: float = [1.0, sprint_factor, sneak_factor, in_flight][gait]
	var heading := basis * Vector3(input.x, 0.0, input.y) * pace
	var rise := float(_is_down(&"jump")) - float(_is_down(&"descend"))

	if gait == Gait.FLYING:
		velocity = velocity.lerp((heading + Vector3.UP * rise * 0.7) * fly_speed, seconds * 8.0)
	elif submersion > 0.3:
		var lift := rise if rise else submersion - 0.7
		velocity = velocity.lerp((heading + Vector3.UP * lift) * swim_speed, seconds * 6.0)
	else:
		var walk := heading * walk_speed + Vector3.UP * velocity.y
		velocity = velocity.lerp(walk, minf(seconds * (18.0 if is_on_floor else 7.0), 1.0))
		velocity.y = maxf(velocity.y - GRAVITY * seconds, -FASTEST_FALL)
		if can_climb and (rise > 0.0 or is_on_wall and input):
			velocity.y = climb_speed
		elif can_climb:
			velocity.y = maxf(velocity.y, 0.0 if gait == Gait.SNEAKING else -climb_speed)
		elif is_on_floor and rise > 0.0:
			velocity.y = sqrt(2.0 * GRAVITY * jump_height)


## Each axis alone and then both, so that the player still slides along an edge.
func _stop_at_edges(seconds: float) -> void:
	for axes: Vector3 in [Vector3(1, 0, 0), Vector3(0, 0, 1), Vector3(1, 0, 1)]:
		var ahead := AABB(box().position + velocity * axes * seconds, size)
		if not game.world.move_box(ahead, Vector3.DOWN * LOW_STEP).is_on_floor:
			velocity -= velocity * axes


func _turn(radians: Vector2) -> void:
	var turn := radians * game.settings.look_speed
	look(rotation.y - turn.x, pitch + (turn.y if game.settings.inverts_look else -turn.y))


func _is_down(action: StringName) -> bool:
	return has_control and Input.is_action_pressed(action)


func _sound_footsteps(seconds: float) -> void:
	_since_footstep += velocity.length() * seconds if is_on_floor and not is_on_wall else 0.0
	if _since_footstep > STRIDE:
		_since_footstep = 0.0
		var ground := game.outdoors.block_at(game.outdoors.cell_at(position + Vector3.DOWN * 0.2))
		game.effects.knock(ground, position, 0.18, 0.8)


func _on_stepped_up(height: float) -> void:
	eyes.position.y -= height
