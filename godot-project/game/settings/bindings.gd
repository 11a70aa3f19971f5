class_name Bindings
## Rebinds the input actions. Each has one key or mouse button, and one control of a gamepad.

enum Device { KEYBOARD, GAMEPAD }

const ACTIONS: Dictionary[StringName, String] = {
	&"move_forward": "Forward",
	&"move_back": "Backward",
	&"move_left": "Left",
	&"move_right": "Right",
	&"jump": "Jump, swim up",
	&"sprint": "Sprint",
	&"descend": "Sneak, dive",
	&"fly": "Fly (creative)",
	&"mine": "Mine, strike",
	&"use": "Place, use",
	&"inventory": "Inventory",
	&"journal": "Journal",
	&"map": "Map",
	&"chat": "Chat",
	&"throw": "Drop item",
	&"next_slot": "Next item",
	&"previous_slot": "Previous item",
	&"statistics": "Statistics",
}
const MOUSE_BUTTONS: Array[String] = [
	"Left click", "Right click", "Middle click", "Wheel up", "Wheel down"
]
const GAMEPAD_BUTTONS: Array[String] = [
	"A",
	"B",
	"X",
	"Y",
	"Select",
	"Guide",
	"Start",
	"L3",
	"R3",
	"LB",
	"RB",
	"D-pad up",
	"D-pad down",
	"D-pad left",
	"D-pad right",
]
## Each axis has its negative side, and then its positive one.
const GAMEPAD_AXES: Array[String] = [
	"Left stick left",
	"Left stick right",
	"Left stick up",
	"Left stick down",
	"Right stick left",
	"Right stick right",
	"Right stick up",
	"Right stick down",
	"LT",
	"LT",
	"RT",
	"RT",
]

## The kind of device that was last used, whose buttons the hints name.
static var last_device := Device.KEYBOARD
## Whether the mouse was used more recently than any key or button.
static var is_pointing := true


static func watch(event: InputEvent) -> void:
	if event.is_pressed():
		last_device = device_of(event)
	if event.is_pressed() or event is InputEventMouseMotion:
		is_pointing = event is InputEventMouse


static func device_of(event: InputEvent) -> Device:
	var is_gamepad := event is InputEventJoypadButton or event is InputEventJoypadMotion
	return Device.GAMEPAD if is_gamepad else Device.KEYBOARD


static func event_of(action: StringName, device: Device) -> InputEvent:
	for event: InputEvent in InputMap.action_get_events(action):
		if device_of(event) == device:
			return event
	return null


## An action that had the event gets this one's old event, so that none is left without.
static func bind(action: StringName, pressed: InputEvent) -> void:
	var event := _decode(_encode(pressed))
	var old := event_of(action, device_of(event))
	for other: StringName in ACTIONS:
		if _encode(event_of(other, device_of(event))) == _encode(event):
			_replace(other, old)
	_replace(action, event)


## The name of an action's key or button, in the player's language.
static func describe(action: StringName, device: Device) -> String:
	var event := event_of(action, device)
	if event is InputEventKey:
		var key: Key = event.physical_keycode
		if DisplayServer.get_name() != "headless":
			key = DisplayServer.keyboard_get_label_from_physical(key)
		return TranslationServer.translate(OS.get_keycode_string(key))
	if event is InputEventMouseButton:
		return _name_in(MOUSE_BUTTONS, event.button_index - 1)
	if event is InputEventJoypadButton:
		return _name_in(GAMEPAD_BUTTONS, event.button_index)
	return _name_in(GAMEPAD_AXES, event.axis * 2 + int(event.axis_value > 0.0))


static func write(file: ConfigFile) -> void:
	for action: StringName in ACTIONS:
		for device: String in Device:
			file.set_value(device.to_lower(), action, _encode(event_of(action, Device[device])))


static func read(file: ConfigFile) -> void:
	InputMap.load_from_project_settings()
	for action: StringName in ACTIONS:
		for device: String in Device:
			var event := _decode(str(file.get_value(device.to_lower(), action, "")))
			# An action that the file lacks may have this as its default, and then gets a free one.
			if event:
				bind(action, event)


static func _replace(action: StringName, event: InputEvent) -> void:
	InputMap.action_erase_event(action, event_of(action, device_of(event)))
	InputMap.action_add_event(action, event)


static func _name_in(names: Array[String], index: int) -> String:
	if index >= 0 and index < names.size():
		return TranslationServer.translate(names[index])
	return TranslationServer.translate("Button %d") % (index + 1)


static func _encode(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key %d" % event.physical_keycode
	if event is InputEventMouseButton:
		return "mouse %d" % event.button_index
	if event is InputEventJoypadButton:
		return "button %d" % event.button_index
	return "axis %d %d" % [event.axis, signf(event.axis_value)]


static func _decode(text: String) -> InputEvent:
	var event: InputEvent
	match Array(text.split(" ")):
		["key", var key]:
			event = InputEventKey.new()
			event.physical_keycode = int(key)
		["mouse", var button]:
			event = InputEventMouseButton.new()
			event.button_index = int(button)
		["button", var button]:
			event = InputEventJoypadButton.new()
			event.button_index = int(button)
		["axis", var axis, var side]:
			event = InputEventJoypadMotion.new()
			event.axis = clampi(int(axis), 0, JOY_AXIS_MAX - 1)
			event.axis_value = signf(float(side))
		_:
			return null
	# Any gamepad, and not only the one that was used to bind it.
	event.device = -1
	return event
