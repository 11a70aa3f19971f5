@tool
extends RefCounted
## The columns that a stroke shapes. Trees ride on their trunks, and water runs into new hollows.

const VoxelColumn := preload("column.gd")
const VoxelKinds := preload("kinds.gd")

const SIDES: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
## How far from its trunk a tree's leaves are looked for.
const CROWN_RADIUS := 5

var _world: VoxelWorld
var _kinds: VoxelKinds
## Under a roof, the height of the stroke's start. Under the open sky it is infinite.
var _near := INF
var _columns: Dictionary[Vector2i, VoxelColumn]
## For each trunk that has moved, the columns that hold its tree.
var _crowns: Dictionary[VoxelColumn, Array]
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
	var trunks := moving.filter(func(column: VoxelColumn) -> bool: return column.has_trunk)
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
			if not column.tree_blocks.is_empty() and _trunk_nearest_to(column) == trunk:
				_crowns[trunk].append(column)
	return _crowns[trunk]


func _trunk_nearest_to(column: VoxelColumn) -> VoxelColumn:
	for step: Vector2i in _steps_around():
		var other := column_at(column.place + step)
		if other.has_trunk:
			return other
	return null


func _steps_around() -> Array[Vector2i]:
	if _around.is_empty():
		for x: int in range(-CROWN_RADIUS, CROWN_RADIUS + 1):
			for z: int in range(-CROWN_RADIUS, CROWN_RADIUS + 1):
				if Vector2i(x, z).length() <= CROWN_RADIUS:
					_around.append(Vector2i(x, z))
		_around.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.length() < b.length())
	return _around
