extends CharacterBody3D
## All that the manual's snippets take for granted.

static var save_folder: String

var world := VoxelWorld.new()
var camera := Camera3D.new()
var replicator := VoxelReplicator.new()
var player := self
var landscape := VoxelLandscape.new()
var biome := VoxelBiome.new()
var template := VoxelTemplate.new()
var ruby := VoxelBlock.new()
var player_typed_name := "Ünal's / world"
var inventory := []
var day := 3
var villages := {}

## The files that snippets name, which are found in the cache.
var _files := []


func _init():
	ruby.name = &"ruby"
	for path in ["res://ruby.png", "res://island.png"]:
		_files.append(ImageTexture.create_from_image(ruby.create_icon(8)))
		_files[-1].take_over_path(path)
	world.save_folder = save_folder
	world.view_distance = 16
	add_child(world)
	add_child(replicator)
	camera.rotation.x = -1.0
	add_child(camera)


func _enter_tree():
	world.top_level = true
	var level := world.copy(AABB(Vector3(0, -5, 0), Vector3.ONE * 10))
	DirAccess.make_dir_recursive_absolute(save_folder)
	level.save_file("user://castle.vwr")


func _exit_tree():
	DirAccess.remove_absolute("user://castle.vwr")


func run():
	pass


## Brings about what the snippets' handlers wait for.
func exercise():
	if has_method(&"_on_structure_loaded"):
		var village := world.find_structure(&"village", Vector3i.ZERO)
		call(&"_on_structure_loaded", village.id, village.name, village.area, village.markers)
	if world.get_open_slot():
		world.save_now()
	await get_tree().process_frame


func show_error(message):
	push_error(message)


func spawn_trader(_where):
	pass
