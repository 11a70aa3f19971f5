class_name StartGuard
extends Node
## Notices a start that never reached its first frames, as when a graphics driver crashes.
##
## Its mark is in the file that overrides the project's settings. Godot reads that before it picks a
## renderer, so the start after a failed one is on Compatibility from the outset.

const FIRST_FRAMES := 30

var has_last_start_failed := false

var _path: String
var _settings: Settings
var _frames_left := 0


func _init(path: String, settings: Settings) -> void:
	_path = path
	_settings = settings
	process_mode = PROCESS_MODE_ALWAYS
	var file := ConfigFile.new()
	has_last_start_failed = file.load(path) == OK and file.has_section("starting")
	settings.changed.connect(_write)


func _process(_delta: float) -> void:
	if _frames_left > 0:
		_frames_left -= 1
		if _frames_left == 0:
			_write()


## Quitting early is no failure.
func _exit_tree() -> void:
	_frames_left = 0
	_write()


## To be called before anything new is drawn.
func watch() -> void:
	_frames_left = FIRST_FRAMES
	_write()


func _write() -> void:
	var file := ConfigFile.new()
	if _frames_left > 0:
		file.set_value("starting", "is_under_way", true)
	if _frames_left > 0 or _settings.uses_safe_renderer:
		file.set_value("rendering", "renderer/rendering_method", "gl_compatibility")
	file.save(_path)
