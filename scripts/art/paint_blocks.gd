extends SceneTree
## Paints the textures of the built-in blocks, of the game's and of the gallery's.
##
##   godot --headless --script scripts/art/paint_blocks.gd

const Art := preload("canvas.gd")
const BUILT_IN := "res://addons/voxel_world/blocks/textures"
## Each painter, and where its textures go.
const PAINTERS: Dictionary[GDScript, String] = {
	preload("ground.gd"): BUILT_IN,
	preload("building.gd"): BUILT_IN,
	preload("plants.gd"): BUILT_IN,
	preload("fittings.gd"): BUILT_IN,
	preload("lights.gd"): BUILT_IN,
	preload("wetland.gd"): BUILT_IN,
	preload("caves.gd"): BUILT_IN,
	preload("household.gd"): BUILT_IN,
	preload("furniture.gd"): "res://godot-project/game/blocks/textures",
	preload("gallery.gd"): "res://godot-project/examples/gallery/textures",
}
## The textures that are rows of tiles, and how many each has.
const TILES: Dictionary[String, int] = {
	"wall": 3,
	"wall_normal": 3,
	"doors": 3,
	"wheat": 8,
	"lava": 8,
	"lamps": 4,
	"lamp_maps": 2,
	"lily_pad": 3,
	"coral": 4,
	"stalactite": 3,
	"stalagmite": 3,
	"bookshelf": 2,
	"bed": 7,
	"pale_grass": 4,
	"flagstones": 4,
	"rune": 8,
	"rune_glow": 8,
}


func _initialize() -> void:
	for script: GDScript in PAINTERS:
		var painter: RefCounted = script.new()
		for method: Dictionary in script.get_script_method_list():
			var method_name: String = method.name
			if method_name.begins_with("_paint_"):
				var file := method_name.trim_prefix("_paint_")
				var image := Art.paint(Callable(painter, method_name), TILES.get(file, 1))
				image.save_png(PAINTERS[script].path_join(file + ".png"))
	quit()
