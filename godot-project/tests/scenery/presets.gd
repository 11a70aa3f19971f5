extends "../support/picture_case.gd"
## Each preset from eye height at its spawn. The manual's picture is `presets.png`, of all four.

## For each preset, a seed and the way that the camera faces.
const VIEWS := {
	"flat": [0, 0.0],
	"floating_islands": [0, 0.1],
	"cave_world": [2, -0.95],
	"archipelago": [2, -0.3],
}
const HORIZON := 1024


func test_each_preset_from_its_spawn():
	var sky: WorldEnvironment = DAYLIGHT.instantiate()
	sky.environment = sky.environment.duplicate()
	sky.environment.fog_depth_end = HORIZON
	add_child(sky)
	camera.fov = 62.0
	camera.near = 0.25
	var size := get_window().size / 2
	var sheet := Image.create(size.x * 2, size.y * 2, false, Image.FORMAT_RGB8)
	for index in VIEWS.size():
		var picture := await _view(VIEWS.keys()[index])
		check(count_colors(picture) > 100, VIEWS.keys()[index])
		picture.convert(sheet.get_format())
		picture.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
		sheet.blit_rect(
			picture, Rect2i(Vector2i.ZERO, size), size * Vector2i(index % 2, index >> 1)
		)
	sheet.save_png(output.path_join("presets.png"))


func _view(preset: String) -> Image:
	var world := VoxelWorld.new()
	world.source = load("res://addons/voxel_world/presets/%s.tres" % preset)
	world.world_seed = VIEWS[preset][0]
	world.horizon_distance = HORIZON
	add_child(world)
	camera.position = world.find_spawn() + Vector3.UP * 1.62
	camera.rotation.y = VIEWS[preset][1]
	var picture := await take_picture(world, preset)
	world.free()
	return picture
