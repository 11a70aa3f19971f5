@tool
extends HFlowContainer
## Buttons with icons, each of which may have a key. They wrap where the dock is narrow.

var _keys: Dictionary[int, Button]


func add_button(title: String, icon: StringName, key: int, hint: String) -> Button:
	var button := Button.new()
	button.name = title
	button.theme_type_variation = &"FlatButton"
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.accessibility_name = title
	var shortcut := " (%s)" % OS.get_keycode_string(key) if key else ""
	button.tooltip_text = "%s%s\n%s" % [title, shortcut, hint]
	add_child(button)
	if key:
		_keys[key] = button
	return button


func get_button(title: String) -> Button:
	return get_node(title)


## Presses the button whose key it is. Tells whether there is one.
func press(key: int) -> bool:
	var button: Button = _keys.get(key)
	if not button:
		return false
	if button.button_group:
		button.button_pressed = true
	elif button.visible and not button.disabled:
		button.pressed.emit()
	return true
