extends SceneTree
## Writes a schematic, a mapping for it and a model into the project, with their import settings.


func _initialize():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(2, 4, 1)
	volume.set_block(Vector3i.ZERO, volume.get_block_type(&"minecraft:anvil"))
	volume.set_block(Vector3i(1, 3, 0), volume.get_block_type(&"minecraft:red_wool"))
	var mapping := VoxelBlockMapping.new()
	mapping.rules = "*_wool -> hay"
	ResourceSaver.save(mapping, "res://mapping.tres")
	for file in [
		["hut.schem", "volume", "mapping", "res://mapping.tres"],
		["prop.vox", "mesh", "cell_size", 0.5]
	]:
		volume.save_file("res://" + file[0])
		var settings := ConfigFile.new()
		settings.set_value("remap", "importer", "voxel_world." + file[1])
		settings.set_value("params", file[2], file[3])
		settings.save("res://%s.import" % file[0])
	quit()
