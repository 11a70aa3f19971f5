@tool
extends EditorPlugin
## Adds the building tools, the inspector's extras and the export's checks to the editor.
##
## The library gives this script to a plugin that is already in the tree.

const Dock := preload("dock.gd")
const ExportCheck := preload("export_check.gd")
const Inspector := preload("inspector.gd")
const NewWorlds := preload("new_worlds.gd")
const Previews := preload("preview/previews.gd")
const VoxelPointer := preload("pointer.gd")
const VoxelWorkbench := preload("workbench.gd")

var _bench := VoxelWorkbench.new()
var _pointer := VoxelPointer.new(_bench)
var _dock := Dock.new(_bench, _pointer)
var _inspector := Inspector.new()
var _previews := Previews.new(_inspector.fields.block_with)
var _export_check := ExportCheck.new()


func _init() -> void:
	add_child(_bench)
	add_child(_pointer)
	add_child(NewWorlds.new())
	_bench.cursor.caption_changed.connect(update_overlays)
	add_dock(_dock)
	_dock.close()
	add_inspector_plugin(_inspector)
	add_inspector_plugin(_inspector.fields)
	add_inspector_plugin(_previews)
	resource_saved.connect(_inspector.fields.keep_saved)
	add_export_plugin(_export_check)
	add_undo_redo_inspector_hook_callback(_undo_side_effects)


func _exit_tree() -> void:
	remove_undo_redo_inspector_hook_callback(_undo_side_effects)
	remove_export_plugin(_export_check)
	remove_inspector_plugin(_previews)
	remove_inspector_plugin(_inspector.fields)
	remove_inspector_plugin(_inspector)
	remove_dock(_dock)
	_dock.free()


func _handles(object: Object) -> bool:
	return object is VoxelWorld


func _edit(object: Object) -> void:
	_bench.world = object as VoxelWorld


func _apply_changes() -> void:
	_inspector.fields.finish_typing()


func _make_visible(visible: bool) -> void:
	if visible:
		_dock.make_visible()
	else:
		_dock.close()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	if not _bench.has_world():
		return AFTER_GUI_INPUT_PASS
	if _dock.handle_shortcut(event) or _pointer.handle_mouse(camera, event):
		# Or the scene tree would go on to copy or delete the node itself.
		get_viewport().set_input_as_handled()
		return AFTER_GUI_INPUT_STOP
	return AFTER_GUI_INPUT_PASS


func _forward_3d_draw_over_viewport(overlay: Control) -> void:
	_bench.cursor.draw_caption(overlay)


## Some properties change others, which the inspector's own undo would not bring back.
func _undo_side_effects(history: Object, edited: Object, property: String, _value: Variant) -> void:
	_inspector.fields.keep_change(history, edited, property)
	var others: Array[StringName] = []
	if edited is VoxelVolume and property == "size":
		others = [&"_data"]
	elif edited is VoxelWorld and property == "source":
		others = [&"bounds_min", &"bounds_max"]
	elif edited is VoxelWorld and property == "draw_bounds":
		others = [&"_bounds_choice"]
	for other: StringName in others:
		(history as EditorUndoRedoManager).add_undo_property(edited, other, edited.get(other))
