extends "harness.gd"
## How costs grow with the view, and with the number of observers, worlds and agents.

const Platforms := preload("../support/platforms.gd")
const REPEATS := 5

var _level: Node3D
var _world: VoxelWorld


## The time until the nearest 48 blocks are ready at a view of 2,048, against that at 128.
func _long_view() -> Dictionary:
	var times := {128: [], 2048: []}
	for _run in REPEATS:
		for view: int in times:
			await _begin(1, view, 48)
			var start := Time.get_ticks_usec()
			while not range(-48, 48, 16).all(_is_row_ready):
				await frames(1)
			times[view].append((Time.get_ticks_usec() - start) / 1e3)
	var least := _median(times[128])
	return {nearest_at_128_ms = least, nearest_at_2048 = _median(times[2048]) / least}


## The time for each chunk that 200 observers load, against that for 20.
func _crowd() -> Dictionary:
	var costs := []
	for observers in [20, 20, 200]:
		await _begin(observers, 48, 0)
		var start := Time.get_ticks_usec()
		# `settle` would add a count of all that is in memory to each frame.
		while _world.get_load_progress() < 1.0:
			await frames(1)
		costs.append(float(Time.get_ticks_usec() - start) / _world.get_stats().chunks_loaded)
	return {us_per_chunk = costs[1], observers_200 = costs[2] / costs[1]}


## What each of 40 more observers adds to the process, in a world with no view.
func _server(vertical_view_distance := 0) -> Dictionary:
	await _begin(1, 0, 48)
	_world.vertical_view_distance = vertical_view_distance
	_world.frame_budget_ms = 8.0
	await settle(_world)
	var before := usage()
	_add_observers(1, 41)
	await settle(_world)
	var stats := _world.get_stats()
	return {
		mib_per_observer = usage_since(before).get("memory_mib", NAN) / 40,
		block_and_light_mib = (stats.block_bytes + stats.light_bytes) / 1048576.0 / 41
	}


func _server_in_a_band() -> Dictionary:
	return await _server(32)


## What 300 small, loaded worlds add to a frame that has a physics step and is drawn.
func _idle_worlds() -> Dictionary:
	await _begin(1, 32, 16)
	_world.free()
	var without := await _idle_frame_ms()
	for index in 300:
		_world = VoxelWorld.new()
		_world.source = VoxelHeightmap.new()
		_world.bounds_min = Vector3i(0, -16, 0)
		_world.bounds_max = Vector3i(16, 16, 16)
		_world.position = Vector3(index % 20 - 10, 0, index / 20 - 7)
		_level.add_child(_world)
		await settle(_world)
	await frames(60)
	return {frame_ms = await _idle_frame_ms() - without}


## `get_block` on a scripted source, against that on a heightmap.
func _scripted() -> Dictionary:
	var worlds := [VoxelWorld.new(), VoxelWorld.new()]
	worlds[0].source = VoxelHeightmap.new()
	worlds[1].source = Platforms.new()
	var ratios := []
	for _run in REPEATS:
		var times := worlds.map(func(world): return milliseconds_of(_read_blocks.bind(world)))
		ratios.append(times[1] / times[0])
	worlds.map(func(world): world.free())
	return {get_over_built_in = _median(ratios)}


## Adding and removing 20,000 agents, against 2,000.
func _agents() -> Dictionary:
	var times := {2000: [], 20000: []}
	for _run in REPEATS:
		for count: int in times:
			var scheduler := VoxelScheduler.new()
			var agents := range(count).map(func(_index): return func(_seconds): pass)
			times[count].append(
				(
					milliseconds_of(agents.map.bind(scheduler.add_agent))
					+ milliseconds_of(agents.map.bind(scheduler.remove_agent))
				)
			)
			scheduler.free()
	var least := _median(times[2000])
	return {agents_2000_ms = least, tenfold_time = _median(times[20000]) / least}


func _begin(observers: int, view: int, collision: int):
	if _level:
		_level.free()
	await frames(10)
	_level = Node3D.new()
	root.add_child(_level)
	_add_observers(0, observers)
	_world = VoxelWorld.new()
	_world.view_distance = view
	_world.collision_distance = collision
	_level.add_child(_world)


func _add_observers(first: int, end: int):
	for index in range(first, end):
		var observer := VoxelObserver.new()
		observer.position = Vector3(index % 15, 0, index / 15) * 1000
		_level.add_child(observer)


## Whether the columns that begin at `z`, and come within 48 blocks of the origin, are ready.
func _is_row_ready(z: int) -> bool:
	var half := sqrt(48 * 48 - mini(absi(z), absi(z + 16)) ** 2)
	return _world.is_area_ready(AABB(Vector3(-half, -48, z), Vector3(2 * half, 96, 16)))


func _idle_frame_ms() -> float:
	var costs := []
	for _frame in 200:
		RenderingServer.frame_pre_draw.emit()
		await frames(1)
		costs.append(frame_costs[-1])
	return _median(costs)


func _read_blocks(world: VoxelWorld):
	for i in 200_000:
		world.get_block(Vector3i(i & 63, (i >> 6) & 63, i >> 12))


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() / 2]
