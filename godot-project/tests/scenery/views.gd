extends "../support/picture_case.gd"
## Views of landscape 2, most of them from eye height. The manual's pictures are these.

const HORIZON := 2048
const EYES := Vector3(0.5, 1.62, 0.5)
## For each, a cell to stand in, and the camera's pitch and yaw.
const BIOMES := {
	&"plains": [Vector3i(994, -4, 797), 0.15, 1.83],
	&"forest": [Vector3i(154, -2, 277), 0.0, 2.09],
	&"desert": [Vector3i(164, 0, -162), 0.0, 0.52],
	&"highlands": [Vector3i(764, 14, -171), 0.3, -0.56],
	&"snowy_forest": [Vector3i(-115, 6, 390), 0.08, 2.09],
	&"swamp": [Vector3i(-15, -15, -192), 0.0, -2.09],
}

var _world := VoxelWorld.new()
var _sky: WorldEnvironment = DAYLIGHT.instantiate()


func _ready():
	_world.source = VoxelLandscape.create_default()
	_world.view_distance = 160
	_world.horizon_distance = HORIZON
	_sky.environment = _sky.environment.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	_sky.environment.fog_depth_end = HORIZON
	_sky.environment.fog_depth_curve = 0.8
	add_child(_world)
	add_child(_sky)
	camera.fov = 62.0
	camera.near = 0.25


func test_five_spawns():
	for world_seed in 5:
		_world.world_seed = world_seed
		var eye := _world.find_spawn() + Vector3.UP * EYES.y
		var well := Vector3(_site(&"village").markers.well[0])
		await _view("spawn-%d" % world_seed, eye, Vector3(well.x, eye.y - 8.0, well.z))


func test_each_biome():
	var size := get_window().size / 2
	var sheet := Image.create(size.x * 3, size.y * 2, false, Image.FORMAT_RGB8)
	for index in BIOMES.size():
		var biome: StringName = BIOMES.keys()[index]
		check_equal(_world.get_biome(BIOMES[biome][0]), biome)
		var picture := await _stand(biome, BIOMES[biome][0], BIOMES[biome][1], BIOMES[biome][2])
		picture.convert(sheet.get_format())
		picture.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
		var corner := size * Vector2i(index % 3, floori(index / 3.0))
		sheet.blit_rect(picture, Rect2i(Vector2i.ZERO, size), corner)
	sheet.save_png(output.path_join("biomes.png"))


func test_river():
	var above_it := Vector3i(-468, -13, -600)
	check_equal(_world.get_biome(above_it), &"river")
	await _stand("river", above_it, 0.0, 0.79)


func test_sea_bed():
	var wreck: AABB = _site(&"sunken_ruin", Vector3i(-320, 0, 700)).area
	_sky.environment.fog_light_color = Color(0.13, 0.36, 0.55)
	_sky.environment.fog_depth_begin = 0.0
	_sky.environment.fog_depth_end = 60.0
	_sky.environment.fog_sky_affect = 1.0
	await _view("sea_bed", wreck.get_center() + Vector3(13, 3, 11), wreck.get_center())


func test_village():
	var well := Vector3(_site(&"village").markers.well[0])
	await _view("village", well + Vector3(14, 11, 29), well)


func test_shop():
	var markers: Dictionary = _site(&"village").markers
	var trader: Vector3i = markers.trader[0]
	var doors: Array = markers.door.duplicate()
	doors.sort_custom(func(a, b): return a.distance_to(trader) < b.distance_to(trader))
	var outward := (Vector3(doors[0] - trader) * Vector3(1, 0, 1)).normalized()
	var street := _ground_at(doors[0] + Vector3i(outward.rotated(Vector3.UP, 0.5) * 7.0))
	await _view("shop", street + EYES, Vector3(doors[0]) + Vector3.UP * 2.5)


func test_dusk():
	var sky: ProceduralSkyMaterial = _sky.environment.sky.sky_material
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
	var well: Vector3i = _site(&"village").markers.well[0]
	await _view("dusk", _ground_at(well + Vector3i(1, 0, 24)) + EYES, well + Vector3i.UP * 3)


func test_ruin():
	var ruin: AABB = _site(&"ruin").area
	var eye := _ground_at(Vector3i(ruin.end + Vector3(3, 0, 9))) + EYES
	await _view("ruin", eye, ruin.get_center())


func test_cave():
	_world.horizon_distance = 0
	await _stand("cave", Vector3i(-195, -53, 453), -0.14, 3.67)


func _site(structure: StringName, near := Vector3i.ZERO) -> Dictionary:
	return _world.find_structure(structure, near)


func _ground_at(cell: Vector3i) -> Vector3:
	return Vector3(cell.x, _world.get_surface_height(cell.x, cell.z), cell.z)


func _stand(title: String, cell: Vector3i, pitch: float, yaw: float) -> Image:
	var eye := Vector3(cell) + EYES
	return await _view(title, eye, eye - Basis.from_euler(Vector3(pitch, yaw, 0)).z)


func _view(title: String, eye: Vector3, target: Vector3) -> Image:
	camera.look_at_from_position(eye, target)
	var picture := await take_picture(_world, title)
	check(count_colors(picture) > 100, title)
	return picture
