@tool
extends RefCounted
## The columns that a stroke shapes. Trees ride on their trunks, and water runs into new hollows.

const VoxelColumn := preload("column.gd")
const VoxelKinds := preload("kinds.gd")

const SIDES: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
## How far from its trunk a tree's leaves are looked for.
const CROWN_RADIUS := 8
## Leaves on the ground this near to a tree's trunk are its lowest boughs. Others are a bush.
const SKIRT_RADIUS := 3.5
## A lower trunk may be a stump or a rock under another's leaves.
const LEAST_TREE_HEIGHT := 3

var _world: VoxelWorld
var _kinds: VoxelKinds
## Under a roof, the height of the stroke's start. Under the open sky it is infinite.
var _near := INF
var _columns: Dictionary[Vector2i, VoxelColumn]
## For each trunk that has moved, the columns that hold its tree.
var _crowns: Dictionary[VoxelColumn, Array]
## For each column with blocks of a tree, the column whose ground they move with, or null.
var _roots: Dictionary[VoxelColumn, VoxelColumn]
## The steps to every column within `CROWN_RADIUS`, the shortest first.
var _around: Array[Vector2i]


## `start` is the block that the stroke begins on.
func _init(world: VoxelWorld, kinds: VoxelKinds, start: Vector3i) -> void:
	_world = world
	_kinds = kinds
	kinds.adopt(world.get_block(start))
	var y := start.y
	while kinds.is_ground(world.get_block(Vector3i(start.x, y + 1, start.z))):
		y += 1
	if VoxelColumn.new(world, kinds, Vector2i(start.x, start.z)).top > y:
		_near = y


func column_at(place: Vector2i) -> VoxelColumn:
	var column: VoxelColumn = _columns.get(place)
	if not column:
		column = VoxelColumn.new(_world, _kinds, place, _near)
		_columns[place] = column
	return column


func movable_neighbours_of(column: VoxelColumn) -> Array[VoxelColumn]:
	var neighbours: Array[VoxelColumn] = []
	for side: Vector2i in SIDES:
		var beside := column_at(column.place + side)
		if beside.is_movable:
			neighbours.append(beside)
	return neighbours


## Moves each of the columns to the height that is wanted of it.
func settle(columns: Array[VoxelColumn]) -> void:
	var moving: Array[VoxelColumn] = columns.filter(
		func(column: VoxelColumn) -> bool: return column.is_displaced()
	)
	var trunks := moving.filter(_is_root)
	for trunk: VoxelColumn in trunks:
		for column: VoxelColumn in _crown_of(trunk):
			column.take_tree(trunk.top - trunk.first_top)
	for column: VoxelColumn in moving:
		column.move()
	_flood(moving)
	for trunk: VoxelColumn in trunks:
		for column: VoxelColumn in _crown_of(trunk):
			column.put_tree(trunk.top - trunk.first_top)


## Water spreads only over ground that this stroke has lowered, so a breached lake drowns no valley.
func _flood(moved: Array[VoxelColumn]) -> void:
	var waiting := moved.duplicate()
	while not waiting.is_empty():
		var column: VoxelColumn = waiting.pop_back()
		if column.top >= column.first_top and not column.liquid or not column.is_movable:
			continue
		var was_dry := not column.liquid
		var source := _wet_neighbour_of(column) if was_dry else column
		if not source:
			continue
		column.flood(source.liquid, source.liquid_top)
		if was_dry:
			waiting.append_array(movable_neighbours_of(column))


func _wet_neighbour_of(column: VoxelColumn) -> VoxelColumn:
	for side: Vector2i in SIDES:
		var beside := column_at(column.place + side)
		if beside.is_under_liquid() and beside.liquid_top > column.top:
			return beside
	return null


## Where two crowns touch, each column of leaves goes with the nearer trunk.
func _crown_of(trunk: VoxelColumn) -> Array:
	if trunk not in _crowns:
		_crowns[trunk] = []
		for step: Vector2i in _steps_around():
			var column := column_at(trunk.place + step)
			if not column.tree_blocks.is_empty() and _root_of(column) == trunk:
				_crowns[trunk].append(column)
	return _crowns[trunk]


func _is_root(column: VoxelColumn) -> bool:
	return (column.has_trunk or column.has_low_leaves) and _root_of(column) == column


func _root_of(column: VoxelColumn) -> VoxelColumn:
	if column not in _roots:
		_roots[column] = _find_root(column)
	return _roots[column]


func _find_root(column: VoxelColumn) -> VoxelColumn:
	if column.has_trunk:
		return _stem_beside(column)
	var nearest_bush: VoxelColumn
	var nearest_low: VoxelColumn
	for step: Vector2i in _steps_around():
		var other := column_at(column.place + step)
		if nearest_bush and step.length() > SKIRT_RADIUS:
			break
		if other.tree_height() >= LEAST_TREE_HEIGHT:
			return _stem_beside(other)
		if other.has_trunk and not nearest_low:
			nearest_low = _stem_beside(other)
		if other.has_low_leaves and not nearest_bush and step.length() < 2.0:
			nearest_bush = other
	if nearest_bush and nearest_bush != column:
		return _root_of(nearest_bush)
	return nearest_bush if nearest_bush else nearest_low


## The stout foot of a tree goes with its stem.
func _stem_beside(trunk: VoxelColumn) -> VoxelColumn:
	var stem := trunk
	for side: Vector2i in SIDES:
		var beside := column_at(trunk.place + side)
		if beside.tree_height() > maxi(stem.tree_height(), LEAST_TREE_HEIGHT):
			stem = beside
	return stem


func _steps_around() -> Array[Vector2i]:
	if _around.is_empty():
		for x: int in range(-CROWN_RADIUS, CROWN_RADIUS + 1):
			for z: int in range(-CROWN_RADIUS, CROWN_RADIUS + 1):
				if Vector2i(x, z).length() <= CROWN_RADIUS:
					_around.append(Vector2i(x, z))
		_around.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.length() < b.length())
	return _around
