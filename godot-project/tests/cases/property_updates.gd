extends "../support/farm_case.gd"
## Saves across updates of a game that change its blocks' properties.

const BESIDE := CELL + Vector3i.RIGHT
const FAR := Vector3i(900, GROUND, 900)

var _world: VoxelWorld


func test_values_and_properties_can_be_added_and_reordered():
	_start(wheat({age = [0, 1, 2], kind = [&"rye", &"oat"]}))
	put(_world, CELL, &"wheat", {age = 2, kind = &"oat"}, 5)
	put(_world, BESIDE, &"wheat")
	_world.set_block_data(CELL, "sown")
	_start(wheat({wet = [true, false], kind = [&"spelt", &"oat", &"rye"], age = [2, 3, 1, 0]}))
	check_equal(_world.get_block_properties(CELL), {age = 2, kind = &"oat", wet = true})
	check_equal(_world.get_block_properties(BESIDE), {age = 0, kind = &"rye", wet = true})
	check_equal([_world.get_block_state(CELL), _world.get_block_data(CELL)], [5, "sown"])


func test_a_type_that_gains_properties_and_poses_has_their_defaults():
	_start(block(&"wheat"))
	put(_world, CELL, &"wheat", {}, 13)
	_start(block(&"wheat", {properties = {age = [4, 5]}, orientation = VoxelBlock.ORIENTATION_ANY}))
	check_equal(_world.get_block_properties(CELL), {age = 4, pose = &"upright"})
	check_equal([_world.get_block(CELL), _world.get_block_state(CELL)], [2, 13])
	put(_world, BESIDE, &"wheat")
	_start(block(&"wheat", {properties = {age = [5, 4]}}))
	check_equal(_world.get_block_properties(BESIDE), {age = 4})


func test_a_removed_value_is_kept_through_other_edits_and_saves():
	_start(wheat({age = range(8), wet = [false, true]}))
	for cell in [CELL, BESIDE, FAR]:
		put(_world, cell, &"wheat", {age = 7})
	for visit in 2:
		_start(wheat({age = range(4), wet = [false, true]}))
		check_message("wheat[age=7")
		check_equal(_world.get_block_properties(CELL), {age = 0, wet = visit == 1})
		check_equal(_world.count_blocks(AROUND), {&"wheat": 2 + visit})
		check_equal(_world.find_blocks(AROUND, [2], 9).size(), 2 + visit)
		check_equal(_world.get_block(CELL), 2)
		check_equal(_world.set_block_property(CELL, &"wet", true), OK)
		put(_world, CELL + Vector3i.BACK, &"wheat", {age = 3})
		_world.set_block_property(BESIDE, &"age", 0)
		check_equal(_world.save_now(), OK)
		errors.take()
	_start(wheat({age = range(8), wet = [false, true]}))
	check_equal(_world.get_block_properties(CELL), {age = 7, wet = true})
	check_equal(_world.get_block_properties(FAR), {age = 7, wet = false})
	check_equal(_world.get_block_property(BESIDE, &"age"), 0)
	check_equal(_world.get_block_property(CELL + Vector3i.BACK, &"age"), 3)


func test_a_removed_property_and_a_removed_type_come_back():
	_start(wheat())
	put(_world, CELL, &"wheat", {age = 6})
	_start(wheat({}))
	check_message("wheat[age=6]")
	check_equal([_world.get_block(CELL), _world.get_block_properties(CELL)], [2, {}])
	put(_world, BESIDE, &"stone")
	_start(block(&"rye"))
	check_message("wheat")
	check_equal(_world.get_block_type(_world.get_block(CELL)), null)
	put(_world, BESIDE, &"rye")
	_start(wheat(), [block(&"rye")])
	check_equal(_world.get_block_properties(CELL), {age = 6})


func test_a_kept_value_survives_a_turn_and_a_paste():
	_start(wheat())
	put(_world, CELL, &"wheat", {age = 7})
	_start(wheat({age = [0, 1]}))
	check_message("wheat[age=7]")
	_world.set_block_basis(CELL, Basis(Vector3.UP, PI))
	_world.paste(_world.copy(AABB(CELL, Vector3.ONE)), BESIDE, 1, true, true)
	_start(wheat())
	for cell in [CELL, BESIDE]:
		check_equal(_world.get_block_property(cell, &"age"), 7)


func test_a_kept_value_survives_a_change_of_pose():
	var fields := {orientation = VoxelBlock.ORIENTATION_AXIS, properties = {age = [0, 7]}}
	_start(block(&"wheat", fields))
	put(_world, CELL, &"wheat", {age = 7})
	_start(block(&"wheat", fields.merged({properties = {age = [0]}}, true)))
	check_message("wheat[age=7]")
	_world.set_block_basis(CELL, Basis(Vector3.RIGHT, PI / 2))
	errors.take()
	_start(block(&"wheat", fields))
	check_equal(_world.get_block_properties(CELL), {age = 7, pose = &"sideways"})


func test_properties_can_change_under_an_open_slot():
	var crop := wheat()
	_start(crop)
	put(_world, FAR, &"wheat", {age = 7})
	_world.save_now()
	put(_world, CELL, &"wheat", {age = 7})
	put(_world, BESIDE, &"wheat")
	await settle(_world)
	crop.properties = {age = [3, 0], wet = [true, false]}
	check_equal(_world.get_block_properties(CELL), {age = 3, wet = true})
	check_message("wheat[age=7]")
	check_equal(_world.get_block_properties(BESIDE), {age = 0, wet = true})
	_world.set_block_property(BESIDE, &"wet", false)
	await settle(_world)
	_world.save_now()
	crop.properties = {age = range(8), wet = [true, false]}
	for _visit in 2:
		check_equal(_world.get_block_properties(CELL), {age = 7, wet = true})
		check_equal(_world.get_block_properties(FAR), {age = 7, wet = true})
		check_equal(_world.get_block_properties(BESIDE), {age = 0, wet = false})
		_start(wheat(crop.properties))


func test_a_source_that_names_an_unknown_value_shows_the_type():
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE
	volume.set_block(Vector3i.ZERO, volume.get_block_type(&"wheat[age=9]"))
	var world := world_of([wheat()])
	world.source = volume
	await settle(world)
	check_message("wheat[age=9]")
	check_equal(
		[world.get_block(Vector3i.ZERO), world.get_block_property(Vector3i.ZERO, &"age")], [2, 0]
	)
	world.blocks.blocks[1].properties = {age = range(10)}
	check_equal(world.get_block_property(Vector3i.ZERO, &"age"), 9)


func test_a_slot_on_a_source_of_crops_still_matches_after_an_update():
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE
	volume.set_block(Vector3i.ZERO, volume.get_block_type(&"wheat[age=2]"))
	for values in [{age = range(8)}, {age = [2, 1], wet = [false, true]}]:
		var world := world_of([wheat(values)])
		world.source = volume
		var mismatches := record(world.source_mismatch)
		world.open_slot("farm")
		await frames(2)
		check_equal(mismatches, [])
		check_equal(world.get_block_property(Vector3i.ZERO, &"age"), 2)
		world.free()


func test_updates_do_not_use_up_the_ids_of_a_slot():
	var values := {age = range(1000)}
	for update in 6:
		values["added_%d" % update] = [false]
		_start(wheat(values.duplicate()))
		if update > 0:
			check_equal(_world.get_block_property(CELL, &"age"), 999)
		for age in 1000:
			_world.fill_box(AABB(CELL, Vector3.ONE), 2, {age = age})
		check_equal(_world.save_now(), OK)


func test_authored_edits_follow_a_type_that_gains_properties():
	var stored := "res://rust/core/saved-slots/format-1-authored-edits"
	var world := new_flat_world(16)
	world._authored_edits = FileAccess.get_file_as_bytes(stored)
	world.blocks = VoxelBlockSet.create_default()
	world.blocks.blocks.append(block(&"stairs"))
	world.blocks.blocks.append(block(&"oven", {properties = {lit = [false, true]}}))
	world.save_slot = "slot"
	add_child(world)
	var cell := Vector3i(20, 20, 20)
	var data = world.get_block_data(cell)
	check_equal(world.set_block_property(cell, &"lit", true), OK)
	world.close_slot()
	check_equal(world.get_block_properties(cell), {lit = false})
	world.open_slot("slot")
	check_equal(world.get_block_properties(cell), {lit = true})
	check_equal(world.get_block_data(cell), data)


## Quits the game, and starts a version that has this crop.
func _start(crop: VoxelBlock, others := []):
	if _world:
		_world.free()
	_world = world_of([crop] + others)
	check_equal(_world.open_slot("farm"), OK)
