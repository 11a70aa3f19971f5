@tool
extends EditorProperty
## A name that is set only once it is whole, since each change of it rebuilds the land.

const GROUP := &"_voxel_name_fields"

var _line := LineEdit.new()
var _shown := ""


func _init() -> void:
	_line.text_submitted.connect(commit.unbind(1))
	_line.focus_exited.connect(commit)
	_line.gui_input.connect(_on_line_input)
	add_child(_line)
	add_focusable(_line)
	add_to_group(GROUP)


func _update_property() -> void:
	# A resource may be freed while it shows, as when the scene is reloaded.
	if not get_edited_object():
		return
	var value: Variant = get_edited_object().get(get_edited_property())
	# A variant's field is null until it is ticked.
	_shown = "" if value == null else str(value)
	_line.text = _shown


func _set_read_only(is_locked: bool) -> void:
	_line.editable = not is_locked


func commit() -> void:
	if _line.text != _shown and get_edited_object():
		_shown = _line.text
		var type := typeof(get_edited_object().get(get_edited_property()))
		emit_changed(
			get_edited_property(), type_convert(_shown, type if type else TYPE_STRING_NAME)
		)


func _on_line_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		_update_property()
