@tool
extends "picker_steps.gd"
## Which worlds get landscape 2, and choosing and shaping other terrain in the inspector.

const PRESETS := "res://addons/voxel_world/presets/"


func choose_terrains():
	check(world.source.algorithm == 2, "the scene opens with its landscape")
	world.view_distance = 48
	# Or the node would warn that the slot keeps its landscape.
	world.save_slot = ""
	await _create_undo_and_redo()
	await _leave_old_worlds_alone()
	await _make_a_new_landscape()
	await _set_up_a_noise_source()
	await _choose_the_presets()
	await reload_the_scene()


func _create_undo_and_redo():
	await click(row("Node3D"))
	await key("ctrl+a")
	await type("VoxelWorld")
	await key("Return")
	await until("a second world is made", func(): return scene.get_child_count() == 5)
	var second := scene.get_child(4)
	second.view_distance = 0
	var landscape = second.source
	check(landscape.algorithm == 2 and landscape != world.source, "it has a landscape of its own")
	await press("ctrl+z")
	check(scene.get_child_count() == 4, "one undo takes it away")
	await press("ctrl+shift+z")
	check(scene.get_child(4).source == landscape, "redo brings it back with its landscape")


func _leave_old_worlds_alone():
	var old := scene.get_child(4)
	old.source = null
	var packed := PackedScene.new()
	packed.pack(old)
	ResourceSaver.save(packed, "res://bare.tscn")
	await click(row(old.name))
	for keys in ["ctrl+d", "ctrl+c", "ctrl+v", "ctrl+z", "ctrl+shift+z"]:
		await key(keys)
	scene.add_child(load("res://bare.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
	await _lay_out()
	var sources := scene.find_children("*", "VoxelWorld", true, false).map(
		func(node): return node.source
	)
	check(sources.slice(1) == [null, null, null, null], "no copy gets a source: %s" % [sources])
	DirAccess.remove_absolute("res://bare.tscn")
	await click(row("VoxelWorld"))


func _make_a_new_landscape():
	var before = world.source
	await _make_new(world, "source", "VoxelLandscape")
	check(world.source != before and world.source.algorithm == 2, "a new landscape is landscape 2")
	check(world.source.biomes.size() == before.biomes.size(), "with all of its biomes")
	await _pick(_part(await inspect(world.source, "lava_block"), "Button"), "water")
	check(world.source.lava_block == &"water", "lava is chosen from the blocks")
	var biome = world.source.biomes[0]
	for table in ["water_plants", "floating_plants", "cave_plants", "hanging_plants"]:
		var holder := await inspect(biome, table)
		var is_adder := func(found):
			return found.text == "Add block" and holder.is_ancestor_of(found)
		await _pick(find("Button", is_adder), "fern")
		check(biome.get(table).get(&"fern") == 0.05, "a block is added to " + table)
	screenshot("terrain-1-plants")
	EditorInterface.edit_node(world)


func _set_up_a_noise_source():
	await _make_new(world, "source", "VoxelNoiseSource")
	var source = world.source
	check(source.is_class("VoxelNoiseSource") and source.noise, "a new noise source has a noise")
	await _until_built()
	check(node_warning().is_empty(), "and needs no more: " + node_warning())
	EditorInterface.inspect_object(source)
	await _reshapes("the noise", _type_number.bind(source.noise, "frequency", "0.02"))
	await _reshapes("undo", press.bind("ctrl+z"))
	await _make_new(source, "curve", "Curve")
	var draw_curve := func():
		EditorInterface.inspect_object(source.curve)
		for share in [Vector2(0.2, 0.8), Vector2(0.8, 0.3)]:
			# The inspector is built anew for each point.
			await _lay_out()
			await until("the curve shows", find.bind("CurveEdit", is_instance_valid))
			var graph := await reveal(find("CurveEdit", is_instance_valid))
			await click(graph.get_screen_position() + graph.size * share)
	await _reshapes("the curve", draw_curve)
	check(source.curve.point_count == 2, "the curve has the points that were clicked")

	await _pick(_part(await inspect(source, "water_block"), "Button"), "water")
	check(source.water_block == &"water", "water is chosen from the blocks")
	await _make_new(source, "biome", "VoxelBiome")
	source.biome.name = &"moor"
	check(world.get_biome(world.find_spawn()) in [&"moor", &"beach"], "the biome is in force")
	await _show("terrain-2-noise")

	var block = ClassDB.instantiate(&"VoxelBlock")
	var tints := await inspect(block, "biome_tints")
	var list: PopupMenu = _part(tints, "MenuButton").get_popup()
	check("moor" in range(list.item_count).map(list.get_item_text), "tints know the biome")
	EditorInterface.edit_node(world)


func _choose_the_presets():
	var noisy = world.source
	for title in ["Archipelago", "Cave world", "Flat", "Floating islands", "Landscape"]:
		await until("the inspector offers terrains", named.bind("TerrainMenu"))
		await choose_item(await reveal(named("TerrainMenu")), title)
		await until(title + " is chosen", func(): return world.source != noisy)
		var source = world.source
		check(source.resource_path.is_empty(), "it is the world's own")
		if title == "Landscape":
			check(source.algorithm == 2, "it is landscape 2")
		else:
			var preset = load(PRESETS + title.to_snake_case() + ".tres")
			check(source.max_height == preset.max_height, "it is the preset")
			check(source.noise != preset.noise and source.biome != preset.biome, "parts too")
		if title == "Floating islands":
			await _show("terrain-3-preset")
		await press("ctrl+z")
		check(world.source == noisy, "undo brings back the source")


## Through the menu of the resource's field.
func _make_new(object: Object, property: String, type_name: String):
	var picker := await reveal(_part(await inspect(object, property), "EditorResourcePicker"))
	await click(picker.get_screen_position() + Vector2(picker.size.x - 12, 12))
	var menu: PopupMenu = picker.find_children("*", "PopupMenu", true, false)[0]
	var index := range(menu.item_count).map(menu.get_item_text).find(type_name)
	check(menu.visible and index >= 0, "the menu offers " + type_name)
	menu.set_focused_item(index)
	await key("Return")


func _type_number(object: Object, property: String, text: String):
	var slider := await reveal(_part(await inspect(object, property), "EditorSpinSlider"))
	await click(middle(slider) + Vector2.UP * 4)
	await type(text + "\n")


func _reshapes(what: String, action: Callable):
	var heights := func(): return range(-40, 40).map(world.get_surface_height.bind(7))
	await _until_built()
	var before: Array = heights.call()
	var built: int = world.get_stats().meshes_built
	await action.call()
	var follows := func():
		return world.get_stats().meshes_built > built and heights.call() != before
	await until("the preview follows " + what, follows)


func _show(title: String):
	await _until_built()
	EditorInterface.get_editor_viewport_3d().disable_3d = false
	screenshot(title)
	EditorInterface.get_editor_viewport_3d().disable_3d = true
