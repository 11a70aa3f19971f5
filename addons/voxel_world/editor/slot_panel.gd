@tool
extends VBoxContainer
## Shows the slot that a world will open, and what it hides, with buttons to reset and find it.

## A running game changes the slot without a word to the editor.
const REFRESH_SECONDS := 1.0

var _world: VoxelWorld
var _slot: Dictionary
var _facts := _new_label("SlotFacts")
var _warning := _new_label("SlotWarning")
var _buttons := HFlowContainer.new()
var _question := ConfirmationDialog.new()


func _init(world: VoxelWorld) -> void:
	_world = world
	name = "SlotPanel"
	var theme_color := EditorInterface.get_editor_theme().get_color(&"warning_color", &"Editor")
	_warning.add_theme_color_override(&"font_color", theme_color)
	_add_button("Reset slot", _ask_to_reset)
	_add_button("Open folder", _open_folder)
	_question.title = "Reset slot"
	_question.ok_button_text = "Reset"
	_question.confirmed.connect(_reset)
	var timer := Timer.new()
	timer.wait_time = REFRESH_SECONDS
	timer.autostart = true
	timer.timeout.connect(_refresh)
	# Or the fields below would move a second after a change, from under the mouse.
	var history := EditorInterface.get_editor_undo_redo()
	for changed: Signal in [history.history_changed, history.version_changed]:
		changed.connect(_refresh, CONNECT_DEFERRED)
	for child: Node in [_facts, _warning, _buttons, _question, timer]:
		add_child(child)
	_refresh()


func _refresh() -> void:
	if not is_instance_valid(_world):
		return
	_slot = _world.call(&"_preview_slot")
	visible = not _world.save_slot.is_empty()
	_buttons.visible = not _slot.is_empty()
	if _slot.is_empty():
		_facts.text = "The game will create the slot “%s”." % _world.save_slot
	elif _slot.error:
		_facts.text = _slot.error
	else:
		var size_text := String.humanize_size(_slot.size)
		_facts.text = "Slot “%s”: seed %d, %s" % [_slot.name, _slot.seed, size_text]
	var warning: String = _slot.get("warning", "")
	if warning != _warning.text or not is_inside_tree():
		_world.update_configuration_warnings.call_deferred()
	_warning.text = warning
	_warning.visible = not warning.is_empty()


func _ask_to_reset() -> void:
	_question.dialog_text = (
		"Delete all that was played in “%s”, with its backups?\nWhat was built in the editor stays."
		% _slot.name
	)
	_question.popup_centered()


func _reset() -> void:
	if _slot and _world.delete_slot(_slot.name) != OK:
		var toaster := EditorInterface.get_editor_toaster()
		toaster.push_toast(_world.get_last_error(), EditorToaster.SEVERITY_ERROR)
	_refresh()


func _open_folder() -> void:
	OS.shell_show_in_file_manager(_slot.path)


func _add_button(text: String, action: Callable) -> void:
	var button := Button.new()
	button.name = text
	button.text = text
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(action)
	_buttons.add_child(button)


static func _new_label(title: String) -> Label:
	var label := Label.new()
	label.name = title
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	return label
