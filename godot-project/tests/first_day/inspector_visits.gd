@tool
extends "block_steps.gd"
## Two visits to the editor: one that changes each kind of resource, and one that finds the changes.

const Contents := preload("contents.gd")
const GAME := "res://addons/first_day/stopped_game.tscn"
const GAME_REPORT := "user://dug.txt"


func _visit_to_change():
	# Software draws the 3D view slowly.
	EditorInterface.get_editor_viewport_3d().disable_3d = true
	await click(middle(button("3D Scene")))
	for title in ["Plain", "Reverted"]:
		var world := _add_world(title)
		await _change_landscape(world, title == "Reverted")
		await _change_blocks(world, title == "Reverted")
	check(node_warning().is_empty(), "the changes are sound: " + node_warning())
	await _change_a_duplicate()
	await _change_other_sources()
	await _undo_and_redo()
	await craft_a_block(_add_world("Crafted"))
	await _set_in(scene.get_node("Plain"), "save_slot", "slot")
	var fresh = ClassDB.instantiate(&"VoxelLandscape")
	check(
		fresh.biomes[0].soil_depth != 7 and fresh.ores[0].vein_size != 3, "defaults are untouched"
	)
	FileAccess.open(Contents.RECORD, FileAccess.WRITE).store_string(Contents.of_scene(scene))
	EditorInterface.save_scene_as(Contents.SCENE, false)


func _visit_to_find():
	await until("the scene reopens", func(): return scene)
	check(Contents.is_as_recorded(scene), "the editor has every change")
	for title in ["Plain", "Reverted"]:
		var biome = scene.get_node(title).source.biomes[0]
		check(biome.soil_depth == 7 and biome.structures[-1].templates[-1].depth == 2, title)
	await find_the_block(scene.get_node("Crafted"))
	await click(row("Plain"))
	await _until_label("SlotFacts", "will create")
	for run in 2:
		check(
			await _play_and_stop() == str([true, run]), "the game has every change and every edit"
		)
	await _reset_the_slot()
	EditorInterface.save_scene()


func _add_world(title: String) -> Node:
	var world = ClassDB.instantiate(&"VoxelWorld")
	world.name = title
	world.view_distance = 16
	scene.add_child(world)
	world.owner = scene
	return world


func _change_landscape(world: Node, reverts: bool):
	var landscape = await _set_in(world, "source", ClassDB.instantiate(&"VoxelLandscape"))
	for list in ["biomes", "ores"] if reverts else []:
		await _revert(landscape, list, landscape.get(list).slice(1))
	await _set_in(landscape.ores[0], "vein_size", 3)
	var biome = landscape.biomes[0]
	await _set_in(biome, "soil_depth", 7)
	await _add_entry(biome, "plants", [&"cactus", 0.25], reverts)
	var structure = ClassDB.instantiate(&"VoxelStructure")
	await _set_in(structure, "name", &"pillar")
	await _set_in(structure, "placement", 1)
	for list in ["pieces", "templates"]:
		var template = await _add_item(structure, list, _new_template(), reverts)
		await _set_in(template, "depth", 2)
		await _add_entry(template, "markers", [&"top", Vector3i.UP], reverts)
		await _set_in(template.volume, "size", Vector3i(2, 3, 2))
		await _add_entry(template.volume, "block_names", [1, &"bricks"], reverts)
	await _add_item(biome, "structures", structure, reverts)
	await _set_in(structure, "frequency", 0.5)
	await _set_in(landscape.biomes[1].structures[0].templates[0], "depth", 1)


func _change_blocks(world: Node, reverts: bool):
	var blocks = ClassDB.class_call_static(&"VoxelBlockSet", &"create_default")
	var built_in: Array = blocks.blocks.duplicate()
	if reverts:
		await _revert(blocks, "blocks", built_in)
		await _set_in(blocks, "blocks", built_in)
	await _set_in(world, "blocks", blocks)
	await _set_in(built_in[0], "tint", Color.RED)
	await _add_entry(built_in[0], "custom_data", ["hardness", 3], reverts)


func _change_a_duplicate():
	await click(row("Reverted"))
	await key("ctrl+d")
	await until("the node is duplicated", func(): return scene.get_child_count() == 3)
	var copy := scene.get_child(2)
	var landscape = await _set_in(copy, "source", copy.source.duplicate(true))
	await _set_in(landscape.biomes[0], "soil_depth", 9)
	check(scene.get_node("Reverted").source.biomes[0].soil_depth == 7, "a deep copy is apart")


func _change_other_sources():
	var heightmap = ClassDB.instantiate(&"VoxelHeightmap")
	await _set_in(_add_world("Flat"), "source", heightmap)
	await _revert(heightmap, "height_range", 3.0)
	await _set_in(heightmap, "height_range", 5.0)

	var script := "@tool\nextends VoxelScriptedSource\nfunc _generate(v, _o, _s):\n\treturn v\n"
	FileAccess.open("res://source.gd", FileAccess.WRITE).store_string(script)
	var scripted = await _set_in(_add_world("Scripted"), "source", load("res://source.gd").new())
	await _set_in(scripted, "version", 4)
	await _set_in(await _set_in(scripted, "base", heightmap.duplicate()), "block", &"sand")


## A change of size cuts blocks off, and a level sets its world's bounds.
func _undo_and_redo():
	var world := _add_world("Level")
	var level = _new_template().volume
	await _set_in(world, "bounds_max", Vector3i(50, 60, 70))
	await _set_in(world, "source", level)
	await press("ctrl+z")
	check(world.bounds_max == Vector3i(50, 60, 70), "undo brings back the bounds")
	await press("ctrl+shift+z")
	check(world.source == level and world.bounds_max == level.size, "redo brings back the level")
	await _revert(world, "bounds_max", Vector3i(9, 9, 9))
	await _set_in(level, "size", Vector3i.ONE)
	await press("ctrl+z")
	check(level.get_block(Vector3i.ONE) == 1, "undo brings back the blocks that were cut off")


func _play_and_stop() -> String:
	DirAccess.remove_absolute(GAME_REPORT)
	EditorInterface.play_custom_scene(GAME)
	await until("the game saves unasked", func(): return FileAccess.file_exists(GAME_REPORT))
	EditorInterface.stop_playing_scene()
	await get_tree().create_timer(1.0).timeout
	return FileAccess.get_file_as_string(GAME_REPORT)


func _reset_the_slot():
	await _until_label("SlotFacts", "seed 0")
	check(not named("SlotWarning"), "an unchanged world has no warning")
	await _set_in(scene.get_node("Plain").source, "sea_level", 3)
	await _set_in(scene.get_node("Plain"), "world_seed", 5)
	await _until_label("SlotWarning", "keeps its seed, 0, and its landscape")
	await until("the node warns too", func(): return "Reset the slot" in node_warning())
	EditorInterface.get_inspector().scroll_vertical = 0
	await point_at(Vector2.ZERO)
	screenshot("slot-warning")
	await click(middle(named("Reset slot")))
	screenshot("slot-question")
	await key("Return")
	await _until_label("SlotFacts", "will create")
	await until("the warning goes", func(): return node_warning().is_empty())


func _until_label(title: String, text: String):
	await until(title + " says " + text, func(): return named(title) and text in named(title).text)


func _new_template() -> Resource:
	var template = ClassDB.instantiate(&"VoxelTemplate")
	template.volume = ClassDB.instantiate(&"VoxelVolume")
	template.volume.size = Vector3i(2, 2, 2)
	template.volume.block_names = {1: &"stone"}
	template.volume.set_block(Vector3i.ONE, 1)
	return template


## In place, as a tool script would, since that is what a shared default cannot survive.
func _add_item(object: Object, property: String, item: Resource, reverts: bool) -> Resource:
	if reverts:
		var longer: Array = object.get(property).duplicate()
		longer.append(item)
		await _revert(object, property, longer)
	object.get(property).append(item)
	return item


func _add_entry(object: Object, property: String, entry: Array, reverts: bool):
	if reverts:
		await _revert(object, property, {entry[0]: entry[1]})
	object.get(property)[entry[0]] = entry[1]


## Sets a value that is not the default, and clicks the arrow that appears beside it.
func _revert(object: Object, property: String, value):
	await _set_in(object, property, value)
	var before := Contents.of(object.get(property))
	var holder := await reveal(await inspect(object, property))
	var arrow := Vector2(holder.size.x - 13, 14)
	for child in holder.get_children():
		if child is Control and child.visible and child.position.x > 40 and child.position.y < 14:
			arrow.x = child.position.x - 18
	await click(holder.get_screen_position() + arrow)
	check(Contents.of(object.get(property)) != before, property + " is reverted")


## Through the property's own field, so that the inspector's history and hooks take part.
func _set_in(object: Object, property: String, value):
	(await inspect(object, property)).emit_changed(property, value)
	await get_tree().process_frame
	check(Contents.of(object.get(property)) == Contents.of(value), property + " is set")
	return value
