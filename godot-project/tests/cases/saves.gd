extends "../support/case.gd"

const CELL := Vector3i(5, 40, 5)


func test_a_chests_data_alone_survives_unloading_and_reopening():
	var world := world_on("slot")
	world.set_block(CELL, 2)
	world.save_now()
	world.set_block_data(CELL, {apples = 3})
	world.save()
	for x in [9000, 0]:
		observer.position.x = x
		await settle(world)
		await frames(40)
		check_equal(world.get_stats().edit_bytes == 0, x == 9000)
	check_equal(world.get_block_data(CELL), {apples = 3})
	world.free()
	check_equal(world_on("slot").get_block_data(CELL), {apples = 3})


func test_any_variant_without_objects_comes_back_as_it_was():
	var typed: Dictionary[StringName, Vector2i] = {a = Vector2i.ONE}
	var values := [false, -(1 << 62), 0.1, "Ç\n世", &"name", ^"a:b", Transform3D.FLIP_X, Color.RED]
	values += [PackedFloat64Array([INF]), [[], {1: null}], typed, Array([1], TYPE_INT, &"", null)]
	var world := world_on("slot")
	for index in values.size():
		check_equal(world.set_save_value(str(index), values[index]), OK)
	world.free()
	world = world_on("slot")
	for index in values.size():
		check_equal(var_to_str(world.get_save_value(str(index))), var_to_str(values[index]))
	world.set_save_value("0", null)
	check_equal(world.get_save_value("0"), null)
	check_equal(world.get_save_value("0", [7]), [7])


func test_a_value_with_an_object_or_no_end_is_refused_when_set():
	var world := world_on("slot")
	var cyclic := []
	cyclic.append(cyclic)
	var doubling := [1]
	for _level in 40:
		doubling = [doubling, doubling]
	var nodes: Array[Node] = []
	var refused := [
		self, [[Resource.new()]], {self: 1}, {a = check}, ready, nodes, cyclic, doubling
	]
	world.set_save_value("key", 1)
	for value in refused:
		check(world.set_save_value("key", value) != OK)
		check_message("the value is ")
		check(world.set_block_data(CELL, value) != OK)
		check_message("the value is ")
	check_equal(world.get_save_value("key"), 1)
	cyclic.clear()


func test_the_games_state_joins_the_save_and_later_edits_wait_for_the_next():
	var world := world_on("slot")
	var saves := record(world.saved)
	world.saving.connect(func(): world.set_save_value("block", world.get_block(CELL)))
	for id in [2, 3]:
		world.set_block(CELL, id)
		check_equal(world.save(), OK)
	world.set_block(CELL, 4)
	while saves.size() < 2:
		await frames(1)
	world.restore_backup("slot", 1)
	check_message("in use")
	world.free()
	world = flat_world()
	check_equal(_saved_pair(world), [4, 4])
	check_equal(world.restore_backup("slot", world.list_backups("slot")[0].id), OK)
	check_equal(_saved_pair(world), [2, 2])


func test_a_saving_handler_cannot_save_and_a_saved_handler_can():
	var world := world_on("slot")
	world.saving.connect(func(): check(world.close_slot() != OK), CONNECT_ONE_SHOT)
	var saves := record(world.saved)
	world.saved.connect(world.save_now)
	check_equal(world.save_now(), OK)
	check_message("in a handler of `saving`")
	await frames(3)
	check(saves.size() in range(4, 30))
	world.saved.disconnect(world.save_now)


func test_a_save_made_right_after_awaiting_one_reports_at_once():
	var world := world_on("slot")
	var saves := record(world.saved)
	world.save()
	await world.saved
	world.save_now()
	check_equal(saves.size(), 2)


func test_autosave_saves_changes_and_only_changes_even_while_paused():
	var world := world_on("slot")
	var saves := record(world.saved)
	var attempts := record(world.saving)
	world.autosave_seconds = 0.01
	get_tree().paused = true
	world.set_block(CELL, 2)
	while attempts.size() < 4:
		await frames(1)
	check_equal(saves.size(), 1)


func test_pausing_the_app_saves():
	var world := world_on("slot")
	var saves := record(world.saved)
	world.set_block(CELL, 2)
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_PAUSED)
	check_equal(saves.size(), 1)


func test_leaving_the_tree_saves_and_frees_the_slot_and_later_edits_are_kept():
	var first := world_on("slot")
	first.set_block(CELL, 2)
	remove_child(first)
	var second := world_on("slot")
	check_equal(second.get_block(CELL), 2)
	second.set_block(CELL, 3)
	second.free()
	check_equal(first.get_block(CELL), 3)
	first.set_block(CELL, 4)
	first.free()
	check_equal(world_on("slot").get_block(CELL), 4)


func test_a_damaged_newest_manifest_opens_the_save_before_and_says_so():
	for zeros in [0, 60]:
		var slot := "slot%d" % zeros
		var world := world_on(slot)
		for id in [2, 3]:
			world.set_block(CELL, id)
			world.save_now()
		world.close_slot()
		var newest: String = slot_files(slot, "*.manifest")[-1]
		var file := FileAccess.open(output.path_join(slot).path_join(newest), FileAccess.WRITE)
		file.resize(zeros)
		file.close()
		var reports := record(world.save_recovered)
		check_equal(world.open_slot(slot), OK)
		check_message(newest)
		check(world.get_block(CELL) == 2 and reports.size() == 1 and "Save 2" in reports[0][0])


func test_a_save_that_fails_is_reported_and_the_next_has_every_edit():
	var world := world_on("slot")
	var failures := record(world.save_failed)
	world.set_block(CELL, 2)
	# A folder in the way of a file that every save needs.
	var obstacle := output.path_join("slot/00000000.manifest")
	DirAccess.remove_absolute(obstacle)
	DirAccess.make_dir_absolute(obstacle)
	check_equal(world.save_now(), ERR_FILE_CANT_WRITE)
	check_message("00000000.manifest")
	check(world.open_slot("other") != OK and world.get_open_slot() == "slot")
	check_message("00000000.manifest")
	world.save()
	await world.save_failed
	check_message("00000000.manifest")
	DirAccess.remove_absolute(obstacle)
	check_equal([failures.size(), world.close_slot(), world.get_block(CELL)], [3, OK, 0])
	check_equal(world_on("slot").get_block(CELL), 2)


func test_slots_are_managed_by_any_name_in_any_folder():
	var world := flat_world()
	world.save_folder = output.path_join("Kullanıcı 世界")
	world.world_seed = -7
	check_equal(world.open_slot("Çiğdem'in ../dünyası"), OK)
	world.set_save_summary({day = 4})
	world.set_block(CELL, 2)
	check_equal(world.copy_slot(world.get_open_slot(), "CON"), OK)
	check_equal([world.close_slot(), world.rename_slot("CON", "a/b")], [OK, OK])
	check_equal(world.delete_slot("Çiğdem'in ../dünyası"), OK)
	var slots := world.list_slots()
	check_equal(
		slots.map(func(slot): return [slot.name, slot.seed, slot.summary]), [["a/b", -7, {day = 4}]]
	)
	check(slots[0].size > 0 and slots[0].error == "")
	check_near(slots[0].time_saved, Time.get_unix_time_from_system(), 600)
	world.world_seed = 1
	world.open_slot("a/b")
	check_equal([world.world_seed, world.get_block(CELL)], [-7, 2])


func test_misuse_of_slots_is_named():
	var world := flat_world()
	world_on("taken")
	var calls := [
		[world.save, ERR_UNCONFIGURED, "no slot is open"],
		[world.save_now, ERR_UNCONFIGURED, "no slot is open"],
		[world.open_slot.bind(""), ERR_INVALID_PARAMETER, "name is empty"],
		[world.open_slot.bind("taken"), ERR_ALREADY_IN_USE, '"taken" is in use'],
		[world.delete_slot.bind("nothing"), ERR_DOES_NOT_EXIST, '"nothing"'],
		[world.restore_backup.bind("taken", -1), ERR_INVALID_PARAMETER, "id is -1"],
	]
	for bad in calls:
		check_equal(bad[0].call(), bad[1])
		check_message(bad[2])
	world.open_slot("mine")
	world.world_seed = 5
	check_message("world_seed is 5")
	var failures := record(world_on("taken").save_failed)
	await frames(2)
	check_message("in use")
	check_equal(failures.size(), 1)


func test_a_second_process_is_told_that_the_slot_is_in_use():
	world_on("killed")
	var printed := run_program("save_until_killed.gd")
	check('slot "killed" is in use' in printed and "opened" not in printed, printed)


func test_blocks_keep_their_names_through_changes_of_the_set():
	var world := flat_world()
	world.blocks = block_set([&"stone", &"ruby", &"opal"])
	world.open_slot("slot")
	world.set_block(CELL, world.get_block_id(&"ruby"), 5)
	world.set_block(CELL + Vector3i.UP, world.get_block_id(&"opal"))
	for names in [[&"new", &"opal", &"stone"], [&"opal", &"stone", &"ruby"]]:
		world.close_slot()
		world.blocks = block_set(names)
		world.open_slot("slot")
		if &"ruby" not in names:
			check_message("ruby")
		var ids := [world.get_block(CELL), world.get_block(CELL + Vector3i.UP)]
		check_equal(ids.map(world.get_block_name), [&"ruby", &"opal"])
		world.set_block(CELL + Vector3i.LEFT, world.get_block_id(&"stone"))
	check_equal([world.get_block(CELL), world.get_block_state(CELL)], [3, 5])


func test_an_old_slot_keeps_its_ground_when_the_landscape_is_retuned():
	var world := VoxelWorld.new()
	world.save_folder = output
	world.source = VoxelLandscape.new()
	var ground := func(): return world.raycast(Vector3(300, 190, 77), Vector3.DOWN, 300).cell
	var before: Vector3i = ground.call()
	world.open_slot("slot")
	world.close_slot()
	world.source.biome_size = 90
	world.source.sea_level = 10
	check(ground.call() != before)
	world.open_slot("slot")
	check_equal(ground.call(), before)
	world.free()


func test_another_source_is_reported_and_the_edits_apply():
	var world := world_on("slot")
	world.set_block(CELL, 2)
	world.close_slot()
	world.source.height_range = 5
	var reports := record(world.source_mismatch)
	check_equal([world.open_slot("slot"), reports.size(), world.get_block(CELL)], [OK, 1, 2])
	check_message("different source")


func _saved_pair(world: VoxelWorld) -> Array:
	world.open_slot("slot")
	var pair := [world.get_block(CELL), world.get_save_value("block")]
	world.close_slot()
	return pair
