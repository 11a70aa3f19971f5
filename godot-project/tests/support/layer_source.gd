extends VoxelScriptedSource
## Sets one cell of each chunk through the packed array, and notes its calls, from any thread.

## Where in the array it writes.
var index := 0
var block := &"planks"
var worker_delay_msec := 0
## It is called in place of the usual work.
var misdeed := Callable()

var _calls := []
var _mutex := Mutex.new()


func _generate(volume: VoxelVolume, origin: Vector3i, _world_seed: int) -> VoxelVolume:
	var blocks := volume.get_blocks()
	var is_main := OS.get_thread_caller_id() == OS.get_main_thread_id()
	_mutex.lock()
	_calls.append({origin = origin, is_main = is_main})
	_mutex.unlock()
	OS.delay_msec(0 if is_main else worker_delay_msec)
	if misdeed:
		return misdeed.call(volume)
	blocks[index] = volume.get_block_type(block)
	# The cell above the first shows which of several scripts ran last.
	blocks[256] = blocks[index]
	volume.set_blocks(blocks)
	return volume


## Each has its `origin`, and whether it `is_main`.
func calls() -> Array:
	_mutex.lock()
	var copy := _calls.duplicate()
	_mutex.unlock()
	return copy
