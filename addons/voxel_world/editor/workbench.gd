@tool
extends Node
## What the tools work with, and the strokes of the mouse that drive them.

signal changed

const Aim := preload("aim.gd")
const Marker := preload("marker.gd")
const Tool := preload("tools/tool.gd")

const MAX_DEPTH := 256
const SELECTED := Color(1.0, 0.7, 0.25)

var world: VoxelWorld:
	set(value):
		cancel_stroke()
		world = value
		selection = AABB()
## With none, the mouse is the editor's.
var tool: Tool:
	set(value):
		cancel_stroke()
		tool = value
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
		changed.emit()
var selection: AABB:
	set(value):
		selection = value
		_selection_marker.hide()
		if selection.has_volume():
			_selection_marker.mark(Aim.grid_of(world), selection, SELECTED)
		changed.emit()
var clipboard: VoxelVolume
## Shift makes a tool take blocks away.
var is_removing := false

var _cursor := Marker.new()
var _selection_marker := Marker.new()
## The edits as they were when the stroke began.
var _before: RefCounted
var _camera: Camera3D
var _mouse: Vector2


func _init() -> void:
	add_child(_cursor)
	add_child(_selection_marker)


func _process(_delta: float) -> void:
	if _cursor.visible and not is_in_stroke():
		var view: Control = _camera.get_viewport().get_parent()
		_cursor.visible = view.get_global_rect().has_point(view.get_global_mouse_position())


func has_world() -> bool:
	return is_instance_valid(world) and world.is_inside_tree()


## Tells whether the event was the tool's.
func handle_mouse(camera: Camera3D, event: InputEvent) -> bool:
	if not tool or event is not InputEventMouse:
		return false
	_camera = camera
	_mouse = event.position
	if not is_in_stroke():
		is_removing = event.shift_pressed
	if event is InputEventMouseButton:
		return _handle_button(event)
	follow_mouse()
	return is_in_stroke()


func follow_mouse() -> void:
	if not tool or not _camera:
		return
	var aim := Aim.new(world, _camera, _mouse)
	_cursor.hide()
	if is_in_stroke():
		tool.drag(aim)
	elif aim.has_hit:
		tool.hover(aim)


func is_in_stroke() -> bool:
	return _before != null


func cancel_stroke() -> void:
	if is_in_stroke() and is_instance_valid(world):
		world._restore_snapshot(_before)
	_before = null
	_cursor.hide()


## Does `change` as one step of the editor's history.
func record(title: String, change: Callable) -> void:
	cancel_stroke()
	_before = world._take_snapshot()
	change.call()
	_commit(title)


func mark(area: AABB, color: Color, is_round := false) -> void:
	_cursor.mark(Aim.grid_of(world), area, color, is_round)


## The id that a box or a ball is filled with.
func filling() -> int:
	return VoxelWorld.AIR if is_removing else world.get_block_id(block)


func put(cell: Vector3i, erases := false) -> void:
	var id := VoxelWorld.AIR if erases else world.get_block_id(block)
	var old := world.get_block(cell)
	if old >= 0 and (old != id or not erases and world.get_block_state(cell) != state):
		world.set_block(cell, id, state)


func _handle_button(event: InputEventMouseButton) -> bool:
	var aim := Aim.new(world, _camera, _mouse)
	if not is_in_stroke():
		# With Alt, the left button turns the view.
		var begins := event.pressed and event.button_index == MOUSE_BUTTON_LEFT
		if begins and not event.alt_pressed and aim.has_hit:
			_before = world._take_snapshot()
			tool.start = aim
			tool.drag(aim)
		return event.button_index == MOUSE_BUTTON_LEFT and not event.alt_pressed
	match [event.button_index, event.pressed]:
		[MOUSE_BUTTON_LEFT, false]:
			tool.release(aim)
			_commit(action_name)
		[MOUSE_BUTTON_RIGHT, true]:
			cancel_stroke()
		[MOUSE_BUTTON_WHEEL_UP, true]:
			depth += 2 if depth == -1 else 1
		[MOUSE_BUTTON_WHEEL_DOWN, true]:
			depth -= 2 if depth == 1 else 1
	follow_mouse()
	return true


func _commit(title: String) -> void:
	if world._differs_from_snapshot(_before):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action(title, UndoRedo.MERGE_DISABLE, world)
		history.add_do_method(world, &"_restore_snapshot", world._take_snapshot())
		history.add_undo_method(world, &"_restore_snapshot", _before)
		history.commit_action(false)
	_before = null
