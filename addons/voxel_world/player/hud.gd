extends CanvasLayer
## What the player sees over the world, and whether the mouse steers or points.

const VoxelPlayerHotbar := preload("hotbar.gd")

const HELP_SECONDS := 15.0

## It takes the place of the mouse mode where there is no mouse, as in a headless game.
var _wants_mouse := false
var _help_seconds_left := HELP_SECONDS

@onready var _water: ColorRect = $Water
@onready var _water_color := _water.color
@onready var _crosshair: Control = $Crosshair
@onready var _help: Control = $Help
@onready var _hotbar: VoxelPlayerHotbar = $Hotbar


func _exit_tree() -> void:
	if has_mouse():
		_free_mouse()


func _process(delta: float) -> void:
	_help_seconds_left -= delta
	_crosshair.visible = has_mouse()
	_help.visible = not _hotbar.is_list_open and (_help_seconds_left > 0.0 or not has_mouse())


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var key: Key = event.physical_keycode if event is InputEventKey else KEY_NONE
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if is_click and not has_mouse() or _hotbar.is_list_open and key in [KEY_E, KEY_ESCAPE]:
		take_mouse()
		# Or the same click would dig.
		get_viewport().set_input_as_handled()
	elif has_mouse() and key in [KEY_E, KEY_ESCAPE]:
		_free_mouse()
		_hotbar.is_list_open = key == KEY_E
	elif has_mouse() or _hotbar.is_list_open:
		_hotbar.switch_slot(event)


## A menu of the game's own may free the mouse too, and give it back.
func has_mouse() -> bool:
	if DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE):
		return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	return _wants_mouse


func take_mouse() -> void:
	_wants_mouse = true
	_hotbar.is_list_open = false
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func show_world(world: VoxelWorld, block_at_eyes: VoxelBlock) -> void:
	_hotbar.follow(world)
	_water.visible = block_at_eyes != null and block_at_eyes.liquid
	var glows := _water.visible and block_at_eyes.light_emission > 0
	_water.color = Color(block_at_eyes.light_color, 0.8) if glows else _water_color


func _free_mouse() -> void:
	_wants_mouse = false
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
