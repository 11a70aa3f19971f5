@tool
extends Node
## What the tools work with, and the strokes of the mouse that drive them.

signal changed
signal depth_changed

const Aim := preload("aim.gd")
const Cursor := preload("cursor.gd")
const FloorGrid := preload("floor_grid.gd")
const Marker := preload("marker.gd")
const Tool := preload("tools/tool.gd")

const MAX_DEPTH := 256
const MAX_RADIUS := 32
const MAX_STRENGTH := 8
const SECONDS_BETWEEN_REPEATS := 0.25
const WHEEL_STEPS := {MOUSE_BUTTON_WHEEL_UP: 1, MOUSE_BUTTON_WHEEL_DOWN: -1}
const SELECTED := Color(1.0, 0.7, 0.25)
## The editor draws the move gizmo of its four 3D views on this render layer and the next three.
const FIRST_GIZMO_LAYER := 27

var world: VoxelWorld:
	set(value):
		cancel_stroke()
		world = value
		cursor.world = value
		selection = AABB()
		_update_views()
## With none, the mouse is the editor's.
var tool: Tool:
	set(value):
		cancel_stroke()
		tool = value
		_update_views()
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
		_update_views()
var floor_height := 0:
	set(value):
		floor_height = clampi(value, world.bounds_min.y, world.bounds_max.y - 1)
		is_floor_locked = true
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
var cursor := Cursor.new()

var _selection_marker := Marker.new()
var _floor_grid := FloorGrid.new()
var _repeater := Timer.new()
## The edits as they were when the stroke began.
var _before: RefCounted
var _camera: Camera3D
var _mouse: Vector2
## Where a new block would have gone when the mouse last pointed at anything.
var _last_free_cell: Vector3i


func _init() -> void:
	for child: Node in [cursor, _selection_marker, _floor_grid, _repeater]:
		add_child(child)
	_repeater.timeout.connect(func() -> void: tool.hold())


func _process(_delta: float) -> void:
	if _camera and not is_in_stroke():
		var view: Control = _camera.get_viewport().get_parent()
		if not view.get_global_rect().has_point(view.get_global_mouse_position()):
			_camera = null
			cursor.clear()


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
		return _continue_stroke(event) if is_in_stroke() else _handle_button(event)
	follow_mouse()
	return is_in_stroke()


func follow_mouse() -> void:
	if not tool or not _camera:
		return
	var aim := _take_aim()
	cursor.clear()
	if is_in_stroke():
		tool.drag(aim)
	elif aim.has_hit:
		tool.hover(aim)


## Locks building to the layer under the mouse, or frees it again.
func toggle_floor() -> void:
	if is_floor_locked:
		is_floor_locked = false
	else:
		floor_height = _last_free_cell.y if _camera else floor_height


func is_on_floor() -> bool:
	return is_floor_locked and tool and &"floor_height" in tool.settings


func is_in_stroke() -> bool:
	return _before != null


func cancel_stroke() -> void:
	if is_in_stroke() and is_instance_valid(world):
		world._restore_snapshot(_before)
	_end_stroke()
	cursor.clear()


## Does `change` as one step of the editor's history.
func record(title: String, change: Callable) -> void:
	cancel_stroke()
	_before = world._take_snapshot()
	change.call()
	_commit(title)


## The id that a box or a ball is filled with.
func filling() -> int:
	return VoxelWorld.AIR if is_removing else world.get_block_id(block)


func put(cell: Vector3i, erases := false) -> void:
	var id := VoxelWorld.AIR if erases else world.get_block_id(block)
	var old := world.get_block(cell)
	if old >= 0 and (old != id or not erases and world.get_block_state(cell) != state):
		world.set_block(cell, id, state)


func _take_aim() -> Aim:
	var aim := Aim.new(world, _camera, _mouse)
	tool.point(aim)
	if aim.has_hit:
		_last_free_cell = aim.free_cell
		_update_floor_grid()
	return aim


func _handle_button(event: InputEventMouseButton) -> bool:
	var is_wheel := event.button_index in WHEEL_STEPS
	if is_wheel and event.is_command_or_control_pressed() and is_on_floor():
		floor_height += _wheel_steps(event)
		follow_mouse()
		return true
	# With Alt, the left button turns the view.
	if event.button_index != MOUSE_BUTTON_LEFT or event.alt_pressed:
		return false
	var aim := _take_aim()
	if event.pressed and aim.has_hit:
		_before = world._take_snapshot()
		_repeater.start(SECONDS_BETWEEN_REPEATS)
		tool.start = aim
		tool.drag(aim)
	return true


func _continue_stroke(event: InputEventMouseButton) -> bool:
	var steps := _wheel_steps(event)
	if event.button_index == MOUSE_BUTTON_LEFT and not event.pressed:
		tool.release(_take_aim())
		_commit(action_name)
	elif event.button_index == MOUSE_BUTTON_RIGHT and event.pressed:
		cancel_stroke()
	elif &"radius" in tool.settings:
		radius += steps
	elif steps and &"depth" in tool.settings:
		depth += steps * 2 if depth + steps == 0 else steps
	follow_mouse()
	return true


func _wheel_steps(event: InputEventMouseButton) -> int:
	return WHEEL_STEPS.get(event.button_index, 0) if event.pressed else 0


func _commit(title: String) -> void:
	if world._differs_from_snapshot(_before):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action(title, UndoRedo.MERGE_DISABLE, world)
		history.add_do_method(world, &"_restore_snapshot", world._take_snapshot())
		history.add_undo_method(world, &"_restore_snapshot", _before)
		history.commit_action(false)
	_end_stroke()


func _end_stroke() -> void:
	_before = null
	_repeater.stop()


func _update_views() -> void:
	# Godot has no call that hides the gizmo. Locking the node would, but is saved with the scene.
	for index: int in 4:
		var camera := EditorInterface.get_editor_viewport_3d(index).get_camera_3d()
		var layer := 1 << (FIRST_GIZMO_LAYER + index)
		camera.cull_mask = camera.cull_mask & ~layer | (0 if tool and has_world() else layer)
	_update_floor_grid()
	changed.emit()


func _update_floor_grid() -> void:
	_floor_grid.visible = is_on_floor() and has_world()
	if _floor_grid.visible:
		var middle := Vector3(_last_free_cell.x, floor_height, _last_free_cell.z)
		_floor_grid.global_transform = Aim.grid_of(world).translated_local(middle)
