@tool
extends RefCounted
## A private world of one type of block, which gives that block's mesh and its boxes.

const BlockValues := preload("../block_values.gd")

const ID := 1
const CELL := Vector3i(1, 0, 0)
## How many rays along each side of the cell look for the block.
const RAYS := 32

var _world := VoxelWorld.new()
var _block: VoxelBlock
var _values: Dictionary


func _init() -> void:
	var room := VoxelVolume.new()
	room.size = Vector3i(3, 3, 1)
	_world.source = room


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_world.free()


## The block must be valid, apart from its name.
func take(block: VoxelBlock, values: Dictionary) -> void:
	# The copy has a name while the block is still without, and rays hit it whatever its layers.
	_block = block.duplicate()
	_block.name = &"sample"
	_block.ray_layers = 1
	_values = values
	var blocks := VoxelBlockSet.new()
	blocks.blocks = [_block]
	_world.blocks = blocks


func create_mesh() -> Mesh:
	return _world.create_block_mesh(ID, _values)


func is_solid() -> bool:
	return BlockValues.field_of(_block, _values, &"collision")


## As rays meet it between two of its kind, since the mesh has its arms to the left and the right.
func find_boxes() -> Array[AABB]:
	_world.fill_box(AABB(Vector3.ZERO, Vector3(3, 1, 1)), ID, _values)
	var hit: VoxelHit
	for index: int in RAYS * RAYS:
		var across := (
			(Vector3(index % RAYS, 0.0, floorf(float(index) / RAYS)) + Vector3.ONE / 2) / RAYS
		)
		hit = _world.raycast(
			Vector3(CELL) + across + Vector3.UP * 2.5, Vector3.DOWN, 3.0, 0xffffffff
		)
		if hit:
			break
	var boxes: Array[AABB] = []
	if hit:
		boxes = hit.boxes
	_world._restore_snapshot(null)
	return boxes
