@tool
extends HBoxContainer
## The settings of the tool in hand.

const VoxelButtonBar := preload("button_bar.gd")
const VoxelPointer := preload("pointer.gd")
const VoxelWorkbench := preload("workbench.gd")

const WIDTH := 264
const FIELD_WIDTH := 112
## For each key, the setting that it changes and by how much.
const STEPS: Dictionary[int, Array] = {
	KEY_PAGEUP: [&"floor_height", 1],
	KEY_PAGEDOWN: [&"floor_height", -1],
	KEY_BRACKETRIGHT: [&"radius", 1],
	KEY_BRACKETLEFT: [&"radius", -1],
}
const HINTS: Dictionary[StringName, String] = {
	&"floor_height":
	"The height that building is locked to.\nPage Up, Page Down and Ctrl with the wheel change it.",
	&"depth":
	(
		"How far a box or a selection stands out of the face that it is drawn on.\n"
		+ "Below zero it goes in. The wheel changes it during a drag."
	),
	&"radius": "The brush's radius in blocks.\n[ and ] change it, as does the wheel during a drag.",
	&"strength": "How many blocks a click raises or lowers, or how much it smooths.",
}

var _bench: VoxelWorkbench
var _lock: Button
var _fields: Dictionary[StringName, SpinBox]


func _init(bench: VoxelWorkbench, pointer: VoxelPointer, bar: VoxelButtonBar) -> void:
	_bench = bench
	# With room for any tool's settings, the bar never wraps anew and the 3D view keeps its size.
	custom_minimum_size.x = WIDTH * EditorInterface.get_editor_scale()
	_lock = bar.add_button("Lock to floor", &"SnapGrid", KEY_L, "Build at one height only.")
	_lock.reparent(self, false)
	_lock.toggle_mode = true
	_lock.pressed.connect(pointer.toggle_floor)
	_add_field(&"floor_height", "Floor", -32768, 32768)
	_add_field(&"depth", "Depth", -VoxelWorkbench.MAX_DEPTH, VoxelWorkbench.MAX_DEPTH)
	_add_field(&"radius", "Radius", 1, VoxelWorkbench.MAX_RADIUS)
	_add_field(&"strength", "Strength", 1, VoxelWorkbench.MAX_STRENGTH)
	bench.changed.connect(_show_bench)
	_show_bench()


## Changes the setting whose key it is. Tells whether there is one.
func press(key: int) -> bool:
	if key in STEPS and _fields[STEPS[key][0]].visible:
		_fields[STEPS[key][0]].value += STEPS[key][1]
	# Even with no field to change, or Page Down would snap the world itself to the floor.
	return key in STEPS


func _add_field(setting: StringName, title: String, least: int, most: int) -> void:
	var field := SpinBox.new()
	field.name = title
	field.prefix = title
	field.accessibility_name = title
	field.tooltip_text = HINTS[setting]
	field.min_value = least
	field.max_value = most
	field.select_all_on_focus = true
	field.custom_minimum_size.x = FIELD_WIDTH * EditorInterface.get_editor_scale()
	field.value_changed.connect(func(value: float) -> void: _bench.set(setting, int(value)))
	var line := field.get_line_edit()
	line.text_submitted.connect(line.release_focus.unbind(1), CONNECT_DEFERRED)
	add_child(field)
	_fields[setting] = field


func _show_bench() -> void:
	for setting: StringName in _fields:
		_fields[setting].visible = _bench.tool and setting in _bench.tool.settings
		_fields[setting].set_value_no_signal(_bench.get(setting))
	_lock.visible = _fields[&"floor_height"].visible
	_lock.set_pressed_no_signal(_bench.is_floor_locked)
	_fields[&"floor_height"].modulate.a = 1.0 if _bench.is_floor_locked else 0.6
