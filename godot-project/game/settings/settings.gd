class_name Settings
extends RefCounted
## The player's choices, and the file that keeps them.

## Emitted by `apply`, for those who have settings of their own to follow.
signal changed

const QUALITIES: Array[Quality] = [
	preload("low.tres"), preload("medium.tres"), preload("high.tres")
]
const LANGUAGES: Dictionary[String, String] = {"en": "English", "tr": "Türkçe"}
const UNREADABLE := "The defaults are in use. Before %s is written again, it is kept as %s."
const SECTION := "settings"
const SAVED: Array[StringName] = [
	&"language",
	&"quality",
	&"is_fullscreen",
	&"uses_safe_renderer",
	&"field_of_view",
	&"look_speed",
	&"inverts_look",
	&"volume",
	&"nickname",
	&"last_address",
]

var language := "en":
	set(value):
		language = value if value in LANGUAGES else "en"
var quality := 1:
	set(value):
		quality = clampi(value, 0, QUALITIES.size() - 1)
var is_fullscreen := false
## Compatibility, from the next start on.
var uses_safe_renderer := false
var field_of_view := 72.0:
	set(value):
		field_of_view = clampf(value, 50.0, 110.0)
var look_speed := 1.0:
	set(value):
		look_speed = clampf(value, 0.2, 3.0)
var inverts_look := false
var volume := 0.8:
	set(value):
		volume = clampf(value, 0.0, 1.0)
## What other players see.
var nickname := "":
	set(value):
		nickname = Doorman.tidy(value)
var last_address := ""
## It is empty unless the file could not be read.
var problem: String:
	get:
		var paths := [_path, _spare_path()].map(ProjectSettings.globalize_path)
		return tr(UNREADABLE) % paths if _is_unreadable else ""

var _path: String
var _is_unreadable := false


func _init(path: String) -> void:
	_path = path
	language = OS.get_locale_language()
	var file := ConfigFile.new()
	if FileAccess.file_exists(path):
		var text := FileAccess.get_file_as_string(path)
		_is_unreadable = FileAccess.get_open_error() != OK or file.parse(text) != OK
		_is_unreadable = (
			_is_unreadable or file.get_sections().is_empty() and FileAccess.get_size(path) > 0
		)
	if _is_unreadable:
		file.clear()
	for key: StringName in SAVED:
		var value: Variant = file.get_value(SECTION, key, get(key))
		# The file may have been edited by hand.
		if typeof(value) == typeof(get(key)) or value is int and get(key) is float:
			set(key, value)
	Bindings.read(file)
	if nickname.is_empty():
		nickname = "player%d" % randi_range(100, 999)


func preset() -> Quality:
	return QUALITIES[quality]


func make_safe() -> void:
	quality = 0
	is_fullscreen = false
	uses_safe_renderer = true


func apply() -> void:
	TranslationServer.set_locale(language)
	AudioServer.set_bus_volume_linear(0, volume)
	if is_fullscreen != (DisplayServer.window_get_mode() == DisplayServer.WINDOW_MODE_FULLSCREEN):
		DisplayServer.window_set_mode(
			(
				DisplayServer.WINDOW_MODE_FULLSCREEN
				if is_fullscreen
				else DisplayServer.WINDOW_MODE_WINDOWED
			)
		)
	changed.emit()


## What shows servers that a name is this player's. It has its own file, to outlive the settings.
func secret() -> String:
	var path := _path.get_base_dir().path_join("player.key")
	if not FileAccess.file_exists(path):
		var file := FileAccess.open(path, FileAccess.WRITE)
		if not file:
			return OS.get_unique_id()
		file.store_string(Crypto.new().generate_random_bytes(16).hex_encode())
		file.close()
	return FileAccess.get_file_as_string(path)


func save() -> Error:
	if _is_unreadable and DirAccess.rename_absolute(_path, _spare_path()) != OK:
		return ERR_FILE_CANT_WRITE
	_is_unreadable = false
	var file := ConfigFile.new()
	for key: StringName in SAVED:
		file.set_value(SECTION, key, get(key))
	Bindings.write(file)
	return file.save(_path)


func _spare_path() -> String:
	var number := 1
	while FileAccess.file_exists("%s.kept%d" % [_path, number]):
		number += 1
	return "%s.kept%d" % [_path, number]
