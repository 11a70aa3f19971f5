extends SceneTree
## Loads a level from an exported pack, both as a resource and by its file's name.

const PATH := "res://LEVEL.VWR"


func _initialize():
	var by_name := VoxelVolume.new()
	if not FileAccess.file_exists(PATH) and by_name.load_file(PATH) == OK:
		if by_name.size == Vector3i.ONE * 100 and load(PATH).get_block(Vector3i.ZERO) > 0:
			print("the level is in the pack")
	quit()
