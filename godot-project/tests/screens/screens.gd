extends "../support/game_case.gd"
## Every screen, in each language and at each size. It leaves their pictures in `output`.

const SIZES := [Vector2i(1280, 720), Vector2i(2560, 1440)]
const LONG_NAME := "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"

var _seen := {}


func test_every_screen_fits():
	time_limit_seconds = 900.0
	RenderingServer.render_loop_enabled = false
	# Software draws the world slowly, and it is not what is looked at here.
	get_viewport().scaling_3d_scale = 0.25
	for language in Settings.LANGUAGES:
		await start()
		main.settings.language = language
		main.settings.apply()
		await _look_at_the_game()
		await _look_at_the_title()
		await stop()
	for folder in ["screens", "title", "benchmark"]:
		for file in DirAccess.get_files_at("res://godot-project/game/" + folder):
			check(
				not file.ends_with("_screen.tscn") or file in _seen, file + " was never looked at"
			)


func _look_at_the_game():
	main.scene.play(LONG_NAME)
	await frames(2)
	game.world.loading_budget_ms = 0.0
	await _look("loading")
	game.world.loading_budget_ms = 8.0
	await hands.wait_for_loading()
	for item in game.catalog.items.slice(0, 22):
		give(item.id, 40)
	give(&"coin", 999)
	var to_spawn := hands.feet() - CAMP
	build(&"chest", to_spawn + Vector3i(1, 0, -2))
	var trader := spawn(&"trader", Vector3(to_spawn) + Vector3(0, 0, -2.5))
	var use_chest := game.furniture.use.bind(game.player, CAMP + to_spawn + Vector3i(1, 0, -2))
	var villager := spawn(&"villager", Vector3(to_spawn) + Vector3(-1.5, 0, -2.5))
	game.player.journal.chosen = game.catalog.goals[-1]
	game.player.vitals.restore({health = 13.0, food = 7.0, breath = 9.0})
	villager.use(game.player)
	for text in ["That block needs a better pickaxe to give anything.", "Night falls."]:
		game.notify(tr(text))
	await hands.tap(&"statistics")
	await frames(20)
	await _look("hud")
	await frames(60 * 9)
	game.atlas.add_pin.rpc_id(Game.SERVER, Vector3(90, 0, 200), LONG_NAME)
	game.chat.history.assign(range(Chat.MAX_HISTORY).map(func(_line): return "W".repeat(182)))
	var openers := [use_chest, trader.use.bind(game.player)]
	for title in [&"inventory", &"journal", &"map", &"chat", &"ending", &"joining"]:
		openers.append(game.show_screen.bind(title, 0))
	openers.append(game.beds.use.bind(game.player, CAMP))
	openers.append(game.survival.hurt.bind(game.player, 99.0, "A lurker caught you."))
	game.outdoors.day.hours = 20.1
	game.beds.stop()
	for open_screen in openers:
		open_screen.call()
		await frames(2)
		await _look(hands.screen().name.to_snake_case())
	await choose(["Revive"])
	await hands.tap(&"pause")
	await _look("pause")
	await hands.click(hands.control("Leave"))


func _look_at_the_title():
	await settle(main.scene.world)
	await _look("title")
	for way in [
		["NewWorld"],
		["Host"],
		["Join"],
		["Worlds"],
		["Worlds", "Rename"],
		["Worlds", "Delete"],
		["Worlds", "Backups"],
		["Settings"],
		["Settings", "Controls"]
	]:
		for button in way:
			await hands.click(hands.control(button))
		await _look(way[-1].to_snake_case())
		while hands.screen() is not TitleScreen:
			hands.screen().close()
		await frames(2)
	await hands.click(hands.control("Benchmark"))
	main.scene.duration = 0.5
	await hands.until("the report", func(): return hands.screen() is ReportScreen, 100_000)
	await _look("report")


func _look(title: String):
	if hands.screen():
		_seen[hands.screen().scene_file_path.get_file()] = true
	for size in SIZES:
		get_window().size = size
		await frames(3)
		var picture := "%s-%s-%d" % [title, main.settings.language, size.y]
		await hands.take_picture(picture)
		check_equal(get_viewport().get_texture().get_image().get_size(), size)
		for control in main.find_children("*", "Control", true, false):
			if control.is_visible_in_tree():
				check(_fits(control), "%s does not fit in %s" % [control.get_path(), picture])
				check(
					not _is_in_english(control),
					"%s is in English in %s" % [control.get_path(), picture]
				)


func _fits(control: Control) -> bool:
	var own := control.get_global_rect()
	var room := get_viewport().get_visible_rect()
	var list := control.find_parent("Scroll") as Control
	if list:
		room = list.get_global_rect().grow_individual(0, 1e5, 0, 1e5)
	if control.get_parent() is Button:
		room = room.intersection(control.get_parent().get_global_rect())
	return room.grow(0.5).encloses(own)


## Text that was translated ahead of time, and not again when the language changed.
func _is_in_english(control: Control) -> bool:
	var shown: String = control.atr(control.text) if control is Label or control is Button else ""
	return shown != "" and tr(shown) != shown
