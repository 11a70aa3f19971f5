extends SceneTree
## Makes a slot on the default landscape, with every kind of edit and a backup.

const Files := preload("files.gd")


func _initialize():
	await process_frame
	var path := Files.new_path("saves")
	if path:
		var temporary := DirAccess.create_temp("released")
		var world := VoxelWorld.new()
		world.world_seed = 1234
		world.save_folder = temporary.get_current_dir()
		world.backup_count = 1
		root.add_child(world)
		world.open_slot("Eski Dünya")
		_build_backup(world)
		world.save_now()
		_build_newest(world)
		world.close_slot()
		world.free()
		Files.copy(temporary.get_current_dir(), path)
	quit(0 if path else 1)


func _build_backup(world: VoxelWorld):
	world.set_block(Vector3i(1, 100, 1), world.get_block_id(&"glass"))
	world.set_save_value("coins", 1)
	world.set_save_value("erased", true)
	world.set_save_summary({day = 1})


func _build_newest(world: VoxelWorld):
	var id := world.get_block_id
	world.set_block(Vector3i(1, 100, 1), id.call(&"bricks"))
	for state in 16:
		world.set_block(Vector3i(state, 102, 0), id.call(&"plank_stairs"), state)
		world.set_block(Vector3i(state, 102, 2), id.call(&"water"), state)
		world.set_block(Vector3i(state, 102, 4), id.call(&"log"), state)
	world.set_block(Vector3i(3, -9, 3), VoxelWorld.AIR)
	world.set_block(Vector3i(-32768, 191, 32767), id.call(&"torch"), 2)

	# The first box covers one chunk wholly, and parts of those around it.
	world.fill_box(AABB(Vector3(15, 111, 15), Vector3(18, 18, 18)), id.call(&"cobblestone"))
	world.fill_sphere(Vector3i(24, 120, 24), 3.0, VoxelWorld.AIR)
	world.fill_box(AABB(Vector3(-2, -30, 8), Vector3(4, 2, 3)), id.call(&"sand"))

	world.set_block_data(Vector3i(1, 100, 1), {text = "Günaydın", items = [&"coal", 3]})
	world.set_block_data(Vector3i(5, -50, 5), PackedByteArray([0, 13, 10, 255]))
	world.set_chunk_data(Vector3i(-1, 0, 2), [Vector3(0.5, 1, -2), Color.RED, 1 << 40])

	world.set_block(Vector3i(2, 100, 1), id.call(&"stone_stairs"), 4)
	var piece := world.copy(AABB(Vector3(1, 100, 1), Vector3(2, 1, 2)))
	world.paste(piece, Vector3i(8, 100, 8), 1)

	world.set_save_value("coins", 250)
	world.set_save_value("erased", null)
	world.set_save_value("player", {at = Transform3D(Basis(), Vector3(1, 2, 3)), health = 0.1})
	world.set_save_summary({day = 2, title = "İkinci gün"})
