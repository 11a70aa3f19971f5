extends "harness.gd"
## The scenarios on which Voxel Tools was measured, on the terrain in heights.png.

const HALF := 256
const HEIGHT := 128
const FAR := 1 << 20
const CALLS := 200_000

var _world: VoxelWorld
var _heights: Image
var _eye := Node3D.new()


func prepare() -> void:
	_heights = Image.load_from_file(
		get_script().resource_path.get_base_dir().path_join("heights.png")
	)
	_eye.position = Vector3(0.5, _ground(0, 0) + 2.0, 0.5)
	root.add_child(_eye)


## A 512 x 128 x 512 world, all of it meshed, with colliders within 64 blocks.
func _load() -> Dictionary:
	return await _load_all(64)


## The same with a collider on every chunk.
func _load_solid() -> Dictionary:
	return await _load_all(384)


## What the loaded world costs to draw, seen whole from above. Needs a display.
func _draw() -> Dictionary:
	RenderingServer.render_loop_enabled = false
	var before := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_BUFFER_MEM_USED)
	await _load_all(64)
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.set_orthogonal(HALF * 2.0, 1.0, 1000.0)
	camera.look_at_from_position(Vector3(0, 300, 0), Vector3.ZERO, Vector3.FORWARD)
	RenderingServer.render_loop_enabled = true
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var after := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_BUFFER_MEM_USED)
	var visible := Viewport.RENDER_INFO_TYPE_VISIBLE
	return {
		triangles = root.get_render_info(visible, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
		draw_calls = root.get_render_info(visible, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
		mesh_mib = (after - before) / 1048576.0,
	}


## Ten seconds at 60 blocks a second over endless terrain, seeing 256 blocks.
func _fly() -> Dictionary:
	_start(FAR, 256, 64)
	await _until_ready(160)
	await frames(120)
	frame_costs.clear()
	var before := usage()
	var without_ground := 0
	for _frame in 600:
		_eye.position.x += 1.0
		_eye.position.y = _ground(floori(_eye.position.x), 0) + 2.0
		await frames(1)
		without_ground += int(is_nan(_collider_top(floori(_eye.position.x), 0)))
	return frame_figures().merged(usage_since(before)).merged(
		{frames_without_ground = without_ground}
	)


## Calls from GDScript, and how long a dug block or a teleport takes to reach physics.
func _edit() -> Dictionary:
	await _load_all(64)
	var result := {}
	for call_name: String in ["get", "set", "ray"]:
		result[call_name + "_ns"] = (
			milliseconds_of(Callable(self, "_repeat_" + call_name)) * 1e6 / CALLS
		)
	await frames(120)
	var waited := 0
	for x in 40:
		var top := _ground(x, -20)
		_world.set_block(Vector3i(x, top - 1, -20), VoxelWorld.AIR)
		while not absf(_collider_top(x, -20) - (top - 1)) < 0.1 and waited < 4000:
			await frames(1)
			waited += 1
	result.dig_frames = waited / 40.0
	_eye.position = Vector3(200.5, _ground(200, 200) + 2.0, 200.5)
	result.teleport_frames = 0
	while is_nan(_collider_top(200, 200)) and result.teleport_frames < 600:
		await frames(1)
		result.teleport_frames += 1
	return result


## Bytes on disk for 2,000 blocks dug all over the world.
func _save() -> Dictionary:
	await _load_all(64)
	_world.save_folder = folder
	_world.open_slot("bench")
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _block in 2000:
		var x := random.randi_range(-HALF, HALF - 1)
		var z := random.randi_range(-HALF, HALF - 1)
		_world.set_block(Vector3i(x, _ground(x, z) - 1, z), VoxelWorld.AIR)
	await frames(120)
	_world.save_now()
	return {bytes = bytes_in(folder)}


func _start(half: int, view_distance: int, collision_distance: int) -> void:
	_world = VoxelWorld.new()
	_world.source = VoxelHeightmap.new()
	_world.source.image = _heights
	_world.source.height_range = 255
	_world.bounds_min = Vector3i(-half, 0, -half)
	_world.bounds_max = Vector3i(half, HEIGHT, half)
	_world.lighting = false  # Voxel Tools has ambient occlusion, but no light.
	_world.view_distance = view_distance
	_world.collision_distance = collision_distance
	_eye.add_child(VoxelObserver.new())
	root.add_child(_world)


func _load_all(collision_distance: int) -> Dictionary:
	var before := usage()
	var start := Time.get_ticks_usec()
	_start(HALF, 384, collision_distance)
	await _until_ready(HALF)
	var reach := mini(HALF - 1, int(collision_distance * 0.6))
	for x in range(-reach, reach, 13):
		for z in range(-reach, reach, 13):
			if not absf(_collider_top(x, z) - _ground(x, z)) < 0.1:
				push_error("no collider at the terrain's height at %d, %d" % [x, z])
	return usage_since(before).merged({wall_s = (Time.get_ticks_usec() - start) / 1e6})


func _until_ready(half: int) -> void:
	while not _world.is_area_ready(
		AABB(Vector3(-half, 0, -half), Vector3(half * 2, HEIGHT, half * 2))
	):
		await frames(1)


func _repeat_get() -> void:
	for i in CALLS:
		_world.get_block(Vector3i(i & 63, (i >> 6) & 63, i >> 12))


func _repeat_set() -> void:
	var stone := _world.get_block_id(&"stone")
	for i in CALLS:
		_world.set_block(
			Vector3i(i & 31, 1 + ((i >> 5) & 7), (i >> 8) & 31), stone * ((i >> 13) & 1)
		)


func _repeat_ray() -> void:
	for i in CALLS:
		_world.raycast(
			Vector3((i & 63) + 0.5, 100.5, ((i >> 6) & 63) + 0.5), Vector3(0.36, -0.8, 0.48), 128.0
		)


## The lowest air cell of a column: a grey level is that many solid blocks, and the image repeats.
func _ground(x: int, z: int) -> int:
	return _heights.get_pixel(posmod(x, _heights.get_width()), posmod(z, _heights.get_height())).r8


func _collider_top(x: int, z: int) -> float:
	var ray := PhysicsRayQueryParameters3D.create(
		Vector3(x + 0.4, HEIGHT - 8, z + 0.3), Vector3(x + 0.4, 0.5, z + 0.3)
	)
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	return hit.position.y if hit else NAN
