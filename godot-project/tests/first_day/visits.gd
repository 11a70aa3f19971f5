@tool
extends "builder.gd"
## Two visits to the editor: one that builds a scene, and one that finds it again.

const GAME := "res://addons/first_day/game.tscn"


func _visit_to_build():
	await _add_the_node()
	await _follow_changes()
	await _place_undo_and_redo()
	await _use_the_other_tools()
	await _copy_paste_and_save_a_structure()
	await _drop_textures()
	world.save_slot = "slot"
	await key("ctrl+s")
	await key("ctrl+a")
	await type("main.tscn\n")
	await until("the scene is saved", func(): return FileAccess.file_exists("res://main.tscn"))
	check(FileAccess.get_file_as_bytes("res://main.tscn").size() < 100_000, "the scene is small")


func _visit_to_reopen():
	await until("the scene reopens", EditorInterface.get_edited_scene_root)
	await click(row("VoxelWorld"))
	await _settle()
	screenshot("6-reopened")
	check(_block(0, 0, 0) == &"bricks" and _block(-2, 1, -4) == &"planks", "the edits are back")
	check(_block(2, 0, 2) == &"ruby", "the new block is back")

	check(world.get_open_slot() == "", "the preview opens no slot")
	check(not DirAccess.dir_exists_absolute("user://saves"), "the preview writes no slot")
	var log := []
	var project := ProjectSettings.globalize_path("res://")
	OS.set_environment("VISIT", "open")
	OS.execute(OS.get_executable_path(), ["--headless", "--path", project, GAME], log, true)
	check("open passed" in log[0], "a game opens the slot beside the preview: " + log[0])

	await _switch_tabs_while_building()
	await _warn_of_mistakes()
	await _show_help()
	await key("ctrl+shift+alt+s")


func _add_the_node():
	await click(middle(find("Button", func(button): return button.text == "3D Scene")))
	await key("ctrl+a")
	await type("VoxelWorld")
	await until("the node is offered", func(): return row("VoxelWorld"))
	screenshot("1-new-node")
	await key("Return")
	await until("the tools open", named.bind("Palette"))
	check(world.source and world.source.algorithm == 2, "a new world has landscape 2")
	await until("the preview builds", func(): return world.get_stats().meshes > 100)
	# Software draws a frame of the whole view in seconds.
	world.view_distance = 48
	await point_at(in_view(Vector3.ZERO))
	await xdotool(["click", "--repeat", 9, "--delay", 20, 5])
	await get_tree().create_timer(1.0).timeout
	await _settle()
	screenshot("2-preview")
	var picture := EditorInterface.get_editor_viewport_3d().get_texture().get_image()
	var greens := {}
	for x in picture.get_width():
		var color := picture.get_pixel(x, picture.get_height() - 20)
		if color.g > color.r * 1.1 and color.g > color.b * 1.3:
			greens[color] = true
	check(greens.size() >= 6, "the preview shows textured grass")


## It ends on landscape 1, whose ground never changes, for the steps that build.
func _follow_changes():
	var landscape = ClassDB.instantiate(&"VoxelLandscape")
	for change in [
		func(): world.world_seed = 5,
		func(): world.source = landscape,
		func(): landscape.biomes[0].plants = {},
	]:
		var built: int = world.get_stats().meshes_built
		change.call()
		await _settle()
		check(world.get_stats().meshes_built > built, "the preview follows a change")


func _place_undo_and_redo():
	await _choose("bricks")
	await drag([_on_ground(-2, 0), _on_ground(0, 0), _on_ground(3, 0)])
	var wall := func(): return range(-2, 4).map(func(x): return _block(x, 0, 0)).count(&"bricks")
	check(wall.call() == 6 and world.get_stats().edited_cells == 6, "a stroke places a row")
	await key("ctrl+z")
	check(wall.call() == 0 and world.get_stats().edited_cells == 0, "one undo takes it away")
	await key("ctrl+shift+z")
	check(wall.call() == 6, "redo brings it back")


func _use_the_other_tools():
	await key("e")
	await click(_on_ground(3, 0, 1))
	check(_block(3, 0, 0) == &"air" and _block(2, 0, 0) == &"bricks", "a block is erased")

	await click(middle(named("Paint")))
	await _choose("glass")
	await click(_on_ground(-2, 0, 1))
	check(_block(-2, 0, 0) == &"glass", "a block is painted")

	await click(middle(named("Box")))
	await _choose("planks")
	await drag([_on_ground(-3, -4), _on_ground(-1, -3)], 2)
	check(_block(-3, 0, -4) == &"planks" and _block(-1, 2, -3) == &"planks", "a box is filled")
	check(_block(-1, 3, -3) == &"air", "the wheel gave it its height")

	await key("i")
	await click(_on_ground(1, 0, 1))
	await key("c")
	await drag([_on_ground(4, -4), _on_ground(5, -4)])
	check(
		_block(4, 1, -4) == &"bricks" and _block(4, 2, -4) == &"air", "the picked block is a ball"
	)

	var edits: int = world.get_stats().edited_cells
	await key("b")
	await point_at(_on_ground(0, 3))
	await xdotool(["mousedown", 1])
	await key("Escape")
	await xdotool(["mouseup", 1])
	check(world.get_stats().edited_cells == edits, "Escape takes back the stroke in hand")


func _copy_paste_and_save_a_structure():
	await key("m")
	await drag([_on_ground(3, 1), _on_ground(-2, 0)])
	await key("ctrl+c")
	screenshot("3-selection")
	await click(middle(named("Save as structure")))
	await key("ctrl+a")
	await type("wall.tres\n")
	await until("the structure is saved", func(): return FileAccess.file_exists("res://wall.tres"))
	var structure = load("res://wall.tres")
	check(structure.name == &"wall", "the structure is named after its file")
	check(structure.templates[0].volume.size == Vector3i(6, 3, 2), "it holds the selection")

	await point_at(_on_ground(-4, 3))
	await key("ctrl+v")
	await key("r")
	await click(_on_ground(-4, 3))
	check(
		_block(-5, 0, 5) == &"glass" and _block(-5, 0, 1) == &"bricks", "the copy is pasted, turned"
	)
	check(EditorInterface.get_edited_scene_root().get_child_count() == 1, "no node was pasted")


func _drop_textures():
	for sample in [["ruby", 16, Color.CRIMSON], ["jade", 50, Color.SPRING_GREEN]]:
		var image := Image.create_empty(sample[1], sample[1], false, Image.FORMAT_RGB8)
		image.fill(sample[2])
		image.save_png("res://%s.png" % sample[0])
	var compressed := '[remap]\nimporter="texture"\n[params]\ncompress/mode=2\nmipmaps/generate=true\n'
	FileAccess.open("res://jade.png.import", FileAccess.WRITE).store_string(compressed)
	EditorInterface.get_resource_filesystem().scan()
	await EditorInterface.get_resource_filesystem().resources_reimported

	for drop in [["ruby", "TextureDrop", 2], ["jade", "Palette", 3]]:
		await until("the texture is listed", row.bind(drop[0] + ".png"))
		await point_at(Vector2.ZERO)
		var from := row(drop[0] + ".png")
		var to := middle(named(drop[1]))
		await drag([from, from + Vector2(30, 0), to - Vector2(0, 2), to])
		await until("a dropped texture is a block", func(): return world.get_block_id(drop[0]) > 0)
		await _choose(drop[0])
		await click(_on_ground(drop[2], 2))

	var reversed: Array = world.blocks.blocks.duplicate()
	reversed.reverse()
	world.blocks.blocks = reversed
	await _settle()
	check(_block(2, 0, 2) == &"ruby" and _block(0, 0, 0) == &"bricks", "the order changes nothing")
	await key("ctrl+z")
	await key("ctrl+shift+z")
	check(_block(3, 0, 2) == &"jade", "the history outlasts the order too")
	await get_tree().create_timer(0.5).timeout
	screenshot("4-built")
	world.debug_draw = 3
	await _settle()
	screenshot("5-debug-view")
	world.debug_draw = 0


func _switch_tabs_while_building():
	var preview := world
	await key("ctrl+n")
	preview.view_distance = 256
	await key("ctrl+Tab")
	check(preview.is_inside_tree() and preview.get_stats().jobs_pending > 0, "it is building")
	await key("ctrl+Tab")
	check(not preview.is_inside_tree(), "the other tab shows")
	preview.view_distance = 48
	await key("ctrl+Tab")
	await _settle()
	check(world.get_stats().meshes > 20 and _block(0, 0, 0) == &"bricks", "the preview resumes")


func _warn_of_mistakes():
	var ruby = world.get_block_type(world.get_block_id(&"ruby"))
	var script := GDScript.new()
	script.source_code = "extends VoxelScriptedSource\nfunc _generate(v, _o, _s):\n\treturn v\n"
	script.reload()
	var scripted = ClassDB.instantiate(&"VoxelScriptedSource")
	scripted.set_script(script)
	for mistake in [
		[ruby, &"name", &"", "is empty, but must be set"],
		[ruby, &"name", &"garnet", 'lacks "ruby"'],
		[world, &"bounds_max", Vector3i(9, -99, 9), "greater at bounds_max"],
		[world, &"save_folder", "res://saves", "user://saves"],
		[world, &"scale", Vector3(1, 2, 1), "same scale on every axis"],
		[world, &"source", scripted, "@tool"],
	]:
		var right = mistake[0].get(mistake[1])
		mistake[0].set(mistake[1], mistake[2])
		await until("the node warns: " + mistake[3], func(): return mistake[3] in node_warning())
		mistake[0].set(mistake[1], right)
		await until("the warning goes", func(): return node_warning().is_empty())


func _show_help():
	# Not through F1's search, whose rows Godot 4.6 reports as leaks at the exit.
	EditorInterface.get_script_editor().goto_help("class_name:VoxelWorld")
	var has_example := func(label): return "fill_sphere(Vector3i" in label.get_parsed_text()
	await until("the help has its example", find.bind("RichTextLabel", has_example))
	await point_at(Vector2.ZERO)
	screenshot("7-help")
