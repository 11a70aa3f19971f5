@tool
extends Button
## Makes a world playable: adds the player, the sun and the sky that its scene lacks, in one step.

const VoxelPlayer := preload("../player/player.gd")

const PLAYER_SCENE := "res://addons/voxel_world/player/player.tscn"
const DEFAULT_SKY_SETTING := "rendering/environment/defaults/default_environment"

var _world: VoxelWorld


func _init(world: VoxelWorld) -> void:
	_world = world
	name = "Starter"
	text = "Add player, sun and sky"
	tooltip_text = "Adds those that the scene lacks, and a slot that keeps the player's edits."
	icon = EditorInterface.get_editor_theme().get_icon(&"CharacterBody3D", &"EditorIcons")
	size_flags_horizontal = SIZE_SHRINK_CENTER
	pressed.connect(_add_missing, CONNECT_DEFERRED)


func _add_missing() -> void:
	var root := EditorInterface.get_edited_scene_root()
	var nodes := _new_nodes(root)
	if nodes.is_empty():
		var toaster := EditorInterface.get_editor_toaster()
		toaster.push_toast("The scene has a player, a sun and a sky already.")
		return
	var parent := _world if _world == root else _world.get_parent()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(text, UndoRedo.MERGE_DISABLE, root)
	for node: Node in nodes:
		history.add_do_method(parent, &"add_child", node, true)
		history.add_do_property(node, &"owner", root)
		history.add_do_reference(node)
		history.add_undo_method(parent, &"remove_child", node)
	if nodes[0] is VoxelPlayer and _world.save_slot.is_empty():
		# Scenes that shared a slot would share their edits and their seed.
		history.add_do_property(_world, &"save_slot", "world_%d" % randi_range(10_000, 99_999))
		history.add_undo_property(_world, &"save_slot", "")
	history.commit_action()


func _new_nodes(root: Node) -> Array[Node]:
	var present := root.find_children("*", "", true, false) + [root]
	var nodes: Array[Node] = []
	if not present.any(func(node: Node) -> bool: return node is VoxelPlayer):
		nodes.append(load(PLAYER_SCENE).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
		nodes[0].set(&"world", _world)
	if not present.any(func(node: Node) -> bool: return node is DirectionalLight3D):
		nodes.append(_new_sun())
	var has_sky := present.any(func(node: Node) -> bool: return node is WorldEnvironment)
	if not has_sky and not ProjectSettings.get_setting(DEFAULT_SKY_SETTING):
		nodes.append(_new_sky())
	return nodes


func _new_sun() -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	sun.name = "Sun"
	# Its icon would hide the player in the 3D view.
	sun.position.y = 8.0
	sun.rotation_degrees = Vector3(-50.0, 35.0, 0.0)
	sun.light_color = Color(1.0, 0.96, 0.88)
	sun.light_energy = 0.75
	sun.shadow_enabled = true
	return sun


func _new_sky() -> WorldEnvironment:
	var haze := Color(0.72, 0.83, 0.94)
	var dome := ProceduralSkyMaterial.new()
	dome.sky_top_color = Color(0.26, 0.5, 0.88)
	dome.sky_horizon_color = haze
	dome.ground_horizon_color = haze
	dome.ground_bottom_color = haze
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = dome
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.88, 0.92, 1.0)
	environment.ambient_light_energy = 0.7

	# The fog hides the edge of the view.
	var edge := maxi(_world.view_distance, _world.horizon_distance) * _world.cell_size
	environment.fog_enabled = edge > 0.0
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_light_color = haze
	environment.fog_sky_affect = 0.0
	environment.fog_depth_begin = edge * 0.55
	environment.fog_depth_end = edge
	var sky := WorldEnvironment.new()
	sky.name = "Sky"
	sky.environment = environment
	return sky
