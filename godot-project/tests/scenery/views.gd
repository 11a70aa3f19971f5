extends "../support/picture_case.gd"
## Views of the default landscape. The README's pictures are these.

var _world := VoxelWorld.new()
var _sky: WorldEnvironment = DAYLIGHT.instantiate()


func _ready():
	add_child(_world)
	add_child(_sky)
	camera.fov = 62.0


func test_plains():
	await _view("plains", _find_biome(&"plains", 70), Vector3(18, 5, 24))


func test_forest():
	await _view("forest", _find_biome(&"forest", 70), Vector3(-20, 12, 30))


func test_desert():
	await _view("desert", _find_biome(&"desert", 110), Vector3(30, 7, 22))


func test_highlands():
	var peak := _find(func(cell): return _world.get_surface_height(cell.x, cell.z) > 72)
	await _view("highlands", peak, Vector3(30, 4, 95), -22.0)


func test_shore():
	var is_shore := func(cell):
		var across := [cell, cell + Vector3i(40, 0, -40), cell + Vector3i(-24, 0, 24)]
		return across.map(_world.get_biome) == [&"beach", &"sea", &"forest"]
	await _view("shore", _find(is_shore, 12), Vector3(40, 9, -22))


func test_village():
	await _view("village", _village().markers.well[0], Vector3(12, 10, 27))


func test_dusk():
	var sky: ProceduralSkyMaterial = _own_environment().sky.sky_material
	var glow := Color(0.93, 0.56, 0.36)
	sky.sky_top_color = Color(0.13, 0.16, 0.36)
	sky.sky_horizon_color = glow
	sky.ground_horizon_color = glow
	sky.ground_bottom_color = glow
	_sky.environment.fog_light_color = glow.darkened(0.25)
	_sky.environment.ambient_light_color = Color(0.7, 0.66, 0.95)
	var sun: DirectionalLight3D = _sky.get_node("Sun")
	sun.rotation = Vector3(-0.16, 4.3, 0)
	sun.light_color = Color(1, 0.55, 0.25)
	sun.light_energy *= 4.0
	_world.daylight = 0.25
	await _view("dusk", _village().markers.well[0], Vector3(1.5, 3, 24), 2.0)


func test_cave():
	_world.view_distance = 96
	var is_hall := func(cell):
		var around := [Vector3i.ZERO, Vector3i(0, 3, 0), Vector3i(-7, 1, -7), Vector3i(4, 1, 5)]
		var is_air := func(step): return _world.get_block(cell + step + Vector3i.DOWN * 44) == 0
		return around.all(is_air) and not is_air.call(Vector3i.DOWN * 3)
	var hall := Vector3(_find(is_hall, 8)) + Vector3.DOWN * 43
	for step in [
		Vector3(-1, 0, 1),
		Vector3(-8, 0, -2),
		Vector3(1, 0, -7),
		Vector3(-9, 0, -11),
		Vector3(-14, 4, -6),
		Vector3(-6, 4, -15)
	]:
		var hit := _world.raycast(hall + step, Vector3.DOWN, 20.0)
		if hit and not hit.inside:
			_world.set_block(hit.adjacent_cell, _world.get_block_id(&"torch"))
	camera.look_at_from_position(hall + Vector3(4.5, 0.5, 5.5), hall + Vector3(-5, -3, -5))
	check(count_colors(await take_picture(_world, "cave")) > 100)


func _own_environment() -> Environment:
	_sky.environment = _sky.environment.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	return _sky.environment


func _village() -> Dictionary:
	var nearest := func(cell): return _world.find_structure(&"village", cell)
	return nearest.call(
		_find(
			func(cell): return _world.get_biome(nearest.call(cell).markers.well[0]) == &"plains",
			200
		)
	)


## The first cell at y = 0, on rings around the origin, that passes `test`.
func _find(test: Callable, step := 32) -> Vector3i:
	for ring in range(1, 200):
		for turn in ring * 6:
			var cell := Vector3i(
				(Vector3.RIGHT * ring * step).rotated(Vector3.UP, turn * TAU / ring / 6)
			)
			if test.call(cell):
				return cell
	check(false, "no such place")
	return Vector3i.ZERO


func _find_biome(biome: StringName, width: int) -> Vector3i:
	var ways := [Vector3i.ZERO, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.BACK]
	return _find(
		func(cell): return ways.all(func(way): return _world.get_biome(cell + way * width) == biome)
	)


## Looks at the point that is `height` above the ground at `cell`.
func _view(title: String, cell: Vector3i, from: Vector3, height := 0.0):
	var ground := _world.get_surface_height(cell.x, cell.z)
	var target := Vector3(cell.x, ground + height, cell.z)
	var eye := target + from
	eye.y = maxf(eye.y, _world.get_surface_height(floori(eye.x), floori(eye.z)) + 4)
	camera.look_at_from_position(eye, target)
	check(count_colors(await take_picture(_world, title)) > 100)
