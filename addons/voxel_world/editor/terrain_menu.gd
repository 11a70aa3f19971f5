@tool
extends MenuButton
## Gives a world its own copy of the newest landscape, or of one of the addon's presets.

const PRESETS := "res://addons/voxel_world/presets"

var _world: VoxelWorld


func _init(world: VoxelWorld) -> void:
	_world = world
	name = "TerrainMenu"
	text = "Choose a terrain"
	tooltip_text = "Replaces the source with a copy of a preset, which the scene stores."
	flat = false
	theme_type_variation = &"Button"
	icon = EditorInterface.get_editor_theme().get_icon(&"HeightMapShape3D", &"EditorIcons")
	size_flags_horizontal = SIZE_SHRINK_CENTER
	var menu := get_popup()
	menu.add_item("Landscape")
	for file: String in ResourceLoader.list_directory(PRESETS):
		if file.get_extension() == "tres":
			menu.add_item(file.left(1).to_upper() + file.get_basename().substr(1).replace("_", " "))
			menu.set_item_metadata(-1, PRESETS.path_join(file))
	menu.index_pressed.connect(_choose, CONNECT_DEFERRED)


func _choose(index: int) -> void:
	var path: Variant = get_popup().get_item_metadata(index)
	var source: Resource
	if path:
		# Its parts too, or a change to the noise would be saved into the addon's file.
		source = load(path).duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	else:
		source = VoxelLandscape.create_default()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(text, UndoRedo.MERGE_DISABLE, _world)
	history.add_do_property(_world, &"source", source)
	# A level that is the source sets the bounds.
	for property: StringName in [&"source", &"bounds_min", &"bounds_max"]:
		history.add_undo_property(_world, property, _world.get(property))
	history.commit_action()
