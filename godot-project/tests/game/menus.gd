extends "../support/game_case.gd"


func test_worlds_are_renamed_restored_and_deleted():
	await play("Settings")
	game.world.save_now()
	give(&"coal")
	await hands.tap(&"pause")
	await choose(["Leave", "Worlds", "Rename"])
	await hands.type("[b]100%s/../İ")
	await choose(["Accept"])
	check_equal(hands.control("List").get_item_text(0), "[b]100%s/../İ")
	await choose(["Backups", "Restore", "Play"])
	await hands.wait_for_loading()
	check_equal(hands.count(&"coal"), 0)

	await hands.tap(&"pause")
	await choose(["Leave", "Worlds", "Delete", "Cancel"])
	check_equal(hands.control("List").item_count, 1)
	await choose(["Delete", "Accept", "Back"])
	check(not hands.control("Continue").visible and main.scene.world.list_slots().is_empty())


func test_a_new_world_takes_a_seed_and_never_an_old_worlds_name():
	await start()
	await choose(["NewWorld", "Seed"])
	await hands.type("-42")
	await choose(["Create"])
	check_equal([game.world.world_seed, game.world.get_open_slot()], [-42, "World 1"])
	game.leave()
	await frames(3)
	await choose(["NewWorld", "WorldName"])
	await hands.type("World 1")
	await choose(["Create"])
	check(game == null and "already" in hands.control("Problem").text)
	check(NewWorldScreen.seed_of("9".repeat(40)) != NewWorldScreen.seed_of("orman"))


func test_a_world_that_cannot_be_opened_says_why():
	await start()
	var other := flat_world()
	other.save_folder = output.path_join("saves")
	other.open_slot("taken")
	main.scene.play("taken")
	await frames(3)
	check_message("taken")
	check(game == null and "taken" in hands.control("Message").text)


func test_a_gamepad_alone_starts_a_world_plays_and_crafts():
	await start()
	for button in [JOY_BUTTON_A, JOY_BUTTON_A]:
		await press_pad(button)
	await hands.wait_for_loading()
	var player := game.player
	var start := player.position
	await tilt_pad(JOY_AXIS_LEFT_Y, -1.0, 12)
	check(player.position.z < start.z - 0.3, str(player.position - start))
	await tilt_pad(JOY_AXIS_RIGHT_Y, 1.0, 40)
	var mined := record(game.quarry.mined)
	await tilt_pad(JOY_AXIS_TRIGGER_RIGHT, 1.0, 150)
	check(mined.size() > 0)
	give(&"log")
	for button in [JOY_BUTTON_Y, JOY_BUTTON_A, JOY_BUTTON_B, JOY_BUTTON_RIGHT_SHOULDER]:
		await press_pad(button)
	check(hands.count(&"planks") == 4 and player.held_slot == 1 and player.has_control)
	for button in (
		[JOY_BUTTON_START] + [0, 1, 2].map(func(_own): return JOY_BUTTON_DPAD_DOWN) + [JOY_BUTTON_A]
	):
		await press_pad(button)
	check(main.scene is Title)


func test_a_rebound_key_works_swaps_with_its_old_owner_and_is_kept():
	await start()
	await choose(["Settings", "Controls", "move_forward_0"])
	await hands.type("s")
	await choose(["jump_1"])
	await press_pad(JOY_BUTTON_X)
	await choose(["move_left_0"])
	await hands.tap(&"pause")
	await choose(["Back", "Back"])
	await stop()
	InputMap.load_from_project_settings()

	await play()
	var names := [&"move_forward", &"move_back", &"move_left"].map(Bindings.describe.bind(0))
	check_equal(names + [Bindings.describe(&"jump", 1)], ["S", "W", "A", "X"])
	await hands.type("ssssssss")
	await press_pad(JOY_BUTTON_X)
	check(game.player.position.y > CAMP.y + 0.2)


func test_a_settings_file_of_nonsense_gives_the_defaults():
	var nonsense := '[settings]\nquality=99\nvolume="loud"\nlanguage="xx"\nlook_speed=2\n'
	nonsense += '[keyboard]\njump="a b c"\nmine=4\n'
	FileAccess.open(output.path_join("settings.cfg"), FileAccess.WRITE).store_string(nonsense)
	var settings := Settings.new(output.path_join("settings.cfg"))
	check_equal(
		[settings.quality, settings.volume, settings.language, settings.look_speed],
		[2, 0.8, "en", 2.0]
	)
	check_equal([&"jump", &"mine"].map(Bindings.describe.bind(0)), ["Space", "Left click"])


func test_a_settings_file_that_cannot_be_read_is_reported_and_kept():
	var path := output.path_join("settings.cfg")
	var broken := '[settings]\nvolume=0.25\nlanguage="tr\n'
	FileAccess.open(path, FileAccess.WRITE).store_string(broken)
	await start()
	check_message("parse error")
	check(path in hands.control("Message").text and FileAccess.get_file_as_string(path) == broken)
	await choose(["Accept", "Settings"])
	check_equal(hands.control("Volume").get_node("Value").text, "80%")
	await choose(["Back"])
	check_equal(FileAccess.get_file_as_string(path + ".kept1"), broken)
	check_equal(Settings.new(path).problem, "")

	# As Notepad saves it.
	FileAccess.open(path, FileAccess.WRITE).store_string("\ufeff[settings]\r\nvolume=0.25\r\n")
	check_equal([Settings.new(path).volume, Settings.new(path).problem], [0.25, ""])


func test_a_preset_applies_at_once_while_the_game_is_paused():
	await play()
	await hands.tap(&"pause")
	await choose(["Settings"])
	var hours := game.outdoors.day.hours
	var meshes: int = game.world.get_stats().meshes
	hands.control("Quality").item_selected.emit(1)
	await settle(game.world)
	check(game.world.get_stats().meshes > meshes and game.outdoors.day.light.shadow_enabled)
	check_equal(game.outdoors.day.hours, hours)


func test_only_a_start_that_never_drew_makes_the_next_one_safe():
	await start(2)
	main.settings.save()
	var at_the_crash := FileAccess.get_file_as_string(output.path_join("override.cfg"))
	check("gl_compatibility" in at_the_crash)
	await frames(StartGuard.FIRST_FRAMES)
	check_equal(FileAccess.get_file_as_string(output.path_join("override.cfg")), "")
	await stop()

	FileAccess.open(output.path_join("override.cfg"), FileAccess.WRITE).store_string(at_the_crash)
	for is_after_the_crash in [true, false]:
		main = MAIN.instantiate()
		main.folder = output
		add_child(main)
		check_equal(main.scene.menus.top() is Prompt, is_after_the_crash)
		check(main.settings.quality == 0 and main.settings.uses_safe_renderer)
		await stop()


func test_the_benchmark_flies_and_reports():
	await start()
	await choose(["Benchmark"])
	main.scene.duration = 1.0
	await hands.until("the report", func(): return hands.screen() is ReportScreen, 100_000)
	for part in ["OS: ", "Processor: ", "Graphics card: ", " GiB", "Preset: Low", "p50 ", "p99.9 "]:
		check(part in hands.control("Report").text, part)
	check(main.scene.camera.position.z < -25)
	var times := PackedFloat64Array(range(1, 201))
	check_equal(
		[50.0, 99.0, 99.9].map(func(p): return BenchmarkReport.percentile(times, p)),
		[100.0, 198.0, 200.0]
	)
	await choose(["Back"])
	check(main.scene is Title)
