extends SceneTree
## Loads from an exported pack what `write_imports.gd` wrote.


func _initialize():
	var by_name := VoxelVolume.new()
	by_name.load_file("res://hut.schem")
	var world := VoxelWorld.new()
	world.paste(load("res://hut.schem"), Vector3i(0, 150, 0))
	var prop: ArrayMesh = load("res://prop.vox")
	var found := [
		world.get_block_name(world.get_block(Vector3i(1, 153, 0))),
		by_name.block_names[by_name.get_block(Vector3i.ZERO)],
		prop.get_aabb(),
		prop.surface_get_material(0).get_class(),
	]
	var box := AABB(Vector3(-0.5, 0, -0.25), Vector3(1, 2, 0.5))
	print(
		(
			"they are right"
			if found == [&"hay", &"minecraft:anvil", box, "StandardMaterial3D"]
			else found
		)
	)
	world.free()
	quit()
