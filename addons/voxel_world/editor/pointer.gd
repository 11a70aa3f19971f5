@tool
extends Node
## Turns the mouse in the 3D views into the steps of the tool in hand.

const VoxelAim := preload("aim.gd")
const FloorGrid := preload("floor_grid.gd")
const VoxelWorkbench := preload("workbench.gd")

const SECONDS_BETWEEN_HOLDS := 0.25
const WHEEL_STEPS := {MOUSE_BUTTON_WHEEL_UP: 1, MOUSE_BUTTON_WHEEL_DOWN: -1}
## The editor draws the move gizmo of its four 3D views on this render layer and the next three.
const FIRST_GIZMO_LAYER := 27

var _bench: VoxelWorkbench
var _floor_grid := FloorGrid.new()
var _hold_timer := Timer.new()
## The camera of the view that the mouse is in, if any.
var _camera: Camera3D
var _mouse: Vector2
## Where a new block would have gone when the mouse last pointed at anything.
var _last_free_cell: Vector3i


func _init(bench: VoxelWorkbench) -> void:
	_bench = bench
	add_child(_floor_grid)
	add_child(_hold_timer)
	_hold_timer.timeout.connect(_hold)
	bench.changed.connect(_update_floor_grid)
	bench.changed.connect(_update_gizmo)


func _process(_delta: float) -> void:
	if _camera and not _bench.is_in_stroke():
		var view: Control = _camera.get_viewport().get_parent()
		if not view.get_global_rect().has_point(view.get_global_mouse_position()):
			_camera = null
			_bench.cursor.put_away()


## Tells whether the event was the tool's.
func handle_mouse(camera: Camera3D, event: InputEvent) -> bool:
	if not _bench.tool or event is not InputEventMouse:
		return false
	_camera = camera
	_mouse = event.position
	if not _bench.is_in_stroke():
		_bench.is_removing = event.shift_pressed
	if event is not InputEventMouseButton:
		follow_mouse()
		return _bench.is_in_stroke()
	if not _bench.is_in_stroke():
		return _handle_button(event)
	_continue_stroke(event)
	return true


func follow_mouse() -> void:
	if not _bench.tool or not _camera:
		return
	var aim := _take_aim()
	_bench.cursor.clear()
	if _bench.is_in_stroke():
		_bench.tool.drag(aim)
	elif aim.has_hit:
		_bench.tool.hover(aim)


## Locks building to the layer under the mouse, or frees it again.
func toggle_floor() -> void:
	if _camera and not _bench.is_floor_locked:
		_bench.floor_height = _last_free_cell.y
	else:
		_bench.is_floor_locked = not _bench.is_floor_locked


func _take_aim() -> VoxelAim:
	var aim := VoxelAim.new(_bench.world, _camera, _mouse)
	_bench.tool.point(aim)
	if aim.has_hit:
		_last_free_cell = aim.free_cell
		_update_floor_grid()
	return aim


func _handle_button(event: InputEventMouseButton) -> bool:
	var is_wheel := event.button_index in WHEEL_STEPS
	if is_wheel and event.is_command_or_control_pressed() and _bench.is_on_floor():
		_bench.floor_height += _wheel_steps(event)
		follow_mouse()
		return true
	# With Alt, the left button turns the view.
	if event.button_index != MOUSE_BUTTON_LEFT or event.alt_pressed:
		return false
	var aim := _take_aim()
	if event.pressed and aim.has_hit:
		_bench.begin_stroke()
		_bench.tool.start = aim
		_bench.tool.drag(aim)
		_hold_timer.start(SECONDS_BETWEEN_HOLDS)
	return true


func _continue_stroke(event: InputEventMouseButton) -> void:
	var steps := _wheel_steps(event)
	if event.button_index == MOUSE_BUTTON_LEFT and not event.pressed:
		_bench.tool.release(_take_aim())
		_bench.commit_stroke(_bench.action_name)
	elif event.button_index == MOUSE_BUTTON_RIGHT and event.pressed:
		_bench.cancel_stroke()
	elif &"radius" in _bench.tool.settings:
		_bench.radius += steps
	elif &"depth" in _bench.tool.settings:
		# A depth of zero would be the same as one.
		_bench.depth += steps * 2 if _bench.depth + steps == 0 else steps
	follow_mouse()


func _wheel_steps(event: InputEventMouseButton) -> int:
	return WHEEL_STEPS.get(event.button_index, 0) if event.pressed else 0


func _hold() -> void:
	if _bench.is_in_stroke():
		_bench.tool.hold()
	else:
		_hold_timer.stop()


func _update_floor_grid() -> void:
	_floor_grid.visible = _bench.is_on_floor() and _bench.has_world()
	if _floor_grid.visible:
		var middle := Vector3(_last_free_cell.x, _bench.floor_height, _last_free_cell.z)
		_floor_grid.global_transform = VoxelAim.grid_of(_bench.world).translated_local(middle)


## Godot has no call that hides the gizmo. Locking the node would, but is saved with the scene.
func _update_gizmo() -> void:
	var is_building := _bench.tool and _bench.has_world()
	for index: int in 4:
		var camera := EditorInterface.get_editor_viewport_3d(index).get_camera_3d()
		var layer := 1 << (FIRST_GIZMO_LAYER + index)
		camera.cull_mask = camera.cull_mask & ~layer if is_building else camera.cull_mask | layer
