extends "../support/case.gd"
## Slots that a sync tool, or another world, changes behind a world's back.

const CELL := Vector3i(5, 40, 5)
## In another region.
const FAR := Vector3i(9005, 40, 5)


func test_saves_made_after_an_older_copy_replaced_the_open_folder_open():
	var world := world_on("slot")
	_set_and_save(world, CELL, 2)
	_copy_files("slot", "older")
	_set_and_save(world, CELL, 3)
	_delete_folder("slot")
	_copy_files("older", "slot")
	var reports := record(world.save_recovered)
	for id in [4, 5]:
		_set_and_save(world, FAR, id)
	check_message("were written again")
	check_equal(reports.size(), 1)
	world.free()
	world = world_on("slot")
	check_equal([world.get_block(CELL), world.get_block(FAR)], [3, 5])


func test_newer_saves_of_another_computer_are_kept_reported_and_restored():
	var world := world_on("slot")
	_set_and_save(world, CELL, 2)
	var laptop := _on_the_laptop()
	for id in [3, 4, 5]:
		_set_and_save(laptop, FAR, id)
	laptop.free()
	_copy_files("laptop/slot", "slot")

	var reports := record(world.save_recovered)
	for id in [3, 4, 5, 6, 7, 8]:
		_set_and_save(world, CELL, id)
	check_message("made on another computer")
	check_equal([reports.size(), world.close_slot()], [1, OK])
	var others := world.list_backups("slot").filter(func(save): return save.other_history)
	check(str(others[0].id) in reports[0][0])
	check_equal([world.restore_backup("slot", others[0].id), world.open_slot("slot")], [OK, OK])
	check_equal([world.get_block(CELL), world.get_block(FAR)], [2, 5])
	check(world.list_backups("slot").any(func(save): return save.other_history))


func test_a_save_whose_regions_came_before_its_manifest_opens():
	var world := world_on("slot")
	_set_and_save(world, CELL, 2)
	world.close_slot()
	_set_and_save(_on_the_laptop(), CELL, 3)
	for arrival in [["*.region", 2], ["*.manifest", 3]]:
		_copy_files("laptop/slot", "slot", arrival[0])
		world.open_slot("slot")
		check_equal([world.get_block(CELL), world.close_slot()], [arrival[1], OK])


func test_a_deleted_folder_is_saved_again_from_memory_and_the_loss_is_named():
	var world := world_on("slot")
	world.set_save_value("day", 4)
	world.set_block(FAR, 3)
	_set_and_save(world, CELL, 2)
	world.close_slot()
	world.open_slot("slot")
	check_equal(world.get_block(CELL), 2)
	_delete_folder("slot")
	var reports := record(world.save_recovered)
	check_equal(world.open_slot("another"), OK)
	check_message("x 8960 to 9215, z 0 to 255 are lost")
	check_equal([reports.size(), world.open_slot("slot")], [1, OK])
	check_message("x 8960 to 9215, z 0 to 255 are lost")
	check_equal([world.get_block(CELL), world.get_save_value("day")], [2, 4])


func test_a_world_out_of_the_tree_follows_its_own_renaming_of_its_slot():
	var world := world_on("slot")
	world.set_block(CELL, 2)
	remove_child(world)
	check_equal(world.rename_slot("slot", "renamed"), OK)
	add_child(world)
	check_equal([world.get_block(CELL), world.get_open_slot()], [2, "renamed"])
	check_equal(world.list_slots().map(func(slot): return slot.name), ["renamed"])


func test_a_world_whose_slot_another_has_renamed_says_so_and_makes_no_empty_one():
	var world := world_on("slot")
	world.set_block(CELL, 2)
	remove_child(world)
	check_equal(flat_world().rename_slot("slot", "renamed"), OK)
	var failures := record(world.save_failed)
	add_child(world)
	await frames(3)
	check_message('"slot"')
	check_equal([failures.size(), world.set_block(CELL, 3)], [1, ERR_DOES_NOT_EXIST])
	check_message('"slot"')
	check_equal(world.list_slots().map(func(slot): return slot.name), ["renamed"])
	check_equal([world.open_slot("renamed"), world.get_block(CELL)], [OK, 2])


func test_a_world_whose_slot_another_has_open_refuses_edits_until_it_is_free():
	var first := world_on("slot")
	first.set_block(CELL, 2)
	remove_child(first)
	var second := world_on("slot")
	check_equal(first.set_block(FAR, 3), ERR_ALREADY_IN_USE)
	check_message("in use")
	check_equal(first.get_block(CELL), -1)
	check_message("in use")
	second.free()
	check_equal([first.get_block(CELL), first.set_block(FAR, 3)], [2, OK])
	first.free()
	check_equal(world_on("slot").get_block(FAR), 3)


func test_a_duplicate_has_no_played_edits_unless_it_is_given_a_copy_of_the_slot():
	var world := world_on("slot")
	world.set_block(CELL, 2)
	var plain := world.duplicate() as VoxelWorld
	check_equal([plain.save_slot, plain.get_block(CELL)], ["slot", 0])
	add_child(plain)
	check_message("in use")
	world.copy_slot("slot", "copy")
	var copy := world.duplicate() as VoxelWorld
	copy.save_slot = "copy"
	add_child(copy)
	check_equal(copy.get_block(CELL), 2)


func _set_and_save(world: VoxelWorld, cell: Vector3i, id: int):
	check_equal([world.set_block(cell, id), world.save_now()], [OK, OK])


## A folder at another path counts as another computer's.
func _on_the_laptop() -> VoxelWorld:
	_copy_files("slot", "laptop/slot")
	var world := flat_world()
	world.save_folder = output.path_join("laptop")
	world.open_slot("slot")
	return world


func _copy_files(from: String, to: String, pattern := "0*"):
	DirAccess.make_dir_recursive_absolute(output.path_join(to))
	var present := slot_files(to)
	for file in slot_files(from, pattern).filter(func(file): return file not in present):
		var bytes := FileAccess.get_file_as_bytes(output.path_join(from).path_join(file))
		FileAccess.open(output.path_join(to).path_join(file), FileAccess.WRITE).store_buffer(bytes)


func _delete_folder(folder: String):
	for file in slot_files(folder) + [""]:
		DirAccess.remove_absolute(output.path_join(folder).path_join(file))
	check(not DirAccess.dir_exists_absolute(output.path_join(folder)))
