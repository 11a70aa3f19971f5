extends SceneTree
## Paints the textures of the built-in blocks, and of the game's.
##
##   godot --headless --script scripts/art/paint_blocks.gd

const Art := preload("canvas.gd")
const BUILT_IN := "res://addons/voxel_world/blocks/textures"
## Each painter, and where its textures go.
const PAINTERS: Dictionary[GDScript, String] = {
	preload("ground.gd"): BUILT_IN,
	preload("building.gd"): BUILT_IN,
	preload("plants.gd"): BUILT_IN,
	preload("furniture.gd"): "res://godot-project/game/blocks/textures",
}


func _initialize() -> void:
	for script: GDScript in PAINTERS:
		var painter: RefCounted = script.new()
		for method: Dictionary in script.get_script_method_list():
			var method_name: String = method.name
			if method_name.begins_with("_paint_"):
				var path := PAINTERS[script].path_join(method_name.trim_prefix("_paint_") + ".png")
				Art.paint(Callable(painter, method_name)).save_png(path)
	quit()
