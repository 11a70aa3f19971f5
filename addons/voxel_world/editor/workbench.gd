@tool
extends Node
## What the tools work with, and the record of their strokes in the editor's history.

signal changed
signal depth_changed

const VoxelAim := preload("aim.gd")
const Cursor := preload("cursor.gd")
const Marker := preload("marker.gd")
const VoxelEditorTool := preload("tools/tool.gd")

const MAX_DEPTH := 256
const MAX_RADIUS := 32
const MAX_STRENGTH := 8
const SELECTED := Color(1.0, 0.7, 0.25)

var world: VoxelWorld:
	set(value):
		cancel_stroke()
		world = value
		cursor.world = value
		selection = AABB()
## With none, the mouse is the editor's.
var tool: VoxelEditorTool:
	set(value):
		cancel_stroke()
		tool = value
		changed.emit()
## What the editor's history calls a stroke of the tool.
var action_name: String
var block: StringName:
	set(value):
		block = value
		changed.emit()
var state := 0:
	set(value):
		state = value
		changed.emit()
var depth := 1:
	set(value):
		depth = clampi(value, -MAX_DEPTH, MAX_DEPTH)
		depth_changed.emit()
		changed.emit()
var radius := 6:
	set(value):
		radius = clampi(value, 1, MAX_RADIUS)
		changed.emit()
var strength := 2
var is_floor_locked := false:
	set(value):
		is_floor_locked = value
		changed.emit()
var floor_height := 0:
	set(value):
		floor_height = clampi(value, world.bounds_min.y, world.bounds_max.y - 1)
		is_floor_locked = true
var selection: AABB:
	set(value):
		selection = value
		_selection_marker.hide()
		if selection.has_volume():
			_selection_marker.mark(VoxelAim.grid_of(world), selection, SELECTED)
		changed.emit()
var clipboard: VoxelVolume
## Shift makes a tool take blocks away.
var is_removing := false
var cursor := Cursor.new()

var _selection_marker := Marker.new()
## The edits as they were when the stroke began.
var _before: RefCounted


func _init() -> void:
	add_child(cursor)
	add_child(_selection_marker)
	EditorInterface.get_editor_undo_redo().version_changed.connect(cursor.put_away)


func has_world() -> bool:
	return is_instance_valid(world) and world.is_inside_tree()


func is_on_floor() -> bool:
	return is_floor_locked and tool and &"floor_height" in tool.settings


func is_in_stroke() -> bool:
	return _before != null


func begin_stroke() -> void:
	_before = world._take_snapshot()


func commit_stroke(title: String) -> void:
	if world._differs_from_snapshot(_before):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action(title, UndoRedo.MERGE_DISABLE, world)
		history.add_do_method(world, &"_restore_snapshot", world._take_snapshot())
		history.add_undo_method(world, &"_restore_snapshot", _before)
		history.commit_action(false)
	_before = null


func cancel_stroke() -> void:
	if is_in_stroke() and is_instance_valid(world):
		world._restore_snapshot(_before)
	_before = null
	cursor.clear()


## Does `change` as one step of the editor's history.
func record(title: String, change: Callable) -> void:
	cancel_stroke()
	begin_stroke()
	change.call()
	commit_stroke(title)


## The id that a box or a ball is filled with.
func filling() -> int:
	return VoxelWorld.AIR if is_removing else world.get_block_id(block)


func put(cell: Vector3i, erases := false) -> void:
	var id := VoxelWorld.AIR if erases else world.get_block_id(block)
	var old := world.get_block(cell)
	if old >= 0 and (old != id or not erases and world.get_block_state(cell) != state):
		world.set_block(cell, id, state)
