extends "case.gd"
## The base of tests that draw. They use the renderer that Godot was started on, and leave their
## pictures in `output`.

const DAYLIGHT := preload("res://godot-project/examples/daylight.tscn")

var camera := Camera3D.new()


func _enter_tree():
	time_limit_seconds = 600.0
	set_drawing(false)
	add_child(camera)
	add_child(ShaderGuard.new())


func take_picture(world: VoxelWorld, file_name := "") -> Image:
	await settle(world)
	set_drawing(true)
	# While Forward+ compiles, two passes may use different pipelines, whose depths differ in software.
	var quiet_frames := 0
	while quiet_frames < 2:
		var before := _pipelines_compiled()
		await RenderingServer.frame_post_draw
		quiet_frames = quiet_frames + 1 if _pipelines_compiled() == before else 0
	set_drawing(false)
	var picture := get_viewport().get_texture().get_image()
	if file_name:
		picture.save_png(output.path_join(file_name + ".png"))
	return picture


## The mean colours of a row of equal parts of the picture.
func mean_colors(picture: Image, parts := 1) -> Array:
	var small: Image = picture.duplicate()
	small.resize(parts, 1, Image.INTERPOLATE_LANCZOS)
	return range(parts).map(func(x): return small.get_pixel(x, 0))


func count_colors(picture: Image) -> int:
	var colors := {}
	for x in picture.get_width():
		colors[picture.get_pixel(x, picture.get_height() * 2 / 3)] = true
	return colors.size()


func _pipelines_compiled() -> int:
	return RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SPECIALIZATION
	)
