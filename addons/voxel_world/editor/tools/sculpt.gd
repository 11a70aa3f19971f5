@tool
extends "round_brush.gd"
## Raises, lowers or smooths the ground, most in the middle of the brush.

enum VoxelSculptMode { RAISE, LOWER, SMOOTH }

const VoxelColumn := preload("../land/column.gd")
const VoxelKinds := preload("../land/kinds.gd")
const VoxelLand := preload("../land/land.gd")

const RING_POINTS := 64
const PASSES_PER_STRENGTH := 2

var _mode: VoxelSculptMode
var _kinds := VoxelKinds.new()
## The land of the stroke in hand, or else of the last look at it.
var _land: VoxelLand


func _init(mode: VoxelSculptMode) -> void:
	_mode = mode
	settings = [&"radius", &"strength"]


func point(aim: VoxelAim) -> void:
	if not bench.is_in_stroke():
		_kinds.learn(bench.world)
	aim.meet_wanted(_kinds.is_firm)


func hover(aim: VoxelAim) -> void:
	if not bench.is_in_stroke():
		_land = VoxelLand.new(bench.world, _kinds, aim.cell)
	_mark(aim.cell)


func begin() -> void:
	_land = VoxelLand.new(bench.world, _kinds, start.cell)


## Goes on where the mouse rests. It takes no new aim, or a hill would creep toward the camera.
func hold() -> void:
	if has_moved:
		has_moved = false
		return
	dab(last_dab, 1.0)
	var column := _land.column_at(Vector2i(last_dab.x, last_dab.z))
	_mark(Vector3i(last_dab.x, column.top, last_dab.z))


func dab(middle: Vector3i, share: float) -> void:
	var weights := _weigh_columns(Vector2i(middle.x, middle.z))
	if _mode == VoxelSculptMode.SMOOTH:
		_smooth(weights)
	else:
		var rise := _direction() * bench.strength * share
		for column: VoxelColumn in weights:
			column.wanted_top += rise * weights[column]
	_land.settle(weights.keys())


func _mark(cell: Vector3i) -> void:
	var middle := Vector3(cell) + Vector3(0.5, 1.0, 0.5)
	var highest_drawn := ceilf(bench.world.slice_height) - 1.0
	var points := PackedVector3Array()
	for index: int in RING_POINTS:
		var rim := middle + Vector3.RIGHT.rotated(Vector3.UP, TAU * index / RING_POINTS) * reach()
		var top := _land.column_at(Vector2i(floori(rim.x), floori(rim.z))).top
		rim.y += clampf(minf(top, highest_drawn) - cell.y, -reach() * 2, reach() * 2)
		points.append(rim)
	var color := REMOVING if _mode != VoxelSculptMode.SMOOTH and _direction() < 0 else ADDING
	bench.cursor.mark_ring(middle, points, color)
	bench.cursor.mark(area_between(cell, cell), color)
	bench.cursor.caption = "Height %d" % middle.y


func _direction() -> int:
	return -1 if (_mode == VoxelSculptMode.LOWER) != bench.is_removing else 1


## A bell, from 1 in the middle to 0 at the rim, so that what is raised meets the land gently.
func _weigh_columns(middle: Vector2i) -> Dictionary[VoxelColumn, float]:
	var weights: Dictionary[VoxelColumn, float] = {}
	var reach_squared := reach() ** 2
	for x: int in range(-bench.radius, bench.radius + 1):
		for z: int in range(-bench.radius, bench.radius + 1):
			var nearness := 1.0 - (x * x + z * z) / reach_squared
			var column := _land.column_at(middle + Vector2i(x, z)) if nearness > 0.0 else null
			if column and column.is_movable:
				weights[column] = nearness * nearness
	return weights


func _smooth(weights: Dictionary[VoxelColumn, float]) -> void:
	var columns: Array[VoxelColumn] = weights.keys()
	var neighbours := columns.map(_land.movable_neighbours_of)
	var shifts := PackedFloat32Array()
	shifts.resize(columns.size())
	for _pass: int in bench.strength * PASSES_PER_STRENGTH:
		for index: int in columns.size():
			var sum := 0.0
			for beside: VoxelColumn in neighbours[index]:
				sum += beside.wanted_top - columns[index].wanted_top
			shifts[index] = sum / (VoxelLand.SIDES.size() + 1)
		for index: int in columns.size():
			columns[index].wanted_top += shifts[index] * sqrt(weights[columns[index]])
