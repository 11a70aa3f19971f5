extends "../support/case.gd"
## Following the edits chunk by chunk, and taking them away.

const PLOT := AABB(Vector3(-24, 16, -24), Vector3(48, 32, 48))


func test_a_world_that_follows_only_the_changed_chunks_ends_equal():
	for run in 3:
		var random := RandomNumberGenerator.new()
		random.seed = run
		var first := flat_world()
		var second := flat_world()
		second.blocks = VoxelBlockSet.create_default()
		second.blocks.blocks.reverse()
		first.chunks_changed.connect(
			func(chunks):
				for chunk in chunks:
					check_equal(second.set_chunk_edits(chunk, first.get_chunk_edits(chunk)), OK)
		)
		first.open_slot("a%d" % run)
		for _step in 300:
			await _do_anything(first, random, run)
		await frames(2)
		check(first.get_edited_chunks().size() > 0)
		check_equal(_layers(second), _layers(first))
		check(_contents(second) == _contents(first), "the blocks or the data differ")
		first.free()
		second.free()


func test_thousands_of_edits_far_apart_name_exactly_their_chunks():
	var world := flat_world()
	var changes := record(world.chunks_changed)
	var areas := record(world.area_changed)
	for index in 4200:
		var cell := Vector3i(index % 2 * 10_000 + index / 2 % 16, 48 + index / 32 % 16, index / 512)
		world.set_block(cell, 1)
	await frames(3)
	check_equal([changes, areas.size()], [[[[Vector3i(0, 3, 0), Vector3i(625, 3, 0)]]], 1])
	check_equal(changes[0][0].get_typed_builtin(), TYPE_VECTOR3I)


func test_each_change_to_a_blocks_data_is_reported_and_no_change_is_not():
	var world := flat_world()
	var cell := Vector3i(1, 2, 3)
	var cells := record(world.block_data_changed)
	var steps := [
		[world.set_block_data.bind(cell, "chest"), 1],
		[world.set_block_data.bind(cell, "chest"), 0],
		[world.set_chunk_data.bind(Vector3i.ZERO, 1), 0],
		[world.set_block.bind(cell, 1, 2), 0],
		[world.set_block.bind(cell, 2), 1],
		[world.set_block_data.bind(cell, 5), 1],
		[world.revert.bind(AABB(cell, Vector3.ONE)), 1],
	]
	for step in steps:
		check_equal(step[0].call(), OK)
		await frames(2)
		check_equal(cells, [[cell]].slice(0, step[1]))
		cells.clear()
	check_equal(world.get_chunk_data(Vector3i.ZERO), 1)


func test_reverting_brings_back_the_ground_and_saved_edits_go_too():
	var world := flat_world()
	world.open_slot("slot")
	world.fill_box(AABB(Vector3(-8, 20, -8), Vector3(16, 30, 16)), VoxelWorld.AIR)
	world.set_block(Vector3i(9000, 40, 0), 2)
	world.close_slot()
	world.open_slot("slot")
	await settle(world)
	check_equal(world.get_edited_chunks().size(), 13)
	var areas := record(world.area_changed)
	check_equal(world.revert(AABB(Vector3(-8, 0, -8), Vector3(16, 96, 16))), OK)
	await settle(world)
	check_near((await physics_ray(Vector3(0.5, 90, 0.4), Vector3(0.5, 1, 0.4))).position.y, GROUND)
	check_equal(areas.size(), 1)
	world.close_slot()
	world.open_slot("slot")
	check_equal(world.get_edited_chunks(), [Vector3i(562, 2, 0)])
	check_equal(world.get_chunk_edits(Vector3i(0, 1, 0)), PackedByteArray())


func test_two_worlds_that_follow_each_other_come_to_rest():
	var worlds := [flat_world(), flat_world()]
	for index in 2:
		worlds[index].chunks_changed.connect(
			func(chunks):
				for chunk in chunks:
					worlds[1 - index].set_chunk_edits(chunk, worlds[index].get_chunk_edits(chunk))
		)
	var changes := record(worlds[0].chunks_changed)
	worlds[0].set_block(Vector3i(0, 40, 0), 3)
	await frames(10)
	check_equal([changes.size(), worlds[1].get_block(Vector3i(0, 40, 0))], [1, 3])


func test_bad_bytes_and_a_revert_past_the_limit_get_one_message_and_change_nothing():
	var world := flat_world()
	world.fill_sphere(Vector3i(8, 8, 8), 4.0, 2)
	var good := world.get_chunk_edits(Vector3i.ZERO)
	var flipped := good.duplicate()
	flipped[20] ^= 1
	var huge := PackedByteArray()
	huge.resize(137 << 20)
	var replace := func(bytes): return world.set_chunk_edits(Vector3i.ZERO, bytes)
	var calls := [
		[replace.bind(flipped), ERR_INVALID_DATA, "fails its checksum"],
		[replace.bind(good.slice(0, 5)), ERR_INVALID_DATA, "cut short at 5 bytes"],
		[replace.bind(var_to_bytes("some other game's data")), ERR_INVALID_DATA, "another kind"],
		[replace.bind(huge), ERR_PARAMETER_RANGE_ERROR, "the limit is"],
		[world.set_chunk_edits.bind(Vector3i(0, 6, 0), good), ERR_INVALID_PARAMETER, "(0, 6, 0)"],
		[
			world.revert.bind(AABB(Vector3.ZERO, Vector3.ONE * 700)),
			ERR_PARAMETER_RANGE_ERROR,
			"65536"
		],
	]
	for bad in calls:
		check_equal(bad[0].call(), bad[1])
		check_message(bad[2])
	check_equal(world.get_chunk_edits(Vector3i.ZERO), good)


func _do_anything(world: VoxelWorld, random: RandomNumberGenerator, run: int):
	var place := func():
		return PLOT.position + Vector3(random.randf(), random.randf(), random.randf()) * PLOT.size
	var cell := Vector3i(place.call().floor())
	var area := AABB(cell, (place.call() - PLOT.position) / 2)
	var id := random.randi_range(0, 12)
	match random.randi_range(0, 19):
		0:
			world.fill_box(area, id)
		1:
			world.fill_sphere(cell, random.randf() * 6, id)
		2:
			world.paste(world.copy(area.grow(1)), Vector3i(place.call()), id, id > 6)
		3, 4:
			world.revert(area)
		5, 6:
			world.set_block_data(cell, [id] if id > 2 else null)
		7:
			world.set_chunk_data(world.cell_to_chunk(cell), id if id > 2 else null)
		8:
			world.save()
		9:
			observer.position.x = 5000 * (id % 2)
			await frames(35)
		10 when id < 4:
			world.open_slot("%s%d" % ["ab"[id % 2], run])
		11 when id < 4:
			remove_child(world)
			world.set_block(cell, id)
			add_child(world)
		12, 13:
			await frames(1)
		_:
			world.set_block(cell, id, random.randi_range(0, 15))


func _layers(world: VoxelWorld) -> Array:
	return Array(world.get_edited_chunks()).map(func(at): return [at, world.get_chunk_edits(at)])


func _contents(world: VoxelWorld) -> Array:
	var contents := []
	for index in int(PLOT.get_volume()):
		var cell := Vector3i(PLOT.position) + Vector3i(index % 48, index / 2304, index / 48 % 48)
		var block_name := world.get_block_name(world.get_block(cell))
		contents.append([block_name, world.get_block_state(cell), world.get_block_data(cell)])
	return contents
