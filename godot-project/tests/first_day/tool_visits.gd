@tool
extends "value_steps.gd"
## A visit to the editor that uses each of the palette's, the floor's and the land's tools.

var view := EditorInterface.get_editor_viewport_3d()
var palette: ItemList:
	get:
		return named("Palette")


func screenshot(title: String):
	view.disable_3d = false
	super(title)
	view.disable_3d = true


func _visit_to_shape():
	await _add_a_world()
	await _put_the_gizmo_away()
	await _search_the_palette()
	await _drag_out_a_box()
	await _preview_a_paste()
	await _paste_a_schematic()
	await _build_on_a_floor()
	await _shape_the_land()
	await _replace_blocks()
	await _aim_through_a_slice()
	await _clear_all_edits()
	await build_with_values()
	await _add_and_open_a_block()
	await _shrink_the_window()
	EditorInterface.save_scene_as("res://shaped.tscn", false)


func _add_a_world():
	# Software draws the 3D view slowly, so it is on only for pictures.
	view.disable_3d = true
	await click(middle(find("Button", func(button): return button.text == "3D Scene")))
	var added = ClassDB.instantiate(&"VoxelWorld")
	added.view_distance = 32
	added.world_seed = 5
	added.source = ClassDB.instantiate(&"VoxelLandscape")
	# Plants would stand between the mouse and the cells that it is meant for.
	added.source.biomes[0].plants = {}
	EditorInterface.get_edited_scene_root().add_child(added, true)
	added.owner = added.get_parent()
	await until("the world is listed", row.bind("VoxelWorld"))
	await click(row("VoxelWorld"))
	await until("the tools open", named.bind("Palette"))
	await point_at(in_view(Vector3.ZERO))
	await xdotool(["click", "--repeat", 9, "--delay", 20, 5])
	var camera := view.get_camera_3d()
	var places := [Vector3.INF]
	var has_stopped := func():
		places.append(camera.position)
		return places[-1].distance_to(places[-2]) < 0.001
	await until("the camera stops", has_stopped)
	await _settle()


func _put_the_gizmo_away():
	var red := func(color): return color.r > 0.8 and color.g < 0.35
	var with_gizmo := _count_pixels(red)
	# The X axis is red too.
	var shows := func(): return _count_pixels(red) > with_gizmo * 0.8
	await click(middle(named("Place")))
	check(not shows.call(), "the gizmo goes while a tool is in hand")
	await click(row("Node3D"))
	check(shows.call(), "another node has its gizmo")
	await click(row("VoxelWorld"))
	check(not shows.call(), "the tool is in hand again")
	await point_at(_on_ground(0, 5))
	await key("Escape")
	check(shows.call(), "Escape brings the gizmo back")


func _search_the_palette():
	var count := palette.item_count
	await click(middle(named("Search")))
	await type("Stairs")
	check(_listed() == ["plank_stairs", "stone_stairs", "roof_stairs"], "the search narrows it")
	await type(" xy")
	check(palette.item_count == 0, "nothing has both words")
	check(find("Label", func(label): return "Stairs xy" in label.text) != null, "it says so")
	await xdotool(["key", "BackSpace", "BackSpace"])
	await type("roof\n")
	await click(_on_ground(-5, 0))
	check(_block(-5, 0, 0) == &"roof_stairs", "Enter chose the first match")
	await key("i")
	await click(_on_ground(0, 4))
	check(palette.item_count == count, "picking a block that the search hides ends the search")


func _drag_out_a_box():
	await key("x")
	await _choose("bricks")
	await point_at(_on_ground(-4, 0))
	await xdotool(["mousedown", 1])
	await point_at(_on_ground(-2, 1))
	check(cursor.caption == "3 × 1 × 2", "a box shows its size: " + cursor.caption)
	await xdotool(["click", 4])
	check(cursor.caption == "3 × 2 × 2", "the size follows the wheel: " + cursor.caption)
	screenshot("tools-1-box")
	await xdotool(["mouseup", 1])
	check(_block(-4, 1, 0) == &"bricks" and _block(-2, 1, 1) == &"bricks", "it has that size")


func _preview_a_paste():
	await key("m")
	await drag([_on_ground(-1, 2), _on_ground(-5, 0)])
	await key("ctrl+c")
	await point_at(_on_ground(3, 0))
	var before := _survey()
	var bare := _brick_pixels()
	await key("ctrl+v")
	await key("r")
	var ghost: Node3D = cursor.find_children("*", "VoxelWorld", true, false)[0]
	var is_built := func(): return ghost.get_stats().meshes and not ghost.get_stats().jobs_pending
	await until("the paste is drawn", is_built)
	screenshot("tools-2-paste")
	check(_brick_pixels() > bare * 1.3 and _survey() == before, "bricks show that are not there")

	var shown := {}
	for index in 5 * 2 * 3:
		var cell := Vector3i(index % 5, index / 5 % 2, index / 10)
		var block: StringName = ghost.get_block_name(ghost.get_block(cell))
		if block != &"air":
			shown[world.local_to_map(ghost.to_global(ghost.map_to_local(cell)))] = block
	await _undoably("a paste", xdotool.bind(["click", 1]))
	check(&"roof_stairs" in shown.values(), "the preview had the stairs")
	for cell in shown:
		check(world.get_block_name(world.get_block(cell)) == shown[cell], "it lands as it showed")
	await xdotool(["key", "r", "r", "r"])
	check(ghost.visible, "the next paste shows")
	await key("e")
	check(not ghost.visible, "the preview goes with its tool")


func _paste_a_schematic():
	var volume = ClassDB.instantiate(&"VoxelVolume")
	volume.size = Vector3i.ONE
	volume.set_block(Vector3i.ZERO, volume.get_block_type(&"minecraft:hay_block"))
	volume.save_file("res://bale.schem")
	EditorInterface.get_resource_filesystem().scan()
	await EditorInterface.get_resource_filesystem().resources_reimported
	await click(middle(named("Paste a file")))
	var is_the_search := func(line): return line.get_window().is_class("EditorQuickOpenDialog")
	await until("the files are listed", find.bind("LineEdit", is_the_search))
	await type("bale\n")
	await until("it is in hand", func(): return named("Paste").button_pressed)
	await _undoably("a schematic", click.bind(_on_ground(-7, 3)))
	check(_block(-7, 0, 3) == &"hay", "it lands as one of our blocks")
	var prop = ClassDB.instantiate(&"VoxelObject")
	prop.volume = load("res://bale.schem")
	world.add_sibling(prop)
	check(prop.get_child(0, true).mesh != null, "an object shows in the editor")
	prop.free()
	await key("ctrl+z")
	await key("e")


func _build_on_a_floor():
	await _choose("planks")
	await key("l")
	var field: SpinBox = named("Floor")
	check(field.value == GROUND, "L locks to the layer under the mouse")
	await xdotool(["key", "Prior", "Prior", "Prior", "Prior", "Next"])
	var eye := view.get_camera_3d().position
	await xdotool(["keydown", "ctrl", "click", 5, "keyup", "ctrl"])
	check(field.value == GROUND + 2, "the keys and the wheel move the floor")
	check(view.get_camera_3d().position.distance_to(eye) < 0.01, "and not the camera")
	await _undoably("a bridge", drag.bind([_on_ground(-3, 0, 2), _on_ground(2, 0, 2)]))
	check(range(-3, 3).all(func(x): return _block(x, 2, 0) == &"planks"), "it spans the air")
	await point_at(_on_ground(0, 2, 2))
	screenshot("tools-3-floor")
	await key("Next")
	await key("e")
	await _undoably("erasing on a floor", click.bind(_on_ground(-3, 0, 1)))
	check(_block(-3, 1, 0) == &"air" and _block(-3, 2, 0) == &"planks", "it reaches under a block")
	await click(middle(named("Lock to floor")))
	await click(_on_ground(0, 0, 3))
	check(_block(0, 2, 0) == &"air", "unlocked, the tool meets the first block")


func _shape_the_land():
	await xdotool(["key", "g", "bracketleft", "bracketleft", "bracketleft"])
	check(named("Radius").value == 3, "[ shrinks the brush")
	await _undoably("raising", click.bind(_on_ground(0, 5)))
	check(_height(0, 5) == 2 and _height(2, 5) == 1 and _height(4, 5) == 0, "it is a mound")
	check(_block(0, 1, 5) == &"grass" and _block(0, -1, 5) == &"dirt", "the grass is on top")
	await point_at(_on_ground(0, 5, 2))
	var hold := func():
		await xdotool(["mousedown", 1])
		await until("holding the button goes on raising", func(): return _height(0, 5) >= 6)
		await xdotool(["mouseup", 1])
	await _undoably("holding", hold)
	check(_height(0, 7) == _height(0, 3), "the hill grows where it began")
	screenshot("tools-4-raise")
	await key("ctrl+z")

	await key("j")
	await _undoably("smoothing", click.bind(_on_ground(0, 5, 2)))
	check(_height(0, 5) == 1 and _block(0, 0, 5) == &"grass", "the mound is flatter")

	await key("h")
	await _undoably("lowering", drag.bind([_on_ground(7, 2), _on_ground(7, -4)]))
	check(range(-3, 3).all(func(z): return _height(7, z) < 0), "a drag digs a whole trench")
	check(_block(7, _height(7, 0) - 1, 0) == &"grass", "it is lined with grass")


func _replace_blocks():
	await key("k")
	await _choose("sand")
	await point_at(_on_ground(-5, 3))
	check(cursor.caption == "grass → sand", "the brush says what it will do: " + cursor.caption)
	await _undoably("replacing", xdotool.bind(["click", 1]))
	screenshot("tools-5-replace")
	check(_block(-8, -1, 3) == &"sand" and _block(-9, -1, 3) == &"grass", "it keeps to its radius")
	check(_block(-4, 0, 1) == &"bricks" and _block(-5, -2, 3) == &"dirt", "other blocks stay")


func _aim_through_a_slice():
	world.slice_height = GROUND - 2
	await key("e")
	await _undoably("erasing under a slice", click.bind(_on_ground(-7, -2, -2)))
	screenshot("tools-5-slice")
	check(_block(-7, -3, -2) == &"air", "the tool meets the cut, through the blocks above it")
	world.slice_height = INF


func _clear_all_edits():
	var before := _survey()
	await _answer_the_question("Cancel")
	check(_survey() == before, "Cancel keeps the edits")
	await _undoably("clearing", _answer_the_question.bind("Clear"))
	check(world.get_stats().edited_cells == 0, "no edit is left")
	await key("ctrl+z")


func _answer_the_question(answer: String):
	await click(middle(named("Clear all edits")))
	var button := find.bind("Button", func(button): return button.text == answer)
	await until("it asks first", button)
	screenshot("tools-6-clear")
	await click(middle(button.call()))


func _add_and_open_a_block():
	await point_at(await _in_palette("glass"))
	await xdotool(["click", "--repeat", 2, "--delay", 20, 1])
	var glass = EditorInterface.get_inspector().get_edited_object()
	check(glass.is_class("VoxelBlock") and glass.name == &"glass", "a double click opens a block")
	check(glass in world.blocks.blocks, "it is the scene's own")
	await click(middle(named("Place")))
	await click(_on_ground(-6, 3))
	check(_block(-6, 0, 3) == &"glass", "the tools still work")
	screenshot("tools-7-block")
	await click(row("VoxelWorld"))
	check(EditorInterface.get_inspector().get_edited_object() == world, "the world opens again")

	await click(middle(named("Search")))
	await type("slab")
	var ruby = ClassDB.instantiate(&"VoxelBlock")
	ruby.name = &"ruby"
	world.blocks.blocks.append(ruby)
	world.blocks.emit_changed()
	await until("a new block is listed", func(): return "ruby" in _listed())
	check(palette.is_selected(_listed().find("ruby")), "and selected")

	# The preview at the mouse must not warn of the old name.
	await point_at(_on_ground(-6, 5))
	await point_at(middle(palette))
	ruby.name = &"garnet"
	await until("a renamed block is listed", func(): return "garnet" in _listed())
	check(palette.is_selected(_listed().find("garnet")), "and stays selected")


func _shrink_the_window():
	await click(middle(named("Raise")))
	var window := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	await xdotool(["windowsize", window, 1024, 600])
	await until("the window shrinks", func(): return get_window().size.x == 1024)
	await point_at(_on_ground(0, 5))
	screenshot("tools-8-small")
	var whole := Rect2(get_window().position, get_window().size)
	for title in ["Node", "Clear all edits", "Strength", "Search", "Palette", "BlockPanel"]:
		check(whole.encloses(named(title).get_global_rect()), title + " fits a small window")
	check(view.size.y >= 180, "the 3D view has room too")


func _height(x: int, z: int) -> int:
	return world.get_surface_height(x, z) - GROUND


func _listed() -> Array:
	return range(palette.item_count).map(palette.get_item_text)


func _brick_pixels() -> int:
	return _count_pixels(func(color): return color.r > color.g * 1.4 and color.r > color.b * 1.4)


func _count_pixels(test: Callable) -> int:
	view.disable_3d = false
	view.scaling_3d_scale = 1.0
	RenderingServer.force_draw()
	view.disable_3d = true
	var picture := view.get_texture().get_image()
	var count := 0
	for x in range(0, picture.get_width(), 2):
		for y in range(0, picture.get_height(), 2):
			count += int(test.call(picture.get_pixel(x, y)))
	return count
