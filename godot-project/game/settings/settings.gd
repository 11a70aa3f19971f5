class_name Settings
extends RefCounted
## The player's choices, and the file that keeps them.

## Emitted by `apply`, for those who have settings of their own to follow.
signal changed

const QUALITIES: Array[Quality] = [
	preload("low.tres"), preload("medium.tres"), preload("high.tres")
]
const LANGUAGES: Dictionary[String, String] = {"en": "English", "tr": "Türkçe"}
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

var _path: String


func _init(path: String) -> void:
	_path = path
	language = OS.get_locale_language()
	var file := ConfigFile.new()
	file.load(path)
	for key: StringName in SAVED:
		var value: Variant = file.get_value(SECTION, key, get(key))
		# The file may have been edited by hand.
		if typeof(value) == typeof(get(key)) or value is int and get(key) is float:
			set(key, value)
	Bindings.read(file)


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


func save() -> Error:
	var file := ConfigFile.new()
	for key: StringName in SAVED:
		file.set_value(SECTION, key, get(key))
	Bindings.write(file)
	return file.save(_path)
