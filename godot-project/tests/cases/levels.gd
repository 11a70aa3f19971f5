extends "../support/case.gd"

const LEVEL := "res://godot-project/examples/level/village.vwr"


func _ready():
	DirAccess.make_dir_recursive_absolute(output)


func test_a_volume_is_a_bounded_world_with_colliders_edits_and_slots():
	for visit in 2:
		var world := flat_world()
		world.source = _small_volume()
		check_equal([world.bounds_max, world.draw_bounds], [Vector3i(12, 5, 7), true])
		world.open_slot("slot")
		await settle(world)
		check_equal(world.get_block_name(world.get_block(Vector3i.ZERO)), &"stone")
		check_equal(world.get_block(Vector3i(12, 0, 0)), -1)
		check_near((await physics_ray(Vector3(-5, 0.5, 0.4), Vector3(5, 0.5, 0.4))).position.x, 0)
		var colored := world.get_block(Vector3i(11, 4, 6))
		check(colored > 0 and world.get_block(Vector3i(3, 3, 3)) == colored * visit)
		world.set_block(Vector3i(3, 3, 3), colored)
		world.free()


func test_the_bounds_follow_the_source_and_a_choice_survives_a_scene():
	var world := flat_world()
	world.source = _small_volume()
	world.draw_bounds = false
	var scene := PackedScene.new()
	scene.pack(world)
	var copy: VoxelWorld = scene.instantiate()
	check_equal([copy.draw_bounds, copy.bounds_max], [false, Vector3i(12, 5, 7)])
	copy.free()
	world.source.load_file(LEVEL)
	check(world.get_block(Vector3i(99, 0, 99)) > 0)
	world.source = null
	check_equal(world.bounds_max, Vector3i(32_768, 192, 32_768))


func test_files_of_both_kinds_save_and_load_whatever_the_case_of_their_names():
	for file in [["a.VWR", Vector3i(20, 20, 20), 3], ["ç.Vox", Vector3i(12, 5, 7), 0]]:
		var loaded := VoxelVolume.new()
		check_equal(_small_volume().save_file(output.path_join(file[0])), OK)
		check_equal(loaded.load_file(output.path_join(file[0])), OK)
		var corner := Vector3i(11, 4, 6)
		check_equal(
			[loaded.size, loaded.get_block(corner), loaded.get_block_state(corner)],
			[file[1], 200, file[2]]
		)


func test_an_edited_world_saves_as_a_level_with_its_numbers_and_header():
	var path := output.path_join("level.vwr")
	_small_volume().save_file(path)
	var file := FileAccess.open(path, FileAccess.READ_WRITE)
	file.seek(24)
	file.store_32(4711)
	file.close()
	var world := flat_world()
	world.source = _small_volume()
	world.source.load_file(path)
	world.set_block(Vector3i(0, 1, 0), world.get_block_id(&"glass"))
	check_equal(world.save_level(path, AABB(Vector3.ZERO, world.bounds_max), {glass = 77}), OK)
	var saved := VoxelVolume.new()
	saved.load_file(path)
	check_equal(
		[Vector3i.ZERO, Vector3i(0, 1, 0), Vector3i(11, 4, 6)].map(saved.get_block), [9, 77, 200]
	)
	check_equal(FileAccess.get_file_as_bytes(path).decode_u32(24), 4711)
	check(world.save_level(path, AABB(Vector3.ZERO, Vector3.ONE), {stone = 5000}) != OK)
	check_message("5000")


func test_a_bad_file_is_named_and_leaves_the_volume_as_it_was():
	var volume := _small_volume()
	var files := {
		"empty.vox": [PackedByteArray(), "empty.vox cannot be loaded: at byte 0"],
		"foreign.vwr": ["<html>".to_utf8_buffer(), 'the magic is "<htm"'],
		"short.vwr":
		[FileAccess.get_file_as_bytes(LEVEL).slice(0, 999), "at byte 40, the chunk table"],
	}
	for file in files:
		var writer := FileAccess.open(output.path_join(file), FileAccess.WRITE)
		writer.store_buffer(files[file][0])
		writer.close()
		check_equal(volume.load_file(output.path_join(file)), ERR_FILE_CORRUPT)
		check_message(files[file][1])
	check_equal(volume.load_file(output.path_join("none.vox")), ERR_FILE_NOT_FOUND)
	check_message("none.vox")
	check(volume.save_file(output.path_join("level.txt")) != OK)
	check_message("level.txt")
	check_equal(volume._data, _small_volume()._data)


func test_a_file_in_the_project_is_a_resource_with_its_import_settings():
	var level: VoxelVolume = load(LEVEL)
	check_equal(
		[level.size, level.block_names[level.get_block(Vector3i.ZERO)]],
		[Vector3i.ONE * 100, &"stone"]
	)


func _small_volume() -> VoxelVolume:
	var volume := VoxelVolume.new()
	volume.size = Vector3i(12, 5, 7)
	volume.block_names = {9: &"stone"}
	volume.fill_box(AABB(Vector3.ZERO, Vector3(12, 1, 7)), 9)
	volume.set_block(Vector3i(11, 4, 6), 200, 3)
	return volume
