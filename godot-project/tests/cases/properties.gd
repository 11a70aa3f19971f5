extends "../support/farm_case.gd"
## Named properties, as scripts and sources see them.


func test_a_change_of_property_keeps_the_id_the_state_and_the_data():
	var world := world_of([wheat()])
	put(world, CELL, &"wheat", {}, 9)
	world.set_block_data(CELL, {owner = "Ada"})
	check_equal(world.get_block_property(CELL, &"age"), 0)
	for age in [5, 7, 0, 3]:
		check_equal(world.set_block_property(CELL, &"age", age), OK)
		check_equal(world.get_block_properties(CELL), {age = age})
		check_equal([world.get_block(CELL), world.get_block_state(CELL)], [2, 9])
		check_equal(world.get_block_data(CELL), {owner = "Ada"})
	world.fill_box(AABB(CELL, Vector3.ONE), 2, {age = 6})
	check_equal(world.get_block_data(CELL), {owner = "Ada"})
	world.set_block(CELL, 2)
	check_equal(world.get_block_property(CELL, &"age"), 0)
	check_equal(world.get_block_data(CELL), {owner = "Ada"})
	world.set_block(CELL, 1)
	check_equal(world.get_block_data(CELL), null)


func test_numbers_booleans_and_names_come_back_as_they_were_listed():
	var values := {wet = [false, true], kind = ["rye", &"oat"], size = [0.5, -2, 1.25]}
	var world := world_of([wheat(values)])
	put(world, CELL, &"wheat")
	check_equal(world.get_block_property(CELL, &"kind"), &"rye")
	put(world, CELL, &"wheat", {wet = true, kind = "oat", size = 1.25})
	check_equal(world.get_block_properties(CELL), {kind = &"oat", size = 1.25, wet = true})
	world.set_block_property(CELL, &"size", -2.0)
	check_equal(world.get_block_property(CELL, &"size"), -2)
	for cell in [CELL + Vector3i.UP, CELL + Vector3i.DOWN, Vector3i(0, -9, 0)]:
		check_equal(world.get_block_property(cell, &"wet"), null)
		check_equal(world.get_block_properties(cell), {})
	check_equal(world.get_block_property(CELL, &"colour"), null)


func test_any_kind_of_dictionary_and_array_will_do():
	var ages: Array[int] = [0, 1, 2]
	var kinds: Array[StringName] = [&"rye", &"oat"]
	var typed: Dictionary[StringName, Array] = {&"age": ages, &"kind": kinds}
	var packed := {"age": PackedInt32Array(ages), "kind": PackedStringArray(kinds)}
	var json := JSON.parse_string('{"age": [0, 1, 2], "kind": ["rye", "oat"]}') as Dictionary
	var chosen: Dictionary[String, int] = {"age": 2}
	var world := world_of([])
	for lists in [typed, packed, json]:
		var crop := block(&"wheat")
		crop.properties = lists
		crop.add_variant(chosen, JSON.parse_string('{"light_emission": 5, "collision": false}'))
		crop.add_variant({kind = kinds, age = PackedInt64Array([1])}, {collision = false})
		world.blocks = set_of([crop])
		for values in [chosen, JSON.parse_string('{"age": 1, "kind": "oat"}')]:
			check_equal(world.fill_sphere(CELL, 0.5, 2, values), OK)
			check(world.get_block_property(CELL, &"age") == values.age)
			check_equal(world.get_surface_height(CELL.x, CELL.z), GROUND)


func test_every_dictionary_may_be_typed():
	var tints: Dictionary[StringName, Color] = {&"plains": Color.RED}
	var numbers: Dictionary[String, int] = {"age": 1}
	var names: Dictionary[int, StringName] = {1: &"wheat"}
	var cells: Dictionary[StringName, Vector3i] = {&"door": Vector3i.ZERO}
	var crop := wheat()
	var cases := [
		[crop, &"biome_tints", tints],
		[crop, &"custom_data", numbers],
		[crop.add_variant({}, {biome_tints = tints}), &"condition", numbers],
		[VoxelBiome.new(), &"plants", numbers],
		[VoxelVolume.new(), &"block_names", names],
		[VoxelTemplate.new(), &"markers", cells],
	]
	for case in cases:
		case[0].set(case[1], case[2])
		check(case[0].get(case[1]) == case[2], case[1])
	var world := world_of([crop])
	check_equal(world.get_block_id(&"wheat"), 2)
	check_equal(world.save_level(_file("field.vwr"), AROUND, numbers), OK)


func test_a_game_can_keep_a_blocks_values_as_json():
	var world := world_of([wheat({age = range(8), wet = [false, true], kind = [&"rye", &"oat"]})])
	put(world, CELL, &"wheat", {age = 4, wet = true, kind = &"oat"})
	var values := world.get_block_properties(CELL)
	world.fill_box(
		AABB(Vector3(9, GROUND, 9), Vector3.ONE), 2, JSON.parse_string(JSON.stringify(values))
	)
	check_equal(world.get_block_properties(Vector3i(9, GROUND, 9)), values)


func test_signals_and_queries_give_the_id_of_the_type():
	var world := world_of([wheat(), block(&"last")])
	put(world, CELL, &"wheat", {age = 2})
	put(world, CELL + Vector3i.RIGHT, &"wheat")
	put(world, CELL + Vector3i.RIGHT * 2, &"wheat", {age = 7})
	await frames(2)
	var changes := record(world.block_changed)
	var data_changes := record(world.block_data_changed)
	world.set_block_data(CELL, 1)
	world.set_block_property(CELL, &"age", 3)
	world.set_block_property(CELL, &"age", 3)
	await frames(2)
	check_equal(changes, [[CELL, 2, 2]])
	check_equal(data_changes, [[CELL]])
	check_equal(world.count_blocks(AROUND), {&"wheat": 3})
	check_equal(world.find_blocks(AROUND, [2], 9).size(), 3)
	check_equal(world.raycast(FEET + Vector3(0.1, 3, 0.1), Vector3.DOWN, 9.0).block, 2)
	check_equal(world.get_block_type(2), world.blocks.blocks[1])


func test_no_id_beyond_the_types_is_ever_given_or_taken():
	var world := world_of([wheat(), block(&"last")])
	check_equal(world.get_block_id(&"last"), 3)
	check(world.get_block_id(&"wheat[age=3]") in [-1, 2])
	check_equal(world.get_block_type(4), null)
	errors.take()
	check_equal(world.get_block_name(4), &"")
	check_message("4")
	check_equal(world.set_block(CELL, 4), ERR_INVALID_PARAMETER)
	check_message("4")
	check_equal(world.fill_box(AROUND, 4), ERR_INVALID_PARAMETER)
	check_message("4")
	check_equal(world.create_block_mesh(4), null)
	check_message("4")
	check(world.find_blocks(AROUND, [4], 9).is_empty())
	check_message("4")


func test_copies_and_chunk_edits_carry_values_to_a_world_that_numbers_them_otherwise():
	var world := world_of([wheat()])
	put(world, CELL, &"wheat", {age = 3})
	put(world, CELL + Vector3i.RIGHT, &"wheat")
	world.set_block_data(CELL, "sown")
	var field := world.copy(AABB(CELL, Vector3(2, 1, 1)))
	check_equal(field.block_names[field.get_block(Vector3i.ZERO)], &"wheat[age=3]")
	check_equal(ResourceSaver.save(field, _file("field.tres")), OK)
	var other := world_of([block(&"first"), wheat({wet = [false, true], age = [7, 3, 0]})])
	var chunk := world.cell_to_chunk(CELL)
	other.set_chunk_edits(chunk, world.get_chunk_edits(chunk))
	other.paste(load(_file("field.tres")), CELL + Vector3i.BACK)
	for cell in [CELL, CELL + Vector3i.BACK]:
		check_equal(other.get_block_properties(cell), {age = 3, wet = false})
		check_equal(other.get_block_property(cell + Vector3i.RIGHT, &"age"), 0)
		check_equal(other.get_block_data(cell), "sown")


func test_a_volume_names_values_in_any_order_and_the_rest_are_defaults():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(4, 1, 1)
	var names := ["wheat[wet=true,age=3]", "wheat[age=3, wet=true]", "wheat[wet=true]", "wheat"]
	for x in 4:
		volume.set_block(Vector3i(x, 0, 0), volume.get_block_type(names[x]))
	var world := world_of([wheat({age = range(8), wet = [false, true]})])
	world.source = volume
	var values := range(4).map(
		func(x): return world.get_block_properties(Vector3i(x, 0, 0)).values()
	)
	check_equal(values, [[3, true], [3, true], [0, true], [0, false]])
	check_equal(world.count_blocks(AABB(Vector3.ZERO, volume.size)), {&"wheat": 4})


func test_a_level_file_keeps_values_by_their_numbers():
	var world := world_of([wheat()])
	put(world, CELL, &"wheat", {age = 3})
	put(world, CELL + Vector3i.RIGHT, &"wheat")
	var numbers := {"wheat": 5, "wheat[age=3]": 9}
	check_equal(world.save_level(_file("field.vwr"), AABB(CELL, Vector3(2, 1, 1)), numbers), OK)
	var level := VoxelVolume.new()
	level.load_file(_file("field.vwr"))
	check_equal([level.get_block(Vector3i.ZERO), level.get_block(Vector3i.RIGHT)], [9, 5])


func test_a_scripted_source_names_values_and_keeps_those_of_its_base():
	var base := VoxelVolume.new()
	base.size = Vector3i(16, 64, 16)
	base.set_block(Vector3i(1, 50, 1), base.get_block_type(&"wheat[age=2]"))
	var world := scripted_world()
	world.blocks = set_of([block(&"planks"), wheat()])
	world.source.base = base
	world.source.misdeed = func(volume: VoxelVolume):
		volume.set_block(Vector3i(2, 2, 2), volume.get_block_type(&"wheat[age=6]"))
		volume.set_block(Vector3i(3, 2, 2), volume.get_block_type(&"wheat"))
		return volume
	check_equal(world.get_block_properties(Vector3i(1, 50, 1)), {age = 2})
	check_equal(world.get_block_properties(Vector3i(2, 50, 2)), {age = 6})
	check_equal(world.get_block_properties(Vector3i(3, 50, 2)), {age = 0})


func test_a_biomes_plants_and_templates_name_values():
	var template := VoxelTemplate.new()
	template.volume = VoxelVolume.new()
	template.volume.size = Vector3i.ONE
	template.volume.set_block(Vector3i.ZERO, template.volume.get_block_type(&"wheat[age=7]"))
	var sheaf := VoxelStructure.new()
	sheaf.frequency = 8.0
	sheaf.templates.append(template)
	var world := VoxelWorld.new()
	world.view_distance = 0
	world.source = VoxelLandscape.new()
	world.source.biomes[0].plants = {"wheat[age=3]": 0.2}
	world.source.biomes[0].structures = [sheaf]
	add_child(world)
	var ages := {}
	var area := AABB(Vector3(-40, -16, -40), Vector3(80, 32, 80))
	for cell in world.find_blocks(area, [world.get_block_id(&"wheat")], 9999):
		ages[world.get_block_property(cell, &"age")] = true
	check_equal(ages, {3: true, 7: true})


func test_reverting_brings_back_the_sources_value():
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE
	volume.set_block(Vector3i.ZERO, volume.get_block_type(&"wheat[age=2]"))
	var world := world_of([wheat()])
	world.source = volume
	world.set_block_property(Vector3i.ZERO, &"age", 5)
	check_equal(world.get_block_property(Vector3i.ZERO, &"age"), 5)
	world.revert(AABB(Vector3.ZERO, Vector3.ONE))
	check_equal(world.get_block_property(Vector3i.ZERO, &"age"), 2)


func test_an_unknown_property_or_value_changes_nothing():
	var world := world_of([wheat()])
	put(world, CELL, &"wheat", {age = 3})
	var hit := world.raycast(FEET + Vector3(1, 3, 0), Vector3.DOWN, 9.0)
	var calls := [
		func(key, value): return world.set_block_property(CELL, key, value),
		func(key, value): return world.fill_box(AROUND, 2, {key: value}),
		func(key, value): return world.fill_sphere(CELL, 2.0, 2, {key: value}),
		func(key, value): return world.place_block(hit, 2, Vector3.DOWN, {key: value}),
	]
	for attempt: Callable in calls:
		for bad in [
			[&"age", 8], [&"age", 2.5], [&"age", NAN], [&"age", true], [&"size", 1], [&"", 1]
		]:
			check_equal(attempt.callv(bad), ERR_INVALID_PARAMETER)
			check_message('"wheat"')
		for value in [null, [1], Vector3.ONE, self]:
			check_equal(attempt.call(&"age", value), ERR_INVALID_PARAMETER)
			check_message("a number, a boolean or a name")
	var others := {'"air"': CELL + Vector3i.UP, '"stone"': Vector3i.ZERO, "bounds": Vector3i.MIN}
	for text in others:
		check(world.set_block_property(others[text], &"age", 1) != OK)
		check_message(text)
	check_equal(world.count_blocks(AROUND), {&"wheat": 1})
	check_equal(world.get_block_property(CELL, &"age"), 3)


func _file(file_name: String) -> String:
	DirAccess.make_dir_recursive_absolute(output)
	return output.path_join(file_name)
