extends "harness.gd"
## Floods, landslides, fields and a settled world, on flat ground and in view.

const GROUND := 32
## Springs lie so far apart that their flows just meet, and each has about 50 cells awake.
const SPRING_GAP := 12
const FRAMES := 600


func _flood() -> Dictionary:
	return await _measure(_open_springs)


func _landslide() -> Dictionary:
	return await _measure(_drop_sand)


func _settled() -> Dictionary:
	var world := await _new_world(128)
	world.block_ticked.connect(func(_cell, _id): pass)
	_open_springs(world, 0.1)
	_drop_sand(world, 0.1)
	world.step_simulation(400)
	return {added_ms = await _added_by_simulating(world)}


func _crops() -> Dictionary:
	var world := await _new_world(160)
	world.fill_box(
		AABB(Vector3(-112, GROUND, -112), Vector3(224, 1, 224)), world.get_block_id(&"wheat")
	)
	var ticks := [0]
	world.block_ticked.connect(func(_cell, _id): ticks[0] += 1)
	world.step_simulation(20)
	ticks[0] = 0
	var added := await _added_by_simulating(world)
	return {added_ms = added, ticks_a_second = ticks[0] * 60.0 / FRAMES}


## The rate is that of ticks made at once, on one thread. The frames are those of the clock's.
func _measure(begin: Callable) -> Dictionary:
	var runs := []
	for share in [0.1, 0.1, 1.0]:
		var world := await _new_world(384)
		begin.call(world, share)
		var run := {ms = 0.0, awake = 0}
		for _tick in 60:
			run.ms += milliseconds_of(world.step_simulation.bind(1))
			run.awake = maxi(run.awake, world.get_stats().cells_awake)
		runs.append(run.merged({updates = world.get_stats().cell_updates}))
		world.free()
	var drawn := await _new_world(384)
	# The edits that begin it are drawn first.
	paused = true
	begin.call(drawn, 1.0)
	await settle(drawn)
	paused = false
	await frames(1)
	var first_tick := drawn.get_simulation_tick()
	frame_costs.clear()
	await frames(240)
	return {
		cells_awake = runs[2].awake,
		ns_per_update = runs[2].ms * 1e6 / runs[2].updates,
		tenfold_time = 10.0 * (runs[2].ms / runs[2].updates) / (runs[1].ms / runs[1].updates),
		p99_ms = frame_figures().p99_ms,
		drawn_ticks_a_second = (drawn.get_simulation_tick() - first_tick) / 4.0,
		drawn_updates_a_second = drawn.get_stats().cell_updates / 4.0,
	}


func _open_springs(world: VoxelWorld, share: float) -> void:
	var side := roundi(40 * sqrt(share))
	for index in side * side:
		var place := (
			Vector2i(index % side, index / side) * SPRING_GAP - Vector2i.ONE * side * SPRING_GAP / 2
		)
		world.set_block(Vector3i(place.x, GROUND, place.y), world.get_block_id(&"water"))


## A sheet of 100,000, two thick, which falls for three seconds.
func _drop_sand(world: VoxelWorld, share: float) -> void:
	var side := roundi(224 * sqrt(share))
	var corner := Vector3(-side / 2, GROUND + 28, -side / 2)
	world.fill_box(AABB(corner, Vector3(side, 2, side)), world.get_block_id(&"sand"))


## The mean cost of a frame with the simulation on, less that with it off, in turns.
func _added_by_simulating(world: VoxelWorld) -> float:
	var distance := world.simulation_distance
	var added := 0.0
	for turn in 8:
		world.simulation_distance = distance * (turn % 2)
		await settle_for_good(world)
		frame_costs.clear()
		await frames(FRAMES / 4)
		added += Array(frame_costs).reduce(func(sum, cost): return sum + cost) * (turn % 2 * 2 - 1)
	return added / FRAMES


func _new_world(distance: int) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	world.source.height_range = GROUND
	world.simulation_distance = distance
	var observer := VoxelObserver.new()
	observer.position.y = GROUND + 2
	world.add_child(observer)
	root.add_child(world)
	await settle_for_good(world)
	return world
