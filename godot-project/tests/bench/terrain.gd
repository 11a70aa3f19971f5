extends "harness.gd"
## The time to fill a view of 128 blocks from each kind of source, over that of landscape 1.

const VIEW := 128


## Cuts a winding channel down to the water, and times itself.
class Rivers:
	extends VoxelScriptedSource

	const BED := -12
	const SURFACE := -8

	var usec := 0
	var _lock := Mutex.new()
	var _noise := FastNoiseLite.new()

	func _init(is_threaded: bool):
		thread_safe = is_threaded
		base = VoxelLandscape.new()
		min_height = BED
		max_height = 31
		_noise.frequency = 0.004

	func _generate(volume: VoxelVolume, origin: Vector3i, _world_seed: int) -> VoxelVolume:
		var start := Time.get_ticks_usec()
		var water := volume.get_block_type(&"water")
		for z in 16:
			for x in 16:
				if absf(_noise.get_noise_2d(origin.x + x, origin.z + z)) < 0.05:
					var bed := Vector3(x, BED - origin.y, z)
					volume.fill_box(AABB(bed, Vector3(1, 64, 1)), 0)
					volume.fill_box(AABB(bed, Vector3(1, SURFACE - BED, 1)), water)
		_lock.lock()
		usec += Time.get_ticks_usec() - start
		_lock.unlock()
		return volume


## Floating islands from a sample at every cell, which is far more work than the rest of a view.
class Islands:
	extends VoxelScriptedSource

	var usec := 0
	var _lock := Mutex.new()
	var _noise := FastNoiseLite.new()

	func _init():
		thread_safe = true
		min_height = 0
		max_height = 63
		_noise.fractal_octaves = 3

	func _generate(volume: VoxelVolume, origin: Vector3i, _world_seed: int) -> VoxelVolume:
		var start := Time.get_ticks_usec()
		var stone := volume.get_block_type(&"stone")
		var blocks := volume.get_blocks()
		for index in blocks.size():
			var cell := origin + Vector3i(index & 15, index >> 8, index >> 4 & 15)
			if _noise.get_noise_3dv(cell) > 0.2 + absf(cell.y - 32) / 64.0:
				blocks[index] = stone
		volume.set_blocks(blocks)
		_lock.lock()
		usec += Time.get_ticks_usec() - start
		_lock.unlock()
		return volume


func _terrain() -> Dictionary:
	var setups := {
		landscape_2 = func(world): world.source = VoxelLandscape.create_default(),
		noise_islands = func(world): world.source = _noise_islands(),
		river_script = func(world): world.source = Rivers.new(true),
		river_script_on_main_thread = func(world): world.source = Rivers.new(false),
		tall_bounds = _make_tall,
	}
	# The first fill warms the caches, and each round has another seed.
	await _seconds_to_fill(_new_world(0))
	var result := {landscape_1_s = 0.0, river_script_own_s = 0.0}
	for world_seed in 3:
		result.landscape_1_s += await _seconds_to_fill(_new_world(world_seed)) / 3.0
		for figure: String in setups:
			var world := _new_world(world_seed)
			setups[figure].call(world)
			var source := world.source
			result[figure] = result.get(figure, 0.0) + await _seconds_to_fill(world) / 3.0
			result.river_script_own_s += source.usec / 3e6 if figure == "river_script" else 0.0
	for figure: String in setups:
		result[figure] /= result.landscape_1_s
	return result


func _threaded_script() -> Dictionary:
	await _seconds_to_fill(_new_world(0))
	var world := _new_world(0)
	var islands := Islands.new()
	world.source = islands
	var view_s := await _seconds_to_fill(world)
	var workers := clampi(OS.get_processor_count() - 1, 1, 8)
	var own_s := islands.usec / 1e6
	return {view_s = view_s, own_s = own_s, over_own_time = view_s / (own_s / workers)}


func _noise_islands() -> VoxelNoiseSource:
	var islands := VoxelNoiseSource.new()
	islands.noise = FastNoiseLite.new()
	islands.noise.fractal_octaves = 3
	islands.mode = VoxelNoiseSource.MODE_DENSITY
	islands.min_height = 0
	islands.max_height = 64
	islands.curve = Curve.new()
	for point in [Vector2(0, 0.15), Vector2(0.5, 0.45), Vector2(1, 0.15)]:
		islands.curve.add_point(point)
	return islands


func _make_tall(world: VoxelWorld) -> void:
	world.bounds_min.y = -1000
	world.bounds_max.y = 1000
	world.vertical_view_distance = VIEW


func _new_world(world_seed: int) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.world_seed = world_seed
	world.view_distance = VIEW
	world.add_child(VoxelObserver.new())
	return world


## It frees the world.
func _seconds_to_fill(world: VoxelWorld) -> float:
	var start := Time.get_ticks_usec()
	root.add_child(world)
	await frames(1)
	while world.get_load_progress() < 1.0:
		await frames(1)
	var seconds := (Time.get_ticks_usec() - start) / 1e6
	world.free()
	await frames(10)
	return seconds
