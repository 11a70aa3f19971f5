extends VoxelWorld
## A world of 64 x 64 x 64 blocks, built from script: rolling ground, a pond and a tower.

const SIDE := 64
const WATER_LEVEL := 11


func _ready() -> void:
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE * SIDE
	_fill(volume, AABB(Vector3.ZERO, Vector3(SIDE, WATER_LEVEL, SIDE)), &"water")
	for x: int in SIDE:
		for z: int in SIDE:
			var top := roundi(13.0 + 5.0 * sin(x / 9.0) * cos(z / 11.0))
			var surface := &"grass" if top > WATER_LEVEL else &"sand"
			_fill(volume, AABB(Vector3(x, 0, z), Vector3(1, top, 1)), &"dirt")
			_fill(volume, AABB(Vector3(x, top - 1, z), Vector3.ONE), surface)
	_fill(volume, AABB(Vector3.ZERO, Vector3(SIDE, 6, SIDE)), &"stone")
	_fill(volume, AABB(Vector3(38, 12, 30), Vector3(7, 20, 7)), &"bricks")
	_fill(volume, AABB(Vector3(37, 32, 29), Vector3(9, 1, 9)), &"plank_slab")
	source = volume


func _fill(volume: VoxelVolume, area: AABB, block_name: StringName) -> void:
	volume.fill_box(area, volume.get_block_type(block_name))
