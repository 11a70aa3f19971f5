extends "harness.gd"
## The default landscape with light, seen by a camera.

const VIEW := 256
## Where the caves are counted from: a meadow, a village, and others by chance.
const PLACES := [
	Vector2i(0, 0),
	Vector2i(300, -150),
	Vector2i(-900, 400),
	Vector2i(1500, 1500),
	Vector2i(-400, -2100),
	Vector2i(2600, -700)
]

var _world: VoxelWorld
var _camera := Camera3D.new()


func prepare() -> void:
	_camera.far = 5000.0
	root.add_child(_camera)
	RenderingServer.render_loop_enabled = false


## Ten seconds at 60 blocks a second.
func _flight() -> Dictionary:
	return await _fly(0)


func _horizon_flight() -> Dictionary:
	return await _fly(4096)


func _far_horizon_flight() -> Dictionary:
	return await _fly(16384)


## What a loaded world adds to a frame in which nothing moves. Frames are not paced.
func _still() -> Dictionary:
	_camera.add_child(VoxelObserver.new())
	# Godot allocates when it emits a signal that nothing listens to, and the world listens to these.
	for emitted in [RenderingServer.frame_pre_draw, process_frame, physics_frame]:
		emitted.connect(get_frame)
	var without := await _idle()
	await _load(VIEW)
	_world.horizon_distance = 4096
	await settle_for_good(_world)
	var with := await _idle()
	return {frame_ms = with[0] - without[0], allocations = with[1] - without[1]}


## Into a loaded and lit view, as stone and then as air.
func _fill() -> Dictionary:
	await _load(VIEW)
	var area := AABB(Vector3(-125, -64, -125), Vector3.ONE * 256)
	var calls := []
	var waits := []
	for block in [&"stone", &"air"]:
		var fill := _world.fill_box.bind(area, _world.get_block_id(block))
		var timed_fill := func(): calls.append(milliseconds_of(fill))
		waits.append(await milliseconds_until_shown(_world, area, timed_fill))
		await settle(_world)
	return {fill_256_ms = waits.max(), call_ms = calls.max()}


## The draw calls from 20 blocks above the spawn, and the meshes' buffers as D3D12 would hold them.
func _batches() -> Dictionary:
	await _load(VIEW)
	_camera.position = _world.find_spawn() + Vector3.UP * 20
	var calls := []
	await settle_for_good(_world)
	for turn in 4:
		_camera.rotation = Vector3(deg_to_rad(-10), turn * PI / 2, 0)
		calls.append((await _draw_a_frame())[1])
	var result := {draw_calls = calls.max(), buffers_256_mib = _rounded_buffer_mib()}
	_world.view_distance = 2 * VIEW
	await settle_for_good(_world)
	return result.merged({buffers_512_mib = _rounded_buffer_mib()})


## Processor time for each mesh, against that at a view of 128 with one observer.
func _scaling() -> Dictionary:
	await _cost_per_mesh(128, 1)
	var least := 0.0
	for _run in 3:
		least += await _cost_per_mesh(128, 1) / 3
	return {
		us_per_mesh = least,
		view_256 = await _cost_per_mesh(256, 1) / least,
		view_512 = await _cost_per_mesh(512, 1) / least,
		observers_8 = await _cost_per_mesh(128, 8) / least,
	}


## The triangles that are drawn all around a standing player, over those of the land without caves.
func _caves() -> Dictionary:
	var counts := []
	for variant in [[0.0, true], [0.5, true], [0.5, false]]:
		await _load(VIEW, variant[0])
		_world.cave_culling = variant[1]
		counts.append([])
		for place in PLACES:
			_camera.position = Vector3(
				place.x, maxi(_world.get_surface_height(place.x, place.y), -8) + 1.6, place.y
			)
			await settle_for_good(_world)
			counts[-1].append((await _drawn_all_around())[0])
	var ratios := range(PLACES.size()).map(func(place): return counts[1][place] / counts[0][place])
	var totals := counts.map(func(row): return row.reduce(func(sum, count): return sum + count))
	return {
		added = totals[1] / totals[0] - 1,
		most_added = ratios.max() - 1,
		added_unculled = totals[2] / totals[0] - 1
	}


func _horizon() -> Dictionary:
	return await _add_horizon(4096)


func _far_horizon() -> Dictionary:
	return await _add_horizon(16384)


## What a horizon adds to a view of 256, counting every tile, in sight or not.
func _add_horizon(distance: int) -> Dictionary:
	await _load(VIEW)
	await _drawn_from_above()
	await settle_for_good(_world)
	var near := await _drawn_from_above()
	var before := usage()
	var buffers := _buffer_mib()
	var start := Time.get_ticks_usec()
	_world.horizon_distance = distance
	await settle(_world)
	var result := {load_s = (Time.get_ticks_usec() - start) / 1e6}
	# The process may reuse memory that it had freed, so its buffers are counted besides.
	result.memory_mib = usage_since(before).memory_mib + _buffer_mib() - buffers
	var all := await _drawn_from_above()
	return result.merged({triangles = all[0] - near[0], draw_calls = all[1] - near[1]})


func _load(view: int, cave_amount := 0.5):
	if _world:
		_world.free()
	_world = VoxelWorld.new()
	_world.source = VoxelLandscape.new()
	_world.source.cave_amount = cave_amount
	_world.view_distance = view
	root.add_child(_world)
	await settle(_world)


func _fly(horizon: int) -> Dictionary:
	await _load(VIEW)
	_world.horizon_distance = horizon
	var heights := range(600).map(func(x): return _world.get_surface_height(x, 0) + 3.0)
	_camera.rotation.y = -PI / 2
	await settle(_world)
	frame_costs.clear()
	var gaps := 0
	for x in 600:
		_camera.position = Vector3(x, heights[x], 0.5)
		await frames(1)
		# The ground near by with its colliders, and all that is ahead, where there are none.
		var near := AABB(Vector3(x - 24, heights[x] - 16, -24), Vector3(48, 256, 48))
		var ahead := AABB(Vector3(x + 96, -64, -64), Vector3(64, 256, 128))
		gaps += int(not _world.is_area_ready(near) or not _world.is_area_ready(ahead))
	return frame_figures().merged({frames_with_a_gap = gaps})


## The milliseconds and the allocations of a frame that has a physics step and is drawn.
func _idle() -> Array:
	var results := []
	for _run in 2:
		var allocations := OS.get_environment("ALLOCATIONS").to_float()
		var start := Time.get_ticks_usec()
		for _frame in 3000:
			await process_frame
			RenderingServer.frame_pre_draw.emit()
		allocations = OS.get_environment("ALLOCATIONS").to_float() - allocations
		results = [
			(Time.get_ticks_usec() - start) / 3e6, allocations / 3000 if allocations else NAN
		]
	return results


func _cost_per_mesh(view: int, observers: int) -> float:
	if _world:
		_world.free()
		_world = null
	for index in observers:
		_camera.add_child(VoxelObserver.new())
		_camera.get_child(-1).position = Vector3(index % 3, 0, index / 3) * 400
	var before := usage()
	await _load(view)
	var cost: float = usage_since(before).cpu_s * 1e6 / _world.get_stats().meshes
	_camera.get_children().map(func(observer): observer.free())
	return cost


func _drawn_all_around() -> Array:
	_camera.keep_aspect = Camera3D.KEEP_WIDTH
	_camera.fov = 90.0
	var sums := [0.0, 0.0]
	for turn in 4:
		_camera.rotation.y = turn * PI / 2
		var drawn := await _draw_a_frame()
		sums = [sums[0] + drawn[0], sums[1] + drawn[1]]
	return sums


func _drawn_from_above() -> Array:
	_camera.set_orthogonal(56000.0, 1.0, 1000.0)
	_camera.look_at_from_position(Vector3(0, 300, 0), Vector3.ZERO, Vector3.FORWARD)
	return await _draw_a_frame()


## Its triangles and its draw calls.
func _draw_a_frame() -> Array:
	root.scaling_3d_scale = 0.25
	RenderingServer.render_loop_enabled = true
	for _frame in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var kinds := [
		Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	]
	return kinds.map(
		func(kind): return root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, kind)
	)


func _buffer_mib() -> float:
	return Performance.get_monitor(Performance.RENDER_BUFFER_MEM_USED) / 1048576.0


## Of the meshes that are installed, each buffer rounded up to 64 KiB.
func _rounded_buffer_mib() -> float:
	var units := 0
	for mesh in _world._get_meshes():
		for index in mesh.get_surface_count():
			var surface := RenderingServer.mesh_get_surface(mesh.get_rid(), index)
			var buffers := [surface.vertex_data, surface.attribute_data, surface.index_data]
			buffers.append_array(surface.get("lods", []).map(func(lod): return lod.index_data))
			for buffer in buffers:
				units += ceili(buffer.size() / 65536.0)
	return units / 16.0
