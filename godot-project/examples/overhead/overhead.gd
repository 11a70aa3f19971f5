extends Node3D
## A village seen from above, with a cutaway, a minimap and a walker who finds the way.

const Minimap := preload("minimap.gd")
const Walker := preload("walker.gd")

@export var world: VoxelWorld
@export var region: NavigationRegion3D
@export var camera: Camera3D
@export var walker: Walker
@export var minimap: Minimap
@export var slider: Slider

var _needs_bake := true


func _ready() -> void:
	var well: Vector3i = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	# The baked box and the camera lie around the region, so this brings them all to the village.
	region.position = well
	walker.position = well + Vector3i(4, 0, 4)
	minimap.middle = Vector2i(well.x, well.z)
	slider.min_value = well.y - 24
	slider.max_value = well.y + 16
	slider.value_changed.connect(world.set_slice_height)
	slider.value = well.y + 2
	world.chunks_changed.connect(_on_chunks_changed)


func _process(_delta: float) -> void:
	if _needs_bake and not region.is_baking():
		_needs_bake = false
		region.bake_navigation_mesh()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed:
		return
	match click.button_index:
		MOUSE_BUTTON_WHEEL_UP:
			slider.value += 1
		MOUSE_BUTTON_WHEEL_DOWN:
			slider.value -= 1
		MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT:
			_click_on_the_world(click)


func _click_on_the_world(click: InputEventMouseButton) -> void:
	var origin := camera.project_ray_origin(click.position)
	var direction := camera.project_ray_normal(click.position)
	var hit := world.raycast(origin, direction, 300.0, 1 | VoxelWorld.RAY_SKIP_SLICED)
	if not hit:
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		walker.agent.target_position = hit.position
	elif click.shift_pressed:
		world.fill_sphere(hit.cell, 1.8, VoxelWorld.AIR)
	elif hit.adjacent_cell.y < world.slice_height:
		world.fill_box(AABB(hit.adjacent_cell, Vector3(1, 2, 1)), world.get_block_id(&"bricks"))


func _on_chunks_changed(_chunks: Array[Vector3i]) -> void:
	_needs_bake = true
