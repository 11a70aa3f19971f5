@tool
extends SubViewportContainer
## Shows the mesh of one block in its cell, under a sun. A drag turns it.

const Marker := preload("../marker.gd")

const HEIGHT := 190
const CELL := AABB(Vector3.ONE * -0.5, Vector3.ONE)
## From above the block's front and right side, as its icon is.
const FIRST_ANGLES := Vector2(-0.45, PI * 0.82)
const RADIANS_PER_PIXEL := 0.012
const SOLID := Color(0.3, 0.9, 1.0)
## The boxes of a block that only rays meet.
const PASSABLE := Color(1.0, 0.8, 0.3)

var _view: Dictionary
var _camera := Camera3D.new()
var _sun := DirectionalLight3D.new()
var _block := MeshInstance3D.new()
var _boxes := Node3D.new()
var _floor := MeshInstance3D.new()
## What the camera keeps in view.
var _bounds := CELL


func _init(view: Dictionary) -> void:
	name = "Turntable"
	_view = view
	stretch = true
	custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	mouse_default_cursor_shape = CURSOR_DRAG
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.msaa_3d = Viewport.MSAA_4X
	add_child(viewport)
	_camera.fov = 30.0
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.2, 0.23, 0.28)
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color.WHITE
	_sun.light_energy = 0.7
	# The cell's floor shows where a thin or a hanging block lies in it.
	_floor.mesh = PlaneMesh.new()
	_floor.mesh.size = Vector2.ONE
	_floor.position.y = CELL.position.y - 0.005
	Marker.prepare(_floor).albedo_color = Color(1.0, 1.0, 1.0, 0.1)
	_floor.material_override.render_priority = -1
	for child: Node3D in [_camera, _sun, _block, _boxes, _floor]:
		viewport.add_child(child)
	_aim()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		var angles: Vector2 = _view.get("angles", FIRST_ANGLES)
		angles -= Vector2(event.relative.y, event.relative.x) * RADIANS_PER_PIXEL
		_view.angles = Vector2(clampf(angles.x, -PI / 2, PI / 2), angles.y)
		_aim()


## `boxes` count from the cell's lowest corner.
func display(mesh: Mesh, boxes: Array[AABB], is_solid: bool) -> void:
	_block.mesh = mesh
	_bounds = CELL.merge(mesh.get_aabb()) if mesh else CELL
	for old: Node in _boxes.get_children():
		old.free()
	for box: AABB in boxes:
		var marker := Marker.new()
		_boxes.add_child(marker)
		marker.mark(Transform3D(Basis(), CELL.position), box, SOLID if is_solid else PASSABLE)
		_bounds = _bounds.merge(AABB(box.position + CELL.position, box.size))
	_aim()


func set_dark(is_dark: bool) -> void:
	_sun.visible = not is_dark
	_camera.environment.ambient_light_energy = 0.02 if is_dark else 0.45


func _aim() -> void:
	var angles: Vector2 = _view.get("angles", FIRST_ANGLES)
	var facing := Basis.from_euler(Vector3(angles.x, angles.y, 0.0))
	var distance := _bounds.size.length() / 2 / sin(deg_to_rad(_camera.fov / 2))
	_camera.transform = Transform3D(facing, _bounds.get_center() + facing.z * distance)
	# The sun stays over the viewer's shoulder, so that every side can be seen lit.
	_sun.basis = facing * Basis.from_euler(Vector3(-0.5, -0.5, 0.0))
