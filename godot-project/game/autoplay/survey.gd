class_name AutoplaySurvey
extends RefCounted
## A copy of a large part of the world, which is quicker to search than the world itself.

## A block's number in the copy is its type plus its state times this.
const STATE_STEP := 65536
const TURNS := 4

var _corner: Vector3i
var _volume: VoxelVolume
var _blocks: PackedInt32Array


func _init(world: VoxelWorld, area: AABB) -> void:
	_corner = area.position
	_volume = world.copy(area)
	_blocks = _volume.get_blocks()


## The cells that hold `block`, with any values and turned any way.
func find(block: StringName) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	for type: int in _volume.block_names:
		if _volume.block_names[type].get_slice("[", 0) == block:
			for turn: int in TURNS:
				cells.append_array(_cells_with(type + turn * STATE_STEP))
	return cells


## A number that differs if any block does.
func digest() -> int:
	return hash(_blocks)


func _cells_with(number: int) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	var size := _volume.size
	var index := _blocks.find(number)
	while index >= 0:
		var row := floori(float(index) / size.x)
		var layer := floori(float(row) / size.z)
		cells.append(_corner + Vector3i(index % size.x, layer, row % size.z))
		index = _blocks.find(number, index + 1)
	return cells
