extends SceneTree
## Paints the textures of the built-in blocks.
##
##   godot --headless --script scripts/art/paint_blocks.gd

const Art := preload("canvas.gd")
const PAINTERS: Array[GDScript] = [
	preload("ground.gd"), preload("building.gd"), preload("plants.gd")
]
const FOLDER := "res://addons/voxel_world/blocks/textures"


func _initialize() -> void:
	for script: GDScript in PAINTERS:
		var painter: RefCounted = script.new()
		for method: Dictionary in script.get_script_method_list():
			var method_name: String = method.name
			if method_name.begins_with("_paint_"):
				var path := FOLDER.path_join(method_name.trim_prefix("_paint_") + ".png")
				Art.paint(Callable(painter, method_name)).save_png(path)
	quit()
