extends Node
## Plays the tutorial's game through the X server's mouse and keyboard: first as the editor runs it,
## and then exported, where it looks for the hole that it dug.

const REPORT := "user://played.txt"
const HOLE := "user://hole.txt"
const PATIENCE_SECONDS := 120.0

var _visit := OS.get_environment("VISIT")
var _failure := ""
var _world: Node3D
var _player: CharacterBody3D


func _ready():
	if _visit not in ["start", "return"]:
		return
	_world = get_tree().current_scene.get_node("VoxelWorld")
	_player = get_tree().current_scene.get_node("Player")
	# Software draws a frame of the whole view in seconds.
	_world.view_distance = 48
	get_viewport().disable_3d = true
	var window := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	await _xdotool(["windowraise", window, "windowfocus", window])
	await _until("the player lands", _player.is_on_floor)
	await _until("the view is whole", func(): return _world.get_stats().jobs_pending == 0)
	if _visit == "return":
		var hole: Vector3i = str_to_var(FileAccess.get_file_as_string(HOLE))
		await _until("the hole outlasts Stop", func(): return _world.get_block(hole) == 0)
	await _play()
	var report := "Not so: " + _failure if _failure else _visit + " passed"
	if _visit == "return":
		print(report)
		get_tree().quit()
	else:
		FileAccess.open(REPORT, FileAccess.WRITE).store_string(report)


func _play():
	var sky := (await _take_picture("1-spawn")).get_pixel(600, 10)
	await _until("the sky is blue", func(): return sky.b > 0.7 and sky.b > sky.r + 0.2)
	var start := _player.position
	await _xdotool(["keydown", "w"])
	await _until("W walks", func(): return _player.position.z < start.z - 0.5)
	await _xdotool(["keyup", "w"])
	await _until("the player stops", func(): return _player.velocity.length() < 0.01)

	var camera := get_viewport().get_camera_3d()
	while camera.rotation_degrees.x > -35.0 and not _failure:
		var pitch := camera.rotation.x
		await _xdotool(["mousemove_relative", 0, 60])
		await _until("the mouse looks", func(): return camera.rotation.x < pitch)
	var aim := func(): return _world.raycast(camera.global_position, -camera.global_basis.z, 6.0)
	var planks: int = _world.get_block_id(&"planks")
	await _xdotool(["click", 3])
	await _until("the right button builds", func(): return aim.call().block == planks)
	await _take_picture("2-built")
	var saves := []
	for _block in 2:
		var cell: Vector3i = aim.call().cell
		await _xdotool(["click", 1])
		await _until("the left button digs", func(): return _world.get_block(cell) == 0)
		FileAccess.open(HOLE, FileAccess.WRITE).store_string(var_to_str(cell))
	_world.saving.connect(func(): _world.saved.connect(saves.append.bind(1)), CONNECT_ONE_SHOT)
	await _xdotool(["key", "e"])
	await _until("E frees the mouse", func(): return Input.mouse_mode == Input.MOUSE_MODE_VISIBLE)
	await _take_picture("3-blocks")
	if _visit == "start":
		# One more edit, since the save that has the hole may be over already.
		_world.set_save_value("is_played", true)
		await _until("the game saves unasked", func(): return saves)


func _until(what: String, condition: Callable):
	var deadline := Time.get_ticks_msec() + PATIENCE_SECONDS * 1000
	while not _failure and not condition.call():
		_failure = what if Time.get_ticks_msec() > deadline else ""
		await get_tree().process_frame


func _xdotool(arguments: Array):
	OS.execute("xdotool", arguments.map(str))
	await get_tree().process_frame


func _take_picture(title: String) -> Image:
	get_viewport().disable_3d = false
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	get_viewport().disable_3d = true
	picture.save_png(OS.get_environment("PICTURES").path_join("%s-game-%s.png" % [_visit, title]))
	return picture
