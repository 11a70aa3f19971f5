extends "../support/game_case.gd"
## Each preset, on the renderer that Godot was started on.


func test_every_preset_starts_to_a_picture():
	time_limit_seconds = 900.0
	set_drawing(false)
	for quality in Settings.QUALITIES.size():
		await start(quality)
		await settle(main.scene.world)
		await _check_picture("title")
		await open(request_for("slot %d" % quality))
		await _check_picture("game")
		await stop()


func _check_picture(title: String):
	title += "-" + main.settings.preset().title.to_lower()
	set_drawing(true)
	await RenderingServer.frame_post_draw
	set_drawing(false)
	var picture := get_viewport().get_texture().get_image()
	picture.save_png(output.path_join(title + ".png"))
	# Between the menu and the held item: sky at the top, and land below.
	var colors := {}
	var brightness := []
	for y in picture.get_height():
		var color := picture.get_pixel(picture.get_width() * 72 / 100, y)
		colors[color] = true
		brightness.append(color.v)
	brightness.sort()
	check(brightness[brightness.size() >> 1] > 0.25, title + " is black")
	check(colors.size() > 100 and brightness[-1] - brightness[0] > 0.25, title + " is flat")
