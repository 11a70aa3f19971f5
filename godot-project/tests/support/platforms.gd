extends VoxelScriptedSource
## Puts a plank platform in every chunk at y = 48, and can be made to misbehave.

var misdeed := Callable()
var threads := {}
var calls := 0


func _generate(volume: VoxelVolume, origin: Vector3i, world_seed: int) -> VoxelVolume:
	threads[OS.get_thread_caller_id()] = true
	calls += 1
	if origin.y == 48:
		volume.fill_box(
			AABB(Vector3(4, world_seed, 4), Vector3(8, 1, 8)), volume.get_block_type(&"planks")
		)
		if misdeed:
			return misdeed.call(volume)
	return volume
