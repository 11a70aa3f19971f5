@tool
extends EditorDock
## The building tools' buttons and their keys, over the palette.

const BlockPanel := preload("block_panel.gd")
const Box := preload("tools/box.gd")
const Brush := preload("tools/brush.gd")
const VoxelButtonBar := preload("button_bar.gd")
const Paint := preload("tools/paint.gd")
const VoxelPalette := preload("palette.gd")
const Paste := preload("tools/paste.gd")
const Pick := preload("tools/pick.gd")
const VoxelPointer := preload("pointer.gd")
const Replace := preload("tools/replace.gd")
const VoxelSculpt := preload("tools/sculpt.gd")
const Select := preload("tools/select.gd")
const Sphere := preload("tools/sphere.gd")
const StructureDialog := preload("structure_dialog.gd")
const VoxelToolSettings := preload("tool_settings.gd")
const VoxelWorkbench := preload("workbench.gd")

const COMMAND := KEY_MASK_CTRL

var _bench: VoxelWorkbench
var _pointer: VoxelPointer
var _palette: VoxelPalette
var _settings: VoxelToolSettings
var _select := Select.new()
var _structure_dialog := StructureDialog.new()
var _clear_dialog := ConfirmationDialog.new()
var _bar := VoxelButtonBar.new()
## Holds the palette and the panel of its chosen block.
var _shelf := BoxContainer.new()
var _tools := ButtonGroup.new()


func _init(bench: VoxelWorkbench, pointer: VoxelPointer) -> void:
	name = "Voxels"
	icon_name = &"GridMap"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_ALL
	global = false
	transient = true
	_bench = bench
	_pointer = pointer
	_palette = VoxelPalette.new(bench)
	_palette.item_selected.connect(_on_block_chosen)
	_clear_dialog.title = "Clear all edits"
	_clear_dialog.ok_button_text = "Clear"
	_clear_dialog.confirmed.connect(_clear)

	_bar.add_theme_constant_override(&"h_separation", 2)
	var column := VBoxContainer.new()
	column.add_child(_bar)
	column.add_child(_shelf)
	_shelf.size_flags_vertical = SIZE_EXPAND_FILL
	_shelf.add_child(_palette)
	_shelf.add_child(BlockPanel.new(bench, _bar))
	for child: Node in [column, _structure_dialog, _clear_dialog]:
		add_child(child)
	_add_tools()
	_add_land_brushes()
	_add_commands()
	_settings = VoxelToolSettings.new(bench, pointer, _bar)
	_bar.add_child(_settings)
	bench.depth_changed.connect(_select.deepen)
	_bar.add_child(_palette.search)
	bench.changed.connect(_show_bench)
	_show_bench()


func _update_layout(layout: int) -> void:
	_shelf.vertical = layout == DOCK_LAYOUT_VERTICAL


## Tells whether the event was one of the tools' keys. They work only while a tool is in hand.
func handle_shortcut(event: InputEvent) -> bool:
	var key := event as InputEventKey
	if not key or not key.pressed or not _bench.tool:
		return false
	if key.keycode == KEY_ESCAPE and _bench.is_in_stroke():
		_bench.cancel_stroke()
		return true
	# A stroke takes every key, undo above all. The right button flies with them.
	if _bench.is_in_stroke() or Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		return _bench.is_in_stroke()
	if key.shift_pressed or key.alt_pressed:
		return false
	var code := key.keycode | COMMAND * int(key.is_command_or_control_pressed())
	var is_handled := _settings.press(code) or not key.echo and _bar.press(code)
	if is_handled:
		_pointer.follow_mouse()
	return is_handled


func _add_tools() -> void:
	_add_tool("Node", &"ToolSelect", KEY_ESCAPE, null, "Select and move nodes, as usual.")
	_bar.get_button("Node").set_pressed_no_signal(true)
	_add_tool("Place", &"Edit", KEY_B, Brush.new(false), "Drag to add blocks. Shift erases.")
	_add_tool("Erase", &"Eraser", KEY_E, Brush.new(true), "Drag to take blocks away.")
	_add_tool("Paint", &"Bucket", KEY_P, Paint.new(), "Drag to replace blocks.")
	_add_tool("Box", &"BoxShape3D", KEY_X, Box.new(), "Drag out a box. Shift carves.")
	_add_tool("Sphere", &"SphereShape3D", KEY_C, Sphere.new(), "Drag out a ball. Shift carves.")
	_add_tool("Pick", &"ColorPick", KEY_I, Pick.new(), "Click a block to build with it.")
	_add_tool("Select", &"RegionEdit", KEY_M, _select, "Drag out a box to copy or save.")
	_add_tool("Paste", &"ActionPaste", COMMAND | KEY_V, Paste.new(), "Click to put down the copy.")


func _add_land_brushes() -> void:
	_bar.add_child(VSeparator.new())
	var raise := VoxelSculpt.new(VoxelSculpt.VoxelSculptMode.RAISE)
	_add_tool("Raise", &"MoveUp", KEY_G, raise, "Hold or drag to raise the ground. Shift lowers.")
	var lower := VoxelSculpt.new(VoxelSculpt.VoxelSculptMode.LOWER)
	_add_tool("Lower", &"MoveDown", KEY_H, lower, "Hold or drag to lower the ground. Shift raises.")
	var smooth := VoxelSculpt.new(VoxelSculpt.VoxelSculptMode.SMOOTH)
	_add_tool("Smooth", &"CurveInOut", KEY_J, smooth, "Hold or drag to even out the ground.")
	var hint := "Drag to replace only the type of block that you begin on. Shift erases it."
	_add_tool("Replace", &"Loop", KEY_K, Replace.new(), hint)


func _add_commands() -> void:
	_bar.add_child(VSeparator.new())
	_add_command("Turn", &"RotateLeft", KEY_R, _turn, "Turn the block, or the copy.")
	_add_command("Flip", &"MirrorY", KEY_U, _flip, "Turn slabs and stairs upside down.")
	_bar.get_button("Flip").toggle_mode = true
	_add_command("Mirror", &"MirrorX", KEY_N, _mirror, "Swap the copy's left and right.")
	_bar.get_button("Mirror").toggle_mode = true
	_add_command("Copy", &"ActionCopy", COMMAND | KEY_C, _copy, "Copy the selection.")
	_add_command("Cut", &"ActionCut", COMMAND | KEY_X, _cut, "Copy and erase the selection.")
	_add_command("Delete", &"Remove", KEY_DELETE, _delete, "Erase the selection.")
	_add_command("Paste a file", &"Load", KEY_NONE, _ask_for_file, "A schematic, or a model.")
	_add_command("Save as structure", &"Save", KEY_NONE, _save, "For a biome to place.")
	_add_command(
		"Clear all edits", &"Clear", KEY_NONE, _ask_to_clear, "Go back to the bare source."
	)


func _add_tool(title: String, icon: StringName, key: int, tool: RefCounted, hint: String) -> void:
	if tool:
		tool.bench = _bench
	var button := _bar.add_button(title, icon, key, hint)
	button.toggle_mode = true
	button.button_group = _tools
	button.toggled.connect(_on_tool_toggled.bind(title, tool))


func _add_command(title: String, icon: StringName, key: int, run: Callable, hint: String) -> void:
	_bar.add_button(title, icon, key, hint).pressed.connect(run)


func _show_bench() -> void:
	_bar.get_button("Flip").set_pressed_no_signal(_bench.state & 4)
	_bar.get_button("Mirror").set_pressed_no_signal(_bench.is_paste_mirrored)
	for title: String in ["Copy", "Cut", "Delete", "Save as structure"]:
		_bar.get_button(title).disabled = not _bench.selection.has_volume()


func _turn() -> void:
	if _tools.get_pressed_button().name == &"Paste":
		_bench.paste_turns = (_bench.paste_turns + 1) % 4
	else:
		_bench.turns_itself = false
		_bench.state = _bench.state & ~3 | (_bench.state + 1) & 3


func _flip() -> void:
	_bench.turns_itself = false
	_bench.state ^= 4


func _mirror() -> void:
	_bench.is_paste_mirrored = not _bench.is_paste_mirrored


func _copy() -> void:
	_bench.clipboard = _bench.world.copy(_bench.selection)


func _cut() -> void:
	_copy()
	_delete()


func _delete() -> void:
	_bench.record("Erase selection", _bench.world.fill_box.bind(_bench.selection, VoxelWorld.AIR))


func _ask_for_file() -> void:
	EditorInterface.popup_quick_open(_paste_file, [&"VoxelVolume"])


func _paste_file(path: String) -> void:
	if path:
		_bench.clipboard = load(path)
		_bar.get_button("Paste").button_pressed = true


func _save() -> void:
	_structure_dialog.ask(_bench.world.copy(_bench.selection))


func _ask_to_clear() -> void:
	var world := _bench.world
	if not world._differs_from_snapshot(null):
		EditorInterface.get_editor_toaster().push_toast("%s has no edits to clear." % world.name)
		return
	var question := "Take away all that was built or dug in %s?\nEdited cells: %d. You can undo this."
	_clear_dialog.dialog_text = question % [world.name, world.get_stats().edited_cells]
	_clear_dialog.popup_centered()


func _clear() -> void:
	_bench.record("Clear all edits", _bench.world._restore_snapshot.bind(null))


func _on_tool_toggled(is_on: bool, title: String, tool: RefCounted) -> void:
	if is_on:
		_bench.tool = tool
		_bench.action_name = title + (" ground" if tool is VoxelSculpt else " blocks")
		_bench.selection = AABB()


## Choosing a block means building with it.
func _on_block_chosen(_index: int) -> void:
	if _tools.get_pressed_button().name not in [&"Paint", &"Box", &"Sphere", &"Replace"]:
		_bar.get_button("Place").button_pressed = true
