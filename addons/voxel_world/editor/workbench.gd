@tool
extends Node
## What the tools work with, and the record of their strokes in the editor's history.

signal changed
signal depth_changed

const VoxelAim := preload("aim.gd")
const BlockValues := preload("block_values.gd")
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
## Another block starts with its defaults, and turns itself.
var block: StringName:
	set(value):
		if value != block:
			block = value
			values = {}
			turns_itself = true
		changed.emit()
## The values that were chosen for the block's properties. It may have lost some of them since.
var values: Dictionary:
	set(value):
		values = value
		changed.emit()
var state := 0:
	set(value):
		state = value
		changed.emit()
## While it does, `state` and the pose follow the aim, so a turn by hand goes on from what is shown.
var turns_itself := true:
	set(value):
		turns_itself = value
		if value:
			values.erase(&"pose")
			state = 0
		changed.emit()
var paste_turns := 0
var is_paste_mirrored := false:
	set(value):
		is_paste_mirrored = value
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


## The values that go with it. A fill has no one face, so it has a pose only if one was chosen.
func filling_values() -> Dictionary:
	var chosen := {} if is_removing else full_values()
	if turns_itself:
		chosen.erase(&"pose")
	return chosen


func block_type() -> VoxelBlock:
	return world.get_block_type(world.get_block_id(block)) if has_world() else null


## A value for each of the block's properties.
func full_values() -> Dictionary:
	return BlockValues.complete(block_type(), values)


## Unless the block was turned by hand, turns it as `place_block` would on a face with that normal.
func orient(aim: VoxelAim, normal: Vector3i) -> void:
	if turns_itself and block_type():
		var plan := world._plan_block(world.get_block_id(block), normal, aim.direction, aim.is_high)
		values[&"pose"] = plan.get("pose")
		if state != plan.state:
			state = plan.state


func put(cell: Vector3i, erases := false) -> void:
	var old := world.get_block(cell)
	if erases and old > VoxelWorld.AIR:
		world.set_block(cell, VoxelWorld.AIR)
	elif not erases and old >= 0:
		BlockValues.put(world, cell, world.get_block_id(block), state, full_values())
