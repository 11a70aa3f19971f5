class_name ControlsScreen
extends Screen
## Lists the actions, and binds one to whatever is pressed next.

## So that a stick at rest, or on its way back, binds nothing.
const STICK_THRESHOLD := 0.6

## The button whose action waits for an event.
var _listening: Button
var _buttons: Array[Button] = []


func _ready() -> void:
	for action: StringName in Bindings.ACTIONS:
		var label := Label.new()
		label.text = Bindings.ACTIONS[action]
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		%Actions.add_child(label)
		for device: Bindings.Device in Bindings.Device.values():
			%Actions.add_child(_new_button(action, device))
	first_focus = _buttons[0]


func _input(event: InputEvent) -> void:
	if not _listening or not _is_press(event):
		return
	get_viewport().set_input_as_handled()
	# The pause button cannot be bound, so it is always the way out.
	var is_wanted: bool = Bindings.device_of(event) == _listening.get_meta(&"device")
	if is_wanted and not event.is_action(&"pause"):
		Bindings.bind(_listening.get_meta(&"action"), event)
	_listening = null
	_refresh()


func _refresh() -> void:
	for button: Button in _buttons:
		button.text = Bindings.describe(button.get_meta(&"action"), button.get_meta(&"device"))


func _new_button(action: StringName, device: Bindings.Device) -> Button:
	var button := Button.new()
	button.name = "%s_%d" % [action, device]
	button.custom_minimum_size.x = 200
	button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	button.set_meta(&"action", action)
	button.set_meta(&"device", device)
	button.pressed.connect(_listen.bind(button))
	_buttons.append(button)
	return button


func _listen(button: Button) -> void:
	_listening = button
	button.text = tr("Press a button…")


func _is_press(event: InputEvent) -> bool:
	if event is InputEventJoypadMotion:
		return absf(event.axis_value) > STICK_THRESHOLD
	var is_key: bool = event is InputEventKey and event.physical_keycode != KEY_NONE
	var is_button := is_key or event is InputEventMouseButton or event is InputEventJoypadButton
	return is_button and event.is_pressed() and not event.is_echo()


func _on_reset_pressed() -> void:
	InputMap.load_from_project_settings()
	_refresh()
