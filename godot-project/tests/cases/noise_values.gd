extends "../support/case.gd"
## Compares a VoxelNoiseSource's blocks with what Godot's own noise and curve give.

## The most by which our noise may differ from Godot's, whose values go from -1 to 1. No
## difference has been seen: this is as finely as a curve's 32-bit points can set a threshold.
const NOISE_ERROR := 0.0000002
## The same for a height in blocks over a span of 4,000, before it is rounded. It allows for
## the 32 bits of `Curve.sample`.
const HEIGHT_ERROR := 0.001
const HALF_SPAN := 2000
const PLACES := [Vector3i(-16, 0, 0), Vector3i(4000, -1600, -2992), Vector3i(-1e6, 1904, 1e6)]

var _world := VoxelWorld.new()


func _ready():
	_world.bounds_min = Vector3i(-1_000_016, -2048, -1_000_016)
	_world.bounds_max = -_world.bounds_min
	_world.view_distance = 0
	_world.collision_distance = 0
	add_child(_world)


func test_heights_follow_get_noise_2d():
	for settings in _all_settings():
		var godots := _use(settings)
		_check_heights(func(x, z): return _value(godots.get_noise_2d(x, z)) * 0.5 + 0.5, settings)


func test_a_density_follows_get_noise_3d():
	for settings in _all_settings():
		var godots := _use(settings)
		_world.source.mode = VoxelNoiseSource.MODE_DENSITY
		_world.source.sample_spacing = 1
		for place in PLACES:
			for margin in [-NOISE_ERROR, NOISE_ERROR]:
				var wrong := _wrong_cells(godots, place, margin)
				check(wrong.is_empty(), "%s are wrong for %s" % [wrong.slice(0, 3), settings])


func test_heights_follow_a_curves_tangents_over_any_domain():
	for domain in [Vector2(0, 1), Vector2(-1, 1), Vector2(-30, 170), Vector2(0.25, 0.5)]:
		var godots := _use({fractal_type = FastNoiseLite.FRACTAL_NONE, noise_type = 0})
		var curve := _winding_curve(domain)
		_world.source.curve = curve
		var share := func(x, z):
			return curve.sample(lerpf(domain.x, domain.y, godots.get_noise_2d(x, z) * 0.5 + 0.5))
		_check_heights(share, domain, 60)


func test_a_density_follows_a_curves_tangents_over_any_domain():
	var godots := _use({frequency = 0.1})
	var source: VoxelNoiseSource = _world.source
	source.mode = VoxelNoiseSource.MODE_DENSITY
	source.sample_spacing = 1
	source.min_height = 0
	source.max_height = 200
	source.curve = _winding_curve(Vector2(-30, 170))
	var blocks := _world.copy(AABB(Vector3.ZERO, Vector3(16, 200, 1))).get_blocks()
	for index in blocks.size():
		var threshold := 1.0 - 2.0 * source.curve.sample((index >> 4) - 30)
		var excess := godots.get_noise_3d(index % 16, index >> 4, 0) - threshold
		check((blocks[index] != 0) == (excess > 0) or absf(excess) < NOISE_ERROR, str(index))


## Each kind of noise with each fractal, each kind of cell, and each warp with each of its fractals.
func _all_settings() -> Array:
	var all := [{}, {fractal_octaves = 1}, {fractal_octaves = 10}, {domain_warp_enabled = true}]
	for type in 6:
		for fractal in 4:
			all.append({noise_type = type, fractal_type = fractal, fractal_octaves = 4})
			all[-1].merge({fractal_gain = 0.6, fractal_lacunarity = 1.9})
			all[-1].merge({fractal_weighted_strength = 0.3, fractal_ping_pong_strength = 1.7})
	for distance in 4:
		for result in 7:
			all.append({noise_type = FastNoiseLite.TYPE_CELLULAR, fractal_type = 0})
			all[-1].merge({cellular_distance_function = distance, cellular_return_type = result})
			all[-1].cellular_jitter = 0.4 + 0.1 * result
	for type in 3:
		for fractal in 3:
			all.append({domain_warp_enabled = true, domain_warp_type = type, fractal_octaves = 2})
			all[-1].merge({domain_warp_fractal_type = fractal, domain_warp_fractal_octaves = 3})
			all[-1].merge({domain_warp_amplitude = 42.0, domain_warp_frequency = 0.03})
			all[-1].merge({domain_warp_fractal_gain = 0.4, domain_warp_fractal_lacunarity = 2.5})
	for index in range(1, all.size()):
		all[index].seed = [7, -123456, 2_000_000_000][index % 3] + index
		all[index].offset = Vector3(13.25, -700.5, 91.125) * (index % 5)
		all[index].frequency = 0.004 + 0.003 * (index % 7)
	return all


## Gives the world a source with that noise. Godot's is returned, with the world's seed added.
func _use(settings: Dictionary) -> FastNoiseLite:
	var source := VoxelNoiseSource.new()
	source.noise = FastNoiseLite.new()
	for property in settings:
		source.noise.set(property, settings[property])
	source.min_height = -HALF_SPAN
	source.max_height = HALF_SPAN
	_world.source = source
	_world.world_seed = source.noise.seed % 1000
	var godots: FastNoiseLite = source.noise.duplicate()
	godots.seed += _world.world_seed
	return godots


## Some cellular kinds pass 1.
func _value(noise: float) -> float:
	return clampf(noise, -1.0, 1.0)


## It has level ends, a corner, a straight part and a part above 1.
func _winding_curve(domain: Vector2) -> Curve:
	var curve := Curve.new()
	curve.min_domain = minf(domain.x, 0.0)
	curve.max_domain = domain.y
	curve.min_domain = domain.x
	var points := [[0.1, 0.1, 0, 3], [0.35, 0.6, -1, 0.5], [0.6, 0.3, 0, 6], [0.9, 0.95, -4, 0]]
	var width := domain.y - domain.x
	for own in points:
		curve.add_point(Vector2(domain.x + own[0] * width, own[1]), own[2] / width, own[3] / width)
	curve.set_point_left_mode(2, Curve.TANGENT_LINEAR)
	return curve


## `share` gives the ground at x and z, from 0 at `min_height` to 1 at `max_height`.
func _check_heights(share: Callable, title, count := 20):
	for place in PLACES:
		for step in count:
			var cell: Vector3i = place + Vector3i(step * 5, 0, step * -3)
			var exact := lerpf(-HALF_SPAN, HALF_SPAN, clampf(share.call(cell.x, cell.z), 0, 1))
			var below := Vector3i(cell.x, roundi(exact - HEIGHT_ERROR) - 1, cell.z)
			var above := Vector3i(cell.x, roundi(exact + HEIGHT_ERROR), cell.z)
			check(
				_world.get_block(below) > 0 and _world.get_block(above) == VoxelWorld.AIR,
				"the ground at %s is not at %f for %s" % [cell, exact, title]
			)


## Each of eight layers gets a threshold of its own, which is `margin` from the noise in its first
## cell. So an error above the margin shows there, however little of the range the noise uses.
func _wrong_cells(godots: FastNoiseLite, corner: Vector3i, margin: float) -> Array:
	var source: VoxelNoiseSource = _world.source
	source.min_height = corner.y
	source.max_height = corner.y + 8
	source.curve = Curve.new()
	for y in 8:
		var threshold := godots.get_noise_3dv(corner + Vector3i.UP * y) + margin
		source.curve.add_point(Vector2(y / 8.0, (1.0 - clampf(threshold, -0.999, 0.999)) / 2.0))
	var blocks := _world.copy(AABB(corner, Vector3.ONE * 8)).get_blocks()
	var wrong := []
	for index in blocks.size():
		var cell := corner + Vector3i(index % 8, index >> 6, (index >> 3) % 8)
		var threshold := 1.0 - 2.0 * source.curve.get_point_position(index >> 6).y
		var excess := _value(godots.get_noise_3dv(cell)) - threshold
		if (blocks[index] != 0) != (excess > 0) and absf(excess) > NOISE_ERROR / 2:
			wrong.append([cell, excess])
	return wrong
