@tool
extends EditorProperty
## A switch and a slider for a world's slice. Godot's own field cannot be dragged from infinity.

var _switch := CheckBox.new()
var _height := EditorSpinSlider.new()


func _init() -> void:
	var row := HBoxContainer.new()
	_switch.tooltip_text = "Cut away the blocks from this height up"
	_switch.toggled.connect(func(is_on: bool) -> void: _change(_height.value if is_on else INF))
	_height.editing_integer = true
	_height.control_state = EditorSpinSlider.CONTROL_STATE_PREFER_SLIDER
	_height.allow_greater = true
	_height.allow_lesser = true
	_height.size_flags_horizontal = SIZE_EXPAND_FILL
	_height.value_changed.connect(_change)
	for control: Control in [_switch, _height]:
		row.add_child(control)
		add_focusable(control)
	add_child(row)


func _update_property() -> void:
	var world := get_edited_object() as VoxelWorld
	_switch.set_pressed_no_signal(world.slice_height != INF)
	_height.set_block_signals(true)
	_height.min_value = world.bounds_min.y
	_height.max_value = world.bounds_max.y
	if is_finite(world.slice_height):
		_height.value = ceilf(world.slice_height)
	_height.set_block_signals(false)
	_height.modulate.a = 1.0 if _switch.button_pressed else 0.5


func _set_read_only(is_read_only: bool) -> void:
	_switch.disabled = is_read_only
	_height.read_only = is_read_only


func _change(height: float) -> void:
	emit_changed(get_edited_property(), height)
