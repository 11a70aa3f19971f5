@tool
extends RefCounted
## Where the mouse points in a world's grid.

## Every layer but water's, so that the sea bed can be built on, and only what is drawn.
const RAY_MASK := 0xffffffff & ~2 | VoxelWorld.RAY_SKIP_SLICED
## A drag toward the horizon stops this many cells from where it began.
const MAX_DRAG := 255

var has_hit := false
## The block under the mouse.
var cell: Vector3i
## Where a new block would go.
var free_cell: Vector3i
## The block behind `free_cell`, which for a plant is the one that it stands on.
var ground: Vector3i
var normal := Vector3i.UP
## Whether the mouse is over the upper half of a cell.
var is_high := false
## Of the mouse's ray, along the grid's axes.
var direction: Vector3

var _world: VoxelWorld
## Where the mouse's ray starts, in cells.
var _origin: Vector3
var _reach: float


func _init(world: VoxelWorld, camera: Camera3D, mouse: Vector2) -> void:
	_world = world
	var to_cells := grid_of(world).affine_inverse()
	_origin = to_cells * camera.project_ray_origin(mouse)
	direction = (to_cells.basis * camera.project_ray_normal(mouse)).normalized()
	# An orthogonal view stands far back. Any other should reach only what it shows.
	var is_flat := camera.projection == Camera3D.PROJECTION_ORTHOGONAL
	_reach = 4096.0 if is_flat else world.view_distance * 1.5


## From cells to global space.
static func grid_of(world: VoxelWorld) -> Transform3D:
	return world.global_transform.scaled_local(Vector3.ONE * world.cell_size)


## Aims at the first block along the ray. In an empty level, aims at the bottom of the bounds.
func meet_block() -> void:
	var hit := _cast(0.0)
	if not hit:
		meet_floor(_world.bounds_min.y)
		has_hit = has_hit and _world.get_block(cell) == VoxelWorld.AIR
		return
	has_hit = not hit.inside
	cell = hit.cell
	var type := _world.get_block_type(hit.block)
	# What was built on a cap would be cut away, so it takes the cap's place as it takes a plant's.
	if type and type.shape == VoxelBlock.SHAPE_CROSS or hit.adjacent_cell.y >= _world.slice_height:
		free_cell = cell
	else:
		free_cell = hit.adjacent_cell
		normal = hit.normal
		is_high = (grid_of(_world).affine_inverse() * hit.position).y - free_cell.y > 0.5
	ground = free_cell - normal


## Aims at the first block whose id `is_wanted` accepts, through any others.
func meet_wanted(is_wanted: Callable) -> void:
	var to_cells := grid_of(_world).affine_inverse()
	var hit := _cast(0.0)
	while hit and not is_wanted.call(hit.block):
		hit = _cast(_origin.distance_to(to_cells * hit.position) + 0.5)
	if hit:
		_meet_cell(hit.cell)


## Aims at a cell of the layer at `height`, whatever is in the way.
func meet_floor(height: int) -> void:
	var met: Variant = Plane(Vector3.UP, height).intersects_ray(_origin, direction)
	if met != null and _origin.distance_to(met) < _reach:
		_meet_cell(Vector3i(floori(met.x), height, floori(met.z)))


## The cell under the mouse in the layer of `anchor`, as seen on the face that `start` met.
func in_layer(anchor: Vector3i, start: RefCounted) -> Vector3i:
	var axis: int = start.normal.abs().max_axis_index()
	var face: int = start.free_cell[axis] + int(start.normal[axis] < 0)
	var met: Variant = Plane(Vector3(start.normal).abs(), face).intersects_ray(_origin, direction)
	if met == null:
		return anchor
	var offset: Vector3 = (met.floor() - Vector3(anchor)).clampf(-MAX_DRAG, MAX_DRAG)
	offset[axis] = 0.0
	return anchor + Vector3i(offset)


## The first block that is more than `skipped` cells along the ray.
func _cast(skipped: float) -> VoxelHit:
	if skipped >= _reach:
		return null
	var grid := grid_of(_world)
	var from := grid * (_origin + direction * skipped)
	var along := grid.basis * direction
	return _world.raycast(from, along, along.length() * (_reach - skipped), RAY_MASK)


func _meet_cell(met: Vector3i) -> void:
	has_hit = _world.get_block(met) >= VoxelWorld.AIR
	cell = met
	free_cell = met
	ground = met
