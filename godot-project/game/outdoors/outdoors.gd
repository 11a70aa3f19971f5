class_name Outdoors
extends Node3D
## The land and its sky, as the settings want them, for the title, the game and the benchmark.

## Water, and the plants whose cells are full of it.
const WATERY: Array[StringName] = [&"water", &"seagrass", &"kelp", &"coral"]

@export var world: VoxelWorld
@export var day: DayCycle

var settings: Settings:
	set(value):
		settings = value
		settings.changed.connect(_apply_settings)


func _ready() -> void:
	_apply_settings()


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera:
		camera.fov = settings.field_of_view
		camera.far = day.fog_distance + 512.0
		day.is_under_water = is_water(cell_at(camera.global_position))


func is_water(cell: Vector3i) -> bool:
	return block_at(cell) in WATERY


func cell_at(point: Vector3) -> Vector3i:
	return world.local_to_map(world.to_local(point))


func center_of(cell: Vector3i) -> Vector3:
	return world.to_global(world.map_to_local(cell))


## The middle of the cell's floor.
func foot_of(cell: Vector3i) -> Vector3:
	return center_of(cell) + Vector3.DOWN / 2.0


## The name of the block at `cell`. It is empty outside the world.
func block_at(cell: Vector3i) -> StringName:
	var id := world.get_block(cell)
	return world.get_block_name(id) if id >= 0 else &""


## It is null for air.
func type_at(cell: Vector3i) -> VoxelBlock:
	return world.get_block_type(world.get_block(cell))


func is_solid(cell: Vector3i) -> bool:
	var type := type_at(cell)
	return type != null and type.collision


## The cells of `area` that hold any of `blocks`, the nearest to its middle first.
func find(blocks: Array[StringName], area: AABB, most: int) -> Array[Vector3i]:
	return world.find_blocks(area, blocks.map(world.get_block_id), most)


## How things are lit at a point, for those that are not blocks. It is never quite black.
func light_at(point: Vector3) -> Color:
	return world.sample_light(point).lightened(0.12)


func _apply_settings() -> void:
	var quality := settings.preset()
	world.view_distance = quality.view_distance
	world.horizon_distance = quality.horizon_distance
	day.fog_distance = maxi(quality.view_distance, quality.horizon_distance)
	day.light.shadow_enabled = quality.shadow_distance > 0
	day.light.directional_shadow_max_distance = quality.shadow_distance
	RenderingServer.directional_shadow_atlas_set_size(quality.shadow_size, true)
	if is_inside_tree() and RenderingServer.get_current_rendering_method() != "gl_compatibility":
		get_viewport().screen_space_aa = (
			Viewport.SCREEN_SPACE_AA_FXAA
			if quality.smooths_edges
			else Viewport.SCREEN_SPACE_AA_DISABLED
		)
