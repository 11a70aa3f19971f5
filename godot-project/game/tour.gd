class_name Tour
extends Node
## Plays the game for a few seconds through its own input actions, takes a screenshot, prints a
## summary and quits. It starts with `-- --tour FOLDER`, and saves only in that folder.

var _game: Game
var _folder: String
var _changes := 0


static func from_command_line(game: Game) -> Tour:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 2 or arguments[0] != "--tour":
		return null
	var tour := Tour.new()
	tour._game = game
	tour._folder = arguments[1]
	game.world.save_folder = tour._folder.path_join("saves")
	return tour


func _ready() -> void:
	var world := _game.world
	var player := _game.player
	world.block_changed.connect(_on_block_changed.unbind(3))
	# Without a graphics card, drawing every frame would take most of the time.
	RenderingServer.render_loop_enabled = false
	await world.view_ready

	var start := player.position
	await _hold(&"move_forward", 60)
	await _hold(&"jump", 50)
	var walked := player.position.distance_to(start)
	var dug := await _click_around(&"dig", -0.75, [0.55, 0.8, 1.05])
	var placed := 0
	for yaw: float in [-0.15, -0.42, -0.66]:
		await _tap(&"next_block")
		placed += await _click_around(&"place", -0.36, [yaw])
	player.look(0.0, 0.0)
	await _hold(&"move_back", 12)
	player.look(-0.2, -0.26)

	var has_picture := await _take_screenshot()
	var is_saved := world.save_now() == OK
	print("Walked %.1f blocks, dug %d and placed %d." % [walked, dug, placed])
	print("Saved: %s. Counters: %s" % [is_saved, world.get_stats()])
	var is_success := walked > 2.0 and dug > 0 and placed > 0 and is_saved and has_picture
	get_tree().quit(0 if is_success and player.is_on_floor() else 1)


func _hold(action: StringName, steps: int) -> void:
	_send(action, true)
	for _step: int in steps:
		await get_tree().physics_frame
	_send(action, false)
	while not _game.player.is_on_floor():
		await get_tree().physics_frame


func _tap(action: StringName) -> void:
	for is_pressed: bool in [true, false]:
		_send(action, is_pressed)
		await get_tree().process_frame
		await get_tree().process_frame


## Returns how many blocks changed.
func _click_around(action: StringName, pitch: float, yaws: Array[float]) -> int:
	var before := _changes
	for yaw: float in yaws:
		_game.player.look(yaw, pitch)
		await _tap(action)
	return _changes - before


func _send(action: StringName, is_pressed: bool) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = is_pressed
	Input.parse_input_event(event)


func _take_screenshot() -> bool:
	RenderingServer.render_loop_enabled = true
	for _frame: int in 3:
		await RenderingServer.frame_post_draw
	var path := _folder.path_join("screenshot.png")
	print("Screenshot: ", path)
	return get_viewport().get_texture().get_image().save_png(path) == OK


func _on_block_changed() -> void:
	_changes += 1
