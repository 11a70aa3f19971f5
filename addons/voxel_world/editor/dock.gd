@tool
extends EditorDock
## The building tools' buttons and their keys, over the palette.

const Box := preload("tools/box.gd")
const Brush := preload("tools/brush.gd")
const Paint := preload("tools/paint.gd")
const Palette := preload("palette.gd")
const Paste := preload("tools/paste.gd")
const Pick := preload("tools/pick.gd")
const Select := preload("tools/select.gd")
const Sphere := preload("tools/sphere.gd")
const StructureDialog := preload("structure_dialog.gd")
const Workbench := preload("workbench.gd")

const COMMAND := KEY_MASK_CTRL

var _bench: Workbench
var _palette: Palette
var _select := Select.new()
var _structure_dialog := StructureDialog.new()
var _bar := HFlowContainer.new()
var _tools := ButtonGroup.new()
var _depth := SpinBox.new()
var _status := Label.new()
var _buttons: Dictionary[String, Button]
var _keys: Dictionary[int, Button]


func _init(bench: Workbench) -> void:
	name = "Voxels"
	icon_name = &"GridMap"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_ALL
	global = false
	transient = true
	_bench = bench
	_palette = Palette.new(bench)
	_palette.item_selected.connect(_on_block_chosen)

	var column := VBoxContainer.new()
	column.add_child(_bar)
	column.add_child(_palette)
	add_child(column)
	add_child(_structure_dialog)
	_add_tools()
	_add_options()
	_add_commands()
	_bar.add_child(_status)
	bench.changed.connect(_show_bench)
	_show_bench()


## Tells whether the event was one of the tools' keys. They work only while a tool is in hand.
func handle_shortcut(event: InputEvent) -> bool:
	var key := event as InputEventKey
	if not key or not key.pressed or key.echo or not _bench.tool:
		return false
	if key.keycode == KEY_ESCAPE and _bench.is_in_stroke():
		_bench.cancel_stroke()
		return true
	# A stroke takes every key, undo above all. The right button flies with them.
	if _bench.is_in_stroke() or Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		return _bench.is_in_stroke()
	var button: Button = _keys.get(key.keycode | COMMAND * int(key.is_command_or_control_pressed()))
	if not button or key.shift_pressed or key.alt_pressed:
		return false
	if button.button_group:
		button.button_pressed = true
	elif not button.disabled:
		button.pressed.emit()
	_bench.follow_mouse()
	return true


func _add_tools() -> void:
	_add_tool("Node", &"ToolSelect", KEY_ESCAPE, null, "Select and move nodes, as usual.")
	_buttons.Node.button_pressed = true
	_add_tool("Place", &"Edit", KEY_B, Brush.new(false), "Drag to add blocks. Shift erases.")
	_add_tool("Erase", &"Eraser", KEY_E, Brush.new(true), "Drag to take blocks away.")
	_add_tool("Paint", &"Bucket", KEY_P, Paint.new(), "Drag to replace blocks.")
	_add_tool("Box", &"BoxShape3D", KEY_X, Box.new(), "Drag out a box. Shift carves.")
	_add_tool("Sphere", &"SphereShape3D", KEY_C, Sphere.new(), "Drag out a ball. Shift carves.")
	_add_tool("Pick", &"ColorPick", KEY_I, Pick.new(), "Click a block to build with it.")
	_add_tool("Select", &"RegionEdit", KEY_M, _select, "Drag out a box to copy or save.")
	_add_tool("Paste", &"ActionPaste", COMMAND | KEY_V, Paste.new(), "Click to put down the copy.")


func _add_options() -> void:
	_bar.add_child(VSeparator.new())
	_add_button("Turn", &"RotateLeft", KEY_R, "Turn the block, or the copy.").pressed.connect(_turn)
	var flip := _add_button("Flip", &"MirrorY", KEY_U, "Turn slabs and stairs upside down.")
	flip.pressed.connect(func() -> void: _bench.state ^= 4)
	_depth.prefix = "Depth"
	_depth.custom_minimum_size.x = 110 * EditorInterface.get_editor_scale()
	_depth.min_value = -Workbench.MAX_DEPTH
	_depth.max_value = Workbench.MAX_DEPTH
	_depth.tooltip_text = (
		"How far a box or a selection stands out of the face that it is drawn on.\n"
		+ "Below zero it goes in. The wheel changes it during a drag."
	)
	_depth.value_changed.connect(_on_depth_changed)
	_bar.add_child(_depth)


func _add_commands() -> void:
	_bar.add_child(VSeparator.new())
	var copy := _add_button("Copy", &"ActionCopy", COMMAND | KEY_C, "Copy the selection.")
	copy.pressed.connect(_copy)
	var cut := _add_button("Cut", &"ActionCut", COMMAND | KEY_X, "Copy and erase the selection.")
	cut.pressed.connect(_copy)
	cut.pressed.connect(_delete)
	_add_button("Delete", &"Remove", KEY_DELETE, "Erase the selection.").pressed.connect(_delete)
	var save := _add_button("Save as structure", &"Save", KEY_NONE, "For a biome to place.")
	save.pressed.connect(func() -> void: _structure_dialog.ask(_bench.world.copy(_bench.selection)))
	var clear := _add_button("Clear all edits", &"Clear", KEY_NONE, "Go back to the bare source.")
	clear.pressed.connect(_clear)


func _add_tool(title: String, icon: StringName, key: int, tool: RefCounted, hint: String) -> void:
	if tool:
		tool.bench = _bench
	var button := _add_button(title, icon, key, hint)
	button.toggle_mode = true
	button.button_group = _tools
	button.toggled.connect(_on_tool_toggled.bind(title, tool))


func _add_button(title: String, icon: StringName, key: int, hint: String) -> Button:
	var button := Button.new()
	button.name = title
	button.theme_type_variation = &"FlatButton"
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.accessibility_name = title
	var shortcut := " (%s)" % OS.get_keycode_string(key) if key else ""
	button.tooltip_text = "%s%s\n%s" % [title, shortcut, hint]
	_bar.add_child(button)
	_buttons[title] = button
	if key:
		_keys[key] = button
	return button


func _show_bench() -> void:
	_depth.set_value_no_signal(_bench.depth)
	for title: String in ["Copy", "Cut", "Delete", "Save as structure"]:
		_buttons[title].disabled = not _bench.selection.has_volume()
	var size := _bench.selection.size
	var notes := [
		"Turned %d°" % (_bench.state % 4 * 90) if _bench.state & 3 else "",
		"Upside down" if _bench.state & 4 else "",
		"%d × %d × %d selected" % [size.x, size.y, size.z] if size else "",
	]
	_status.text = " · ".join(notes.filter(func(note: String) -> bool: return note != ""))


func _turn() -> void:
	_bench.state = _bench.state & ~3 | (_bench.state + 1) & 3


func _copy() -> void:
	_bench.clipboard = _bench.world.copy(_bench.selection)


func _delete() -> void:
	_bench.record("Erase selection", _bench.world.fill_box.bind(_bench.selection, VoxelWorld.AIR))


func _clear() -> void:
	_bench.record("Clear all edits", _bench.world._restore_snapshot.bind(null))


func _on_tool_toggled(is_on: bool, title: String, tool: RefCounted) -> void:
	if is_on:
		_bench.tool = tool
		_bench.action_name = title + " blocks"
		_bench.selection = AABB()


func _on_depth_changed(depth: float) -> void:
	_bench.depth = int(depth)
	_select.deepen()


## Choosing a block means building with it.
func _on_block_chosen(_index: int) -> void:
	if _tools.get_pressed_button().name not in [&"Paint", &"Box", &"Sphere"]:
		_buttons.Place.button_pressed = true
