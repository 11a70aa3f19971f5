@tool
extends "inspector_hands.gd"
## Uses the inspector's fields for a new world's content, for blocks and for names.

var world: Node:
	get:
		return scene.get_node("VoxelWorld")


func use_the_pickers():
	# As in a scene that has no source.
	(await field(world, "source")).emit_changed(&"source", null)
	await _change_the_default_landscape()
	await _type_block_names()
	await _pick_plants()
	await _rename_a_block()
	await _name_the_types_of_a_volume()
	await reload_the_scene()


## The export plays the scene as the tutorial left it.
func reload_the_scene():
	var old := scene.get_instance_id()
	var path := scene.scene_file_path
	# Not reload_scene_from_path, after which Godot 4.6's docks read objects that it has freed.
	EditorInterface.close_scene()
	EditorInterface.open_scene_from_path(path)
	await until("the scene is back", func(): return scene and scene.get_instance_id() != old)
	await _lay_out()
	await until("the dock lists it", row.bind("VoxelWorld"))


## Needs a world as the scene's root, with no content of its own.
func save_the_defaults():
	var landscape := await unfold(await field(scene, "source"))
	var line := _part(await inspect(landscape.biomes[1], "name"), "LineEdit")
	await click(middle(await reveal(line)))
	await key("ctrl+a")
	await type("grove")
	check(not scene.source and not scene.blocks, "looking at an old scene changes nothing")
	await key("ctrl+s")
	var saved := func(): return FileAccess.get_file_as_string(scene.scene_file_path)
	await until("saving sets a name that is being typed", func(): return '&"grove"' in saved.call())
	check('"Default"' not in saved.call() and "VoxelBlockSet" not in saved.call(), "and no more")

	var picker := _part(await inspect(scene, "blocks"), "EditorResourcePicker")
	await reveal(picker)
	await click(picker.get_screen_position() + picker.size - Vector2.ONE * 12)
	var menu: PopupMenu = picker.find_children("*", "PopupMenu", true, false)[0]
	menu.set_focused_item(range(menu.item_count).map(menu.get_item_text).find("Save As..."))
	await key("Return")
	await until("the editor asks where to save", button.bind("Save"))
	await key("ctrl+a")
	await type("blocks.tres\n")
	await until("a default that is saved is the world's", func(): return scene.blocks)
	check(scene.blocks.resource_path == "res://blocks.tres", "as its file")


func _change_the_default_landscape():
	var landscape := await unfold(await field(world, "source"))
	var water := await field(landscape, "water_block")
	screenshot("start-2-landscape")
	check(world.source == null, "a look stores nothing")
	await click(middle(_part(water, "Button")))
	var list: ItemList = named("BlockMenu")
	check(list.get_item_text(1) == "dirt" and list.get_item_icon(1) != null, "blocks have icons")
	screenshot("start-3-block-list")
	list.get_v_scroll_bar().value = 0
	await click(list.get_screen_position() + list.get_item_rect(1).get_center())
	check(world.source == landscape and landscape.water_block == &"dirt", "a change is kept")
	await press("ctrl+z")
	check(world.source == null and landscape.water_block == &"water", "undo takes it back")
	check(_part(water, "Button").text == "water", "and the field follows")

	var caves := await field(landscape, "cave_amount")
	for amount in [0.6, 0.7]:
		caves.emit_changed(&"cave_amount", amount, &"", true)
	await press("ctrl+z")
	check(world.source == null and landscape.cave_amount == 0.5, "a drag is one step")
	await press("ctrl+shift+z")
	check(world.source == landscape and landscape.cave_amount == 0.7, "which can be redone")

	(await field(world, "source")).emit_changed(&"source", null)
	var picker := _part(await field(world, "source"), "EditorResourcePicker")
	await until(
		"a default shows again", func(): return picker.edited_resource not in [null, landscape]
	)
	check(picker.edited_resource.cave_amount == 0.5, "and it is a fresh one")


func _type_block_names():
	var landscape = _part(await field(world, "source"), "EditorResourcePicker").edited_resource
	await click(middle(_part(await field(landscape, "biomes"), "Button")))
	var biome := await unfold(await field(null, "indices/0"))
	check(button("plains") != null, "biomes are listed by name")
	screenshot("start-4-biomes")
	var surface := _part(await field(biome, "surface_block"), "Button")
	await _type_half(surface, "sn")
	await key("Return")
	check(world.source.biomes[0].surface_block == &"snow", "Enter takes the first match")
	await _type_half(surface, "mos")
	await key("Escape")
	check(biome.surface_block == &"snow" and not named("BlockMenu"), "Escape changes nothing")
	await _type_half(surface, "san")
	await key("Down")
	await key("Return")
	check(biome.surface_block == &"sandstone", "the arrows move through the list")

	await _type_half(_part(await field(biome, "name"), "LineEdit"), "mea")
	await type("dow\n")
	check(biome.name == &"meadow", "Enter sets a name")

	var path = await inspect(biome.structures[0], "path_block")
	await _type_half(_part(path, "Button"), "peat")
	screenshot("start-5-new-name")
	await key("Return")
	check(biome.structures[0].path_block == &"peat", "a name that the set lacks can be typed")
	check("no block called" in _part(path, "Button").tooltip_text, "and its field says so")


func _pick_plants():
	var biome = world.source.biomes[0]
	var before: Dictionary = biome.plants.duplicate()
	await inspect(biome, "plants")
	await _pick(button("Add block"), "cactus")
	await _pick(button("poppy"), "fern")
	check(biome.plants[&"cactus"] == 0.05, "a plant is added")
	check(biome.plants[&"fern"] == before[&"poppy"] and &"poppy" not in biome.plants, "or swapped")
	await click(middle(button("cactus").get_parent().get_child(1)))
	await type("0.25\n")
	check(is_equal_approx(biome.plants[&"cactus"], 0.25), "its chance is set")
	screenshot("start-6-plants")
	await click(middle(button("fern").get_parent().get_child(2)))
	check(&"fern" not in biome.plants, "a plant is removed")
	# Changes that follow each other closely are one step.
	for _step in 4:
		if biome.plants != before:
			await press("ctrl+z")
	check(biome.plants == before and button("poppy") != null, "undo brings back the rows")


func _rename_a_block():
	EditorInterface.edit_node(world)
	var blocks := await unfold(await field(world, "blocks"))
	check(world.blocks == null, "the built-in blocks are not stored")
	var bricks = blocks.blocks.filter(func(block): return block.name == &"bricks")[0]
	# As when the inspector's back arrow leads from another world to this one's block.
	var other = ClassDB.instantiate(&"VoxelWorld")
	other.view_distance = 0
	scene.add_child(other)
	await inspect(other, "blocks")
	var line := _part(await inspect(bricks, "name"), "LineEdit")
	await _type_half(line, "til")
	await type("es\t")
	check(world.blocks == blocks and world.get_block_id(&"tiles") > 0, "leaving a name sets it")
	check(world.get_block_id(&"til") == -1, "and only the whole of it")
	check(other.blocks == null, "no other world takes the change")
	other.queue_free()


func _name_the_types_of_a_volume():
	var volume = ClassDB.instantiate(&"VoxelVolume")
	volume.block_names = {1: &"stone"}
	await inspect(volume, "block_names")
	await _pick(button("stone"), "til")
	await _pick(button("Add block"), "glass")
	check(volume.block_names == {1: &"tiles", 2: &"glass"}, "the list has the world's own blocks")
	for number in [7, 1, "x"]:
		await click(middle(button("glass").get_parent().get_child(0)))
		await type("%s\n" % number)
		check(volume.block_names == {1: &"tiles", 7: &"glass"}, "only a free number is taken")
	screenshot("start-7-volume")


func _type_half(control: Control, text: String):
	await _until_built()
	var built: int = world.get_stats().meshes_built
	await click(middle(await reveal(control)))
	await key("ctrl+a")
	await type(text)
	await _until_built()
	check(world.get_stats().meshes_built == built, "typing %s rebuilds nothing" % text)


func _pick(control: Control, text: String):
	await click(middle(await reveal(control)))
	await type(text + "\n")


func _until_built():
	await until("the preview is whole", func(): return world.get_stats().jobs_pending == 0)
