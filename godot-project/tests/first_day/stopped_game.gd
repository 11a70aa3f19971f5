extends Node
## A game that the editor runs and stops. Each run digs one more block, and never calls `save`.

const Contents := preload("contents.gd")
const REPORT := "user://dug.txt"


func _ready():
	var scene: Node = load(Contents.SCENE).instantiate()
	var is_as_edited := Contents.is_as_recorded(scene)
	var world: VoxelWorld = scene.get_node("Plain")
	world.autosave_seconds = 3600
	add_child(scene)
	var depth: int = world.get_stats().edited_cells
	world.set_block(Vector3i(0, -40 - depth, 0), VoxelWorld.AIR)
	await world.saved
	FileAccess.open(REPORT + ".tmp", FileAccess.WRITE).store_string(str([is_as_edited, depth]))
	DirAccess.rename_absolute(REPORT + ".tmp", REPORT)
