class_name Screen
extends Container
## A page of the menus.

signal closed

## For the keyboard and the gamepad.
@export var first_focus: Control
## The input actions that close it.
@export var closed_by: Array[StringName] = [&"ui_cancel"]
@export var dims_the_view := true
@export var pauses_the_game := true

var menus: Menus


func is_closed_by(event: InputEvent) -> bool:
	return closed_by.any(func(action: StringName) -> bool: return event.is_action_pressed(action))


func close() -> void:
	menus.close(self)


## Another screen is opened over it.
func cover() -> void:
	if get_viewport().gui_get_focus_owner():
		first_focus = get_viewport().gui_get_focus_owner()
	hide()


## It has been opened, or the screen over it has been closed.
func uncover() -> void:
	show()
	_refresh()
	if first_focus:
		first_focus.grab_focus()


func _refresh() -> void:
	pass
