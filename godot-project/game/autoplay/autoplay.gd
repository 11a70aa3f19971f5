class_name Autoplay
extends Node
## Plays the game by itself, through the input events of a keyboard and a mouse.
##
## It starts with `-- --autoplay SCRIPT FOLDER`, where SCRIPT is one of `SCRIPTS`,
## and keeps its worlds and pictures in that folder. It is part of the game because
## an exported one runs no script from outside. A game made from this one can delete this folder,
## and the lines of `main.gd` that name it.

## Never emitted: a script that has failed waits for it.
signal revived

const SCRIPTS: Array[String] = ["tour", "first_day", "second_day"]
const PATIENCE_FRAMES := 3000

var main: Main
var game: Game:
	get:
		return main.scene as Game


static func from_command_line(owner_main: Main) -> Autoplay:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 3 or arguments[0] != "--autoplay" or arguments[1] not in SCRIPTS:
		return null
	var autoplay: Autoplay = load("res://godot-project/game/autoplay/%s.gd" % arguments[1]).new()
	autoplay.main = owner_main
	owner_main.folder = arguments[2]
	return autoplay


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# Without a graphics card, drawing every frame would take most of the time.
	RenderingServer.render_loop_enabled = false
	await frames(2)
	await _play()
	print("The script is done.")
	main.quit()


## If it is not so, the program ends, and this never returns.
func expect(condition: bool, what: String) -> void:
	if not condition:
		push_error("Not so: " + what)
		await take_picture("failure")
		main.quit(1)
		await revived


func until(what: String, condition: Callable, patience := PATIENCE_FRAMES) -> void:
	for _frame: int in patience:
		if condition.call():
			return
		await frames(1)
	await expect(false, what)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


## Presses or lets go of the key or the button that an action is bound to.
func hold(action: StringName, is_down: bool) -> void:
	if Input.is_action_pressed(action) != is_down:
		var event: InputEvent = Bindings.event_of(action, Bindings.Device.KEYBOARD).duplicate()
		event.device = 0
		event.pressed = is_down
		Input.parse_input_event(event)


func tap(action: StringName) -> void:
	for is_down: bool in [true, false]:
		hold(action, is_down)
		await frames(2)


func type(text: String) -> void:
	for letter: String in text:
		for is_down: bool in [true, false]:
			var key := InputEventKey.new()
			key.unicode = letter.unicode_at(0)
			key.keycode = OS.find_keycode_from_string(letter)
			key.physical_keycode = key.keycode
			key.pressed = is_down
			Input.parse_input_event(key)
		await frames(1)
	await frames(1)


## Scrolls to a control if it must, and clicks it.
func click(control: Control, button := MOUSE_BUTTON_LEFT, is_shifted := false) -> void:
	var list := control.find_parent("Scroll") as Control
	while list and not list.get_global_rect().has_point(control.get_global_rect().get_center()):
		var is_below := control.global_position.y > list.global_position.y
		await _click_in(list, MOUSE_BUTTON_WHEEL_DOWN if is_below else MOUSE_BUTTON_WHEEL_UP)
	await _click_in(control, button, is_shifted)


func drag(from: Control, to: Control) -> void:
	await _use_mouse(from.get_global_rect().get_center(), MOUSE_BUTTON_LEFT, true, false)
	await _use_mouse(to.get_global_rect().get_center(), MOUSE_BUTTON_LEFT, false, false)


## The screen that shows.
func screen() -> Screen:
	return main.scene.get_node(^"Menus").top()


func control(control_name: String) -> Control:
	return screen().find_child(control_name, true, false)


func enter_world(button: String) -> void:
	await click(control(button))
	await until("the world opens", func() -> bool: return game != null)


func wait_for_loading() -> void:
	while game and not game.player.is_present:
		await frames(1)


func take_picture(title: String) -> void:
	RenderingServer.render_loop_enabled = true
	for _frame: int in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var path := main.folder.path_join(title + ".png")
	get_viewport().get_texture().get_image().save_png(path)
	print("Screenshot: ", path)


func _play() -> void:
	await frames(1)


func _click_in(target: Control, button: MouseButton, is_shifted := false) -> void:
	var point := target.get_global_rect().get_center()
	await _use_mouse(point, button, true, is_shifted)
	await _use_mouse(point, button, false, is_shifted)


func _use_mouse(point: Vector2, button: MouseButton, is_down: bool, is_shifted: bool) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = get_viewport().get_final_transform() * point
	Input.parse_input_event(motion)
	var event := InputEventMouseButton.new()
	event.position = motion.position
	event.button_index = button
	event.pressed = is_down
	event.shift_pressed = is_shifted
	Input.parse_input_event(event)
	await frames(2)
