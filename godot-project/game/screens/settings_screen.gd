class_name SettingsScreen
extends Screen
## Changes the settings as they are chosen. Each control is named after its setting.

const CONTROLS := preload("controls_screen.tscn")
## How the value of each slider is written, and what it is multiplied by first.
const SLIDERS: Dictionary[String, Array] = {
	"field_of_view": ["%d°", 1.0], "look_speed": ["× %.1f", 1.0], "volume": ["%d%%", 100.001]
}

var _settings: Settings

@onready var _language: OptionButton = %Language
@onready var _quality: OptionButton = %Quality


static func create(settings: Settings) -> SettingsScreen:
	var screen: SettingsScreen = (
		load("res://godot-project/game/screens/settings_screen.tscn").instantiate()
	)
	screen._settings = settings
	return screen


func _ready() -> void:
	for language: String in Settings.LANGUAGES.values():
		_language.add_item(language)
	_language.select(Settings.LANGUAGES.keys().find(_settings.language))
	_language.item_selected.connect(_on_language_selected)
	for quality: Quality in Settings.QUALITIES:
		_quality.add_item(quality.title)
	_quality.select(_settings.quality)
	_quality.item_selected.connect(_change.bind(&"quality"))

	for control: Node in %Options.get_children():
		var setting := control.name.to_snake_case()
		if setting in SLIDERS:
			_connect_slider(control.get_child(0), control.get_child(1), setting)
		elif control is CheckButton:
			control.button_pressed = _settings.get(setting)
			control.toggled.connect(_change.bind(setting))


func _exit_tree() -> void:
	_settings.save()


func _connect_slider(slider: Slider, label: Label, setting: String) -> void:
	var show_value := func(value: float) -> void:
		label.text = SLIDERS[setting][0] % (value * SLIDERS[setting][1])
	slider.value = _settings.get(setting)
	show_value.call(slider.value)
	slider.value_changed.connect(show_value)
	slider.value_changed.connect(_change.bind(setting))


func _change(value: Variant, setting: StringName) -> void:
	_settings.set(setting, value)
	_settings.apply()


func _on_language_selected(index: int) -> void:
	_change(Settings.LANGUAGES.keys()[index], &"language")


func _on_controls_pressed() -> void:
	menus.open(CONTROLS.instantiate())
