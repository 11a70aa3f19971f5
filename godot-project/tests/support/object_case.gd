extends "case.gd"
## The base of tests of objects.


func volume_of(size: Vector3i, block := &"planks") -> VoxelVolume:
	var volume := VoxelVolume.new()
	volume.size = size
	volume.fill_box(AABB(Vector3.ZERO, size), volume.get_block_type(block))
	return volume


## In the tree, under `body`.
func object_in(body: Node3D, volume: VoxelVolume) -> VoxelObject:
	var object := VoxelObject.new()
	object.volume = volume
	body.add_child(object)
	add_child(body)
	return object


func meshes_of(object: VoxelObject) -> Array:
	return object.get_children(true).map(func(part): return part.mesh).filter(func(own): return own)


func top_at(point: Vector3):
	var hit := await physics_ray(point + Vector3.UP * 50, point + Vector3.DOWN * 50)
	return hit.position.y if hit else -INF
