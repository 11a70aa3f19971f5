@tool
extends RefCounted
## The ground at one x and z during a stroke, with its water, plant and share of a tree.

const BlockValues := preload("../block_values.gd")
const VoxelKinds := preload("kinds.gd")

## Under a roof, ground that rises further than this above the brush is a wall.
const MAX_STEP := 4
const PLANTS: Array[int] = [VoxelKinds.VoxelKind.PLANT, VoxelKinds.VoxelKind.TREE_PLANT]
const FOLIAGE: Array[int] = [VoxelKinds.VoxelKind.LEAVES, VoxelKinds.VoxelKind.TREE_PLANT]

var place: Vector2i
## False where there is no ground, it is cut away, or something is built on it.
var is_movable := false
## The height of the highest block of ground: now, when the stroke began, and as the brush wants it.
var top: int
var first_top: int
var wanted_top: float
var has_trunk := false
## Leaves stand on the ground, as a bush's do.
var has_low_leaves := false
## The blocks of trees above the ground as the stroke found them, each a height, an id and a state.
var tree_blocks: Array[Vector3i]
## The id of the water on the ground, or air, and the height of its highest block.
var liquid := VoxelWorld.AIR
var liquid_top: int

var _world: VoxelWorld
var _kinds: VoxelKinds
var _surface: int
var _surface_state: int
var _soil: int
var _plant := VoxelWorld.AIR
var _plant_state: int
## The ids of the plants under water, from the ground up.
var _water_plants: Array[int]
## The id of the plant that floats on the water, or air.
var _floating_plant := VoxelWorld.AIR
var _soil_height: int
## The values of the blocks that may be moved, by the heights that the stroke found them at.
var _values: Dictionary[int, Dictionary]


## Finds the highest ground, or with a finite `near`, the ground around that height.
func _init(world: VoxelWorld, kinds: VoxelKinds, at: Vector2i, near := INF) -> void:
	_world = world
	_kinds = kinds
	place = at
	if _block_at(world.bounds_min.y) < 0:
		return
	var sky := world.get_surface_height(at.x, at.y)
	top = int(minf(near + MAX_STEP, sky))
	# A low ceiling may be in the way.
	while top > near and kinds.is_firm(_block_at(top)):
		top -= 1
	while not kinds.is_firm(_block_at(top)):
		top -= 1
	first_top = top
	wanted_top = top
	_surface = _block_at(top)
	_surface_state = world.get_block_state(_cell_at(top))
	var below := _block_at(top - 1)
	var is_soil := kinds.of(below) in [VoxelKinds.VoxelKind.GROUND, VoxelKinds.VoxelKind.MASONRY]
	_soil = below if is_soil else _surface
	_soil_height = top - 1 if is_soil else top
	_remember(top)
	_remember(_soil_height)
	var is_natural := kinds.of(_surface) in [VoxelKinds.VoxelKind.GROUND, VoxelKinds.VoxelKind.ORE]
	is_movable = is_natural and top < world.slice_height and not kinds.is_firm(_block_at(top + 1))
	_look_above(sky)


func is_displaced() -> bool:
	return is_movable and top != roundi(wanted_top)


## Moves the ground to `wanted_top`, as far as it can go. Its top block stays on top.
func move() -> void:
	var goal := roundi(wanted_top)
	if _plant and _block_at(top + 1) == _plant:
		_put(top + 1, VoxelWorld.AIR)
	_take_water_plants(goal)
	while top < goal and not _kinds.is_firm(_block_at(top + 1)):
		_put_found(top, _soil_height, _soil)
		top += 1
	while top > goal and _kinds.is_ground(_block_at(top - 1)):
		_put(top, VoxelWorld.AIR)
		top -= 1
	if top > goal and not _kinds.is_firm(_block_at(top - 1)):
		# It has broken through into a cave.
		_put(top, VoxelWorld.AIR)
		is_movable = false
		return
	if top != goal:
		wanted_top = top
	_put_found(top, first_top, _surface, _surface_state)
	if top < first_top and _kinds.is_ground(_block_at(top - 1)):
		_put_found(top - 1, _soil_height, _soil)
	if _plant and _block_at(top + 1) == VoxelWorld.AIR:
		_put_found(top + 1, first_top + 1, _plant, _plant_state)


## Fills the room between the ground and `height` with `id`, which drowns the plant and the grass.
func flood(id: int, height: int) -> void:
	liquid = id
	liquid_top = height
	if top < height and first_top >= height:
		_put_found(top, _soil_height, _soil)
	for y: int in range(top + 1, height + 1):
		var found := _block_at(y)
		if found == VoxelWorld.AIR or found == _plant:
			_put(y, id)
	_put_water_plants()


## How many blocks of trunk stand on the ground, if there are leaves over them, or else 0.
func tree_height() -> int:
	for index: int in tree_blocks.size() if has_trunk else 0:
		var block := tree_blocks[index]
		if _kinds.of(block.y) != VoxelKinds.VoxelKind.TRUNK or block.x != first_top + 1 + index:
			var is_leaves := func(above: Vector3i) -> bool:
				return _kinds.of(above.y) == VoxelKinds.VoxelKind.LEAVES
			return index if tree_blocks.any(is_leaves) else 0
	return 0


func is_under_liquid() -> bool:
	return liquid and liquid_top > top


## Takes away the blocks of trees, which are `rise` cells above where they were found.
func take_tree(rise: int) -> void:
	for block: Vector3i in tree_blocks:
		if _block_at(block.x + rise) == block.y:
			var is_wet := liquid and block.x + rise <= liquid_top
			_put(block.x + rise, liquid if is_wet else VoxelWorld.AIR)


func put_tree(rise: int) -> void:
	for block: Vector3i in tree_blocks:
		if not _kinds.is_firm(_block_at(block.x + rise)):
			_put_found(block.x + rise, block.x, block.y, block.z)


## Leaves water in their place. A floating plant goes only if the ground rises out of the water.
func _take_water_plants(goal: int) -> void:
	for y: int in range(top + 1, top + 1 + _water_plants.size()):
		if _kinds.of(_block_at(y)) == VoxelKinds.VoxelKind.WATER_PLANT:
			_put(y, liquid)
	if _floating_plant and goal >= liquid_top and _block_at(liquid_top + 1) == _floating_plant:
		_put(liquid_top + 1, VoxelWorld.AIR)


## As many as fit under the top cell of water, where one would leave a hole in the surface.
func _put_water_plants() -> void:
	for index: int in mini(_water_plants.size(), liquid_top - top - 1):
		if _block_at(top + 1 + index) == liquid:
			_put_found(top + 1 + index, first_top + 1 + index, _water_plants[index])
	if _floating_plant and is_under_liquid() and _block_at(liquid_top + 1) == VoxelWorld.AIR:
		_put(liquid_top + 1, _floating_plant)


func _look_above(sky: int) -> void:
	var y := top + 1
	var id := _block_at(y)
	has_trunk = is_movable and _kinds.of(id) == VoxelKinds.VoxelKind.TRUNK
	has_low_leaves = is_movable and _kinds.of(id) == VoxelKinds.VoxelKind.LEAVES
	while _kinds.of(id) == VoxelKinds.VoxelKind.WATER_PLANT:
		_water_plants.append(id)
		_remember(y)
		y += 1
		id = _block_at(y)
	var bed := y - 1
	while (id or y < sky) and not _kinds.is_firm(id):
		var kind := _kinds.of(id)
		if kind == VoxelKinds.VoxelKind.LIQUID and y == (liquid_top if liquid else bed) + 1:
			liquid = id
			liquid_top = y
		elif kind == VoxelKinds.VoxelKind.PLANT and liquid and y == liquid_top + 1:
			_floating_plant = id
		elif kind in PLANTS and y == top + 1:
			_plant = id
			_plant_state = _world.get_block_state(_cell_at(y))
			_remember(y)
		# What looks like a trunk on a building is a beam or a chimney.
		elif kind in FOLIAGE or kind == VoxelKinds.VoxelKind.TRUNK and is_movable:
			tree_blocks.append(Vector3i(y, id, _world.get_block_state(_cell_at(y))))
			_remember(y)
		y += 1
		id = _block_at(y)


func _remember(y: int) -> void:
	var values := _world.get_block_properties(_cell_at(y))
	if values:
		_values[y] = values


func _cell_at(y: int) -> Vector3i:
	return Vector3i(place.x, y, place.y)


func _block_at(y: int) -> int:
	return _world.get_block(Vector3i(place.x, y, place.y))


## Puts a block with the values of the one that was found at the height `found_at`.
func _put_found(y: int, found_at: int, id: int, state := 0) -> void:
	if found_at in _values:
		BlockValues.put(_world, _cell_at(y), id, state, _values[found_at])
	else:
		_put(y, id, state)


## A cell that is right already is not set, since the scene stores every cell that is.
func _put(y: int, id: int, state := 0) -> void:
	if _block_at(y) != id:
		_world.set_block(_cell_at(y), id, state)
