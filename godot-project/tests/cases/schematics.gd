extends "../support/case.gd"

const AT := Vector3i(0, GROUND - 1, 0)
const NAMES := [
	&"minecraft:oak_stairs[facing=east,half=top]",
	&"<leave alone>",
	&"air",
	&"minecraft:lime_wool",
	&"minecraft:warped_stairs[facing=east,half=bottom]",
]


func test_a_schematic_keeps_its_names_and_is_pasted_as_our_blocks():
	var volume := _loaded()
	check_equal(volume.block_names[volume.get_block(Vector3i.ZERO)], NAMES[0])
	check_equal(
		volume.get_load_report().unmapped,
		{&"minecraft:lime_wool": 1, &"minecraft:warped_stairs": 1}
	)
	var world := flat_world()
	check_equal(world.paste(volume, AT, 0, false), OK)
	check_equal(_row(world, AT), [&"plank_stairs", &"stone", &"air", NAMES[3], NAMES[4]])
	check_equal(world.get_block_state(AT), 5)
	var height := func(x): return world.raycast(Vector3(x, 60, 0.5), Vector3.DOWN, 60).position.y
	check_equal([4.2, 4.8].map(height), [GROUND - 0.5, GROUND - 0.0])
	world.paste(volume, AT, 0, false, true)
	check_equal([0.2, 0.8].map(height), [GROUND - 0.0, GROUND - 0.5])
	check_equal(world.get_block_state(AT + Vector3i(4, 0, 0)), 7)


func test_a_level_a_structure_and_an_object_follow_the_mapping_as_it_changes():
	var volume := _loaded()
	var level := flat_world()
	level.source = volume
	var object := VoxelObject.new()
	object.volume = volume
	add_child(object)
	var land := flat_world()
	land.bounds_min.y = -64
	land.source = VoxelLandscape.new()
	var structure := VoxelStructure.new()
	structure.name = &"porch"
	structure.templates = [VoxelTemplate.new()]
	structure.templates[0].volume = volume
	for biome in land.source.biomes:
		biome.structures = [structure]
	var area: AABB = land.find_structure(&"porch", Vector3i.ZERO).area
	check(NAMES[3] in land.count_blocks(area) and &"plank_stairs" in land.count_blocks(area))
	check_equal(_row(level, Vector3i.ZERO), [&"plank_stairs", &"air", &"air", NAMES[3], NAMES[4]])

	volume.mapping.rules = "*_wool -> hay"
	check(&"hay" in land.count_blocks(area))
	check_equal([_row(level, Vector3i.ZERO)[3], _row(object, Vector3i.ZERO)[3]], [&"hay", &"hay"])
	var copy := VoxelVolume.new()
	check_equal(copy.set_bytes(volume.get_bytes()), OK)
	check_equal(copy.block_names[copy.get_block(Vector3i(3, 0, 0))], &"hay")


func test_a_pasted_schematic_is_saved_and_a_world_is_written_as_one():
	var world := world_on("castle")
	world.paste(_loaded(), AT, 1)
	world.set_block(AT + Vector3i.UP, world.get_block_id(&"door"), 2)
	var area := AABB(AT, Vector3(1, 2, 5))
	check_equal(world.save_level(output.path_join("out.SCHEM"), area, {}), OK)
	var before := _spelt_out(world.copy(area))
	world.close_slot()
	world.open_slot("castle")
	check_equal(_spelt_out(world.copy(area)), before)
	var again := VoxelVolume.new()
	again.load_file(output.path_join("out.SCHEM"))
	world.revert(area)
	world.paste(again, AT, 0, false)
	check_equal(_spelt_out(world.copy(area)), before)


func test_every_built_in_rule_gives_a_built_in_block():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(400, 1, 1)
	var rules := VoxelBlockMapping.create_default().rules
	var targets := RegEx.create_from_string("(?m)-> ([a-z].*)$").search_all(rules)
	for index in targets.size():
		var block := targets[index].get_string(1).format(
			{hinge = "right", open = true, part = "head", level = 7, age = 7}
		)
		volume.set_block(Vector3i(index, 0, 0), volume.get_block_type(block))
	check(targets.size() > 80 and flat_world().paste(volume, AT) == OK)


func test_a_bad_file_or_rule_is_named_and_changes_nothing():
	var volume := _loaded()
	var bytes := FileAccess.get_file_as_bytes(output.path_join("row.schem"))
	FileAccess.open(output.path_join("cut.schem"), FileAccess.WRITE).store_buffer(
		bytes.slice(0, 50)
	)
	check_equal(volume.load_file(output.path_join("cut.schem")), ERR_FILE_CORRUPT)
	check_message("cut.schem cannot be loaded: it does not inflate")
	check(volume.set_bytes(bytes) != OK)
	check_message("damaged")
	check_equal(volume.size, Vector3i(5, 1, 1))
	volume.mapping.rules = "# Mine\nstone"
	check_equal(flat_world().paste(volume, AT), ERR_INVALID_PARAMETER)
	check_message("line 2 of the mapping")


func _loaded() -> VoxelVolume:
	var volume := VoxelVolume.new()
	volume.size = Vector3i(5, 1, 1)
	volume.set_blocks(NAMES.map(volume.get_block_type))
	DirAccess.make_dir_recursive_absolute(output)
	volume.save_file(output.path_join("row.schem"))
	volume = VoxelVolume.new()
	check_equal(volume.load_file(output.path_join("row.schem")), OK)
	return volume


func _row(blocks: Node3D, first: Vector3i) -> Array:
	return range(5).map(
		func(x): return blocks.get_block_name(blocks.get_block(first + Vector3i(x, 0, 0)))
	)


## Type numbers would differ with the order in which a world met the names.
func _spelt_out(volume: VoxelVolume) -> Array:
	return Array(volume.get_blocks()).map(
		func(block): return [volume.block_names.get(block & 0xffff), block >> 16]
	)
