@tool
extends "terrain_steps.gd"
## The tutorial, from an empty project to walking and digging; then the same scene's inspector.

const SCENE := "res://node_3d.tscn"
const REPORT := "user://played.txt"

var _actions := 0


func _visit_to_start():
	_prepare_the_witness()
	# Godot 4.6 leaks the buttons of an array's unused rows, so the four biomes must fill a page.
	var per_page := "interface/inspector/max_array_dictionary_items_per_page"
	EditorInterface.get_editor_settings().set_setting(per_page, 4)
	await _follow_the_tutorial()
	check(_actions <= 6, "it takes six actions at most")
	var saved := FileAccess.get_file_as_string(SCENE)
	check("algorithm = 2" in saved, "the scene has landscape 2")
	check(saved.length() < 100_000, "the landscape is small: %d" % saved.length())
	var nodes := saved.substr(saved.find('[sub_resource type="ProceduralSkyMaterial"'))
	check(nodes and nodes.length() < 2500, "the rest of the scene is small:\n" + nodes)
	await _press_again_undo_and_redo()
	await _slice_the_world()
	await _bake_navigation()
	await use_the_pickers()
	await choose_terrains()
	await _start_with_the_world_as_the_root()


## The game gets a window, and a script that plays it. The user's steps need neither.
func _prepare_the_witness():
	ProjectSettings.set_setting("editor/run/main_run_args", "--audio-driver Dummy")
	ProjectSettings.set_setting("autoload/Witness", "res://addons/first_day/witness.gd")
	ProjectSettings.set_setting("application/run/main_scene.template", SCENE)
	ProjectSettings.save()
	# Software draws the 3D view slowly.
	EditorInterface.get_editor_viewport_3d().disable_3d = true


func _follow_the_tutorial():
	await _act(click.bind(middle(button("3D Scene"))))
	await _act(key.bind("ctrl+a"))
	await _act(_choose_the_world)
	await until("the inspector offers a player", named.bind("Starter"))
	await _act(click.bind(middle(named("Starter"))))
	check(_children() == ["VoxelWorld", "Player", "Sun", "Sky"], "the scene has all it needs")
	await _act(key.bind("F6"))
	await until("the editor asks where to save", button.bind("Save"))
	await _act(key.bind("Return"))
	await until("the game is played", func(): return FileAccess.get_file_as_string(REPORT))
	EditorInterface.stop_playing_scene()
	var report := FileAccess.get_file_as_string(REPORT)
	check(report == "start passed", report)
	var window := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	await xdotool(["windowfocus", window])
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
	ProjectSettings.save()
	world.view_distance = 48
	await _until_built()
	EditorInterface.get_editor_viewport_3d().disable_3d = false
	screenshot("start-1-scene")
	EditorInterface.get_editor_viewport_3d().disable_3d = true


func _choose_the_world():
	await type("VoxelWorld")
	await until("the node is offered", row.bind("VoxelWorld"))
	await key("Return")


func _press_again_undo_and_redo():
	var slot: String = world.save_slot
	await click(middle(named("Starter")))
	check(_children().size() == 4 and world.save_slot == slot, "a second press adds nothing")
	await press("ctrl+z")
	check(_children() == ["VoxelWorld"] and world.save_slot == "", "one undo takes it all back")
	await press("ctrl+shift+z")
	check(_children().size() == 4 and world.save_slot == slot, "redo brings it back")
	check(scene.get_node("Player").owner == scene, "and the scene will store it")


func _slice_the_world():
	var slice := await field(world, "slice_height")
	await click(middle(_part(slice, "CheckBox")))
	check(world.slice_height == 0.0, "the switch cuts the world")
	await click(middle(_part(slice, "EditorSpinSlider")) + Vector2.UP * 4)
	await type("7\n")
	check(world.slice_height == 7.0, "a height is typed")
	screenshot("start-8-slice")
	await click(middle(_part(slice, "CheckBox")))
	check(world.slice_height == INF, "the switch takes the slice away")


func _bake_navigation():
	var region := NavigationRegion3D.new()
	var mesh := NavigationMesh.new()
	mesh.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	mesh.filter_baking_aabb = AABB(Vector3.ONE * -12, Vector3.ONE * 24)
	region.navigation_mesh = mesh
	scene.add_child(region)
	region.owner = scene
	world.add_to_group(mesh.geometry_source_group_name)
	EditorInterface.edit_node(region)
	await until("the editor offers to bake", button.bind("Bake NavigationMesh"))
	await _lay_out()
	await click(middle(button("Bake NavigationMesh")))
	await until("the ground is baked", func(): return mesh.get_polygon_count() > 0)
	await until("the bake ends", func(): return not region.is_baking())
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(world)
	await _lay_out()
	region.free()


func _start_with_the_world_as_the_root():
	var root = ClassDB.instantiate(&"VoxelWorld")
	root.name = "Old"
	root.view_distance = 16
	root.save_slot = "mine"
	for child in [DirectionalLight3D.new(), Camera3D.new()]:
		root.add_child(child, true)
		child.owner = root
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, "res://old.tscn")
	EditorInterface.close_scene()
	EditorInterface.open_scene_from_path("res://old.tscn")
	await until("the old scene opens", func(): return scene and scene.is_class("VoxelWorld"))
	EditorInterface.edit_node(scene)
	await save_the_defaults()
	EditorInterface.get_inspector().scroll_vertical = 0
	await point_at(Vector2.ZERO)
	await click(middle(named("Starter")))
	var expected := ["DirectionalLight3D", "Camera3D", "Player", "Sky"]
	check(_children() == expected, "only what is missing is added: %s" % [_children()])
	check(scene.save_slot == "mine", "a slot of its own is kept")
	EditorInterface.close_scene()


func _act(action: Callable):
	_actions += 1
	await action.call()


func _children() -> Array:
	return scene.get_children().map(func(child): return String(child.name))
