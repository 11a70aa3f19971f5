extends "base/sample_case.gd"

const GALLERY := preload("res://godot-project/examples/gallery/gallery.tscn")
const LAMP_COURT := 6


func test_the_street_and_the_lamps_by_day_and_by_night():
	var gallery := GALLERY.instantiate()
	gallery.world.view_distance = 48
	gallery.world.horizon_distance = 512
	add_child(gallery)
	gallery.sheep.set_process(false)
	camera = gallery.camera
	camera.make_current()
	var read := func(picture, point): return color_at(picture, gallery.street.to_global(point))

	var day := await take_picture(gallery.world, "gallery_day")
	_press(KEY_SPACE)
	var night := await take_picture(gallery.world, "gallery_night")
	check(count_colors(day) > 100 and count_colors(night) > 100)
	check(mean_colors(night)[0].v < mean_colors(day)[0].v * 0.7)
	var under_a_torch: Color = read.call(night, Vector3(1.5, 1.5, -4))
	check(under_a_torch.r > 0.5 and under_a_torch.r > under_a_torch.b + 0.1, str(under_a_torch))

	var door: Vector3 = gallery.street.to_global(Vector3(-0.5, 0.5, -4.05))
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = camera.unproject_position(door)
	get_viewport().push_input(click, true)
	check_equal(gallery.world.get_block_property(door.floor(), &"open"), true)

	for _stop in LAMP_COURT:
		_press(KEY_RIGHT)
	var court := await take_picture(gallery.world, "gallery_lamps")
	var brightest := [21.5, 14.5, 7.5].map(
		func(x):
			var color: Color = read.call(court, Vector3(x, 3, 13))
			return Vector3(color.r, color.g, color.b).max_axis_index()
	)
	check_equal(brightest, [0, 1, 2])
	var wool := color_at(court, gallery.sheep.global_position + Vector3.UP * 0.7)
	check(wool.g > wool.b + 0.2, "the lamps do not light the sheep: %s" % wool)


func _press(keycode: Key):
	var key := InputEventKey.new()
	key.keycode = keycode
	key.pressed = true
	get_viewport().push_input(key)
