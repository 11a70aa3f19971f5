@tool
extends RefCounted
## Where the mouse points in a world's grid.

## All but water's, so that the sea bed can be built on.
const RAY_LAYERS := ~2
## A drag toward the horizon stops this many cells from where it began.
const MAX_DRAG := 255

var has_hit := false
## The block under the mouse.
var cell: Vector3i
## Where a new block would go.
var free_cell: Vector3i
var normal := Vector3i.UP
## The block behind `free_cell`, which for a plant is the one that it stands on.
var ground: Vector3i:
	get:
		return free_cell - normal

# The mouse's ray, in cells.
var _origin: Vector3
var _direction: Vector3


func _init(world: VoxelWorld, camera: Camera3D, mouse: Vector2) -> void:
	var from := camera.project_ray_origin(mouse)
	var along := camera.project_ray_normal(mouse)
	var to_cells := grid_of(world).affine_inverse()
	_origin = to_cells * from
	_direction = to_cells.basis * along

	# An orthogonal view stands far back. Any other should reach only what it shows.
	var is_flat := camera.projection == Camera3D.PROJECTION_ORTHOGONAL
	var reach := 4096.0 if is_flat else world.view_distance * 1.5
	var hit := world.raycast(from, along, reach / _direction.length(), RAY_LAYERS)
	if hit:
		_meet_block(hit, world.get_block_type(hit.block))
	else:
		_meet_floor(world)


## From cells to global space.
static func grid_of(world: VoxelWorld) -> Transform3D:
	return world.global_transform.scaled_local(Vector3.ONE * world.cell_size)


## The cell under the mouse in the layer of `anchor`, as seen on the face that `start` met.
func in_layer(anchor: Vector3i, start: RefCounted) -> Vector3i:
	var axis: int = start.normal.abs().max_axis_index()
	var face: int = start.free_cell[axis] + int(start.normal[axis] < 0)
	var met: Variant = Plane(Vector3(start.normal).abs(), face).intersects_ray(_origin, _direction)
	if met == null:
		return anchor
	var offset: Vector3 = (met.floor() - Vector3(anchor)).clampf(-MAX_DRAG, MAX_DRAG)
	offset[axis] = 0.0
	return anchor + Vector3i(offset)


func _meet_block(hit: VoxelHit, type: VoxelBlock) -> void:
	has_hit = not hit.inside
	cell = hit.cell
	if type and type.shape == VoxelBlock.SHAPE_CROSS:
		free_cell = cell
	else:
		free_cell = hit.adjacent_cell
		normal = hit.normal


## So that an empty level can be begun.
func _meet_floor(world: VoxelWorld) -> void:
	var met: Variant = Plane(Vector3.UP, world.bounds_min.y).intersects_ray(_origin, _direction)
	if met != null and _origin.distance_to(met) < world.view_distance:
		cell = Vector3i(floori(met.x), world.bounds_min.y, floori(met.z))
		free_cell = cell
		has_hit = world.get_block(cell) == VoxelWorld.AIR
