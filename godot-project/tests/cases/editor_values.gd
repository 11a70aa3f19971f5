extends "../support/case.gd"
## How the editor lists, reads and spells the values of properties, against what the world does.

const BlockValues := preload("res://addons/voxel_world/editor/block_values.gd")

const CELL := Vector3i(0, GROUND, 0)


func test_typed_values_get_their_types_and_are_written_back():
	var values := BlockValues.read_list(" 0..2, -4,0.5 ,true, north east,, 3..1")
	check_equal(values, [0, 1, 2, -4, 0.5, true, &"north east", &"3..1"])
	check_equal(BlockValues.read_list(BlockValues.write_list(values)), values)
	check_equal(BlockValues.read_list(" , "), [])
	check_equal(BlockValues.read_list("0..99999999999").size(), 1025)


func test_every_choice_of_every_orientation_is_spelt_as_the_world_spells_it():
	for orientation in 5:
		var world := flat_world(0)
		world.blocks = block_set(["stone", "pipe"])
		var pipe := world.blocks.blocks[1]
		pipe.properties = {
			"width": PackedFloat64Array([1.0, 0.5]), &"end": ["cap", &"open"], "on": true
		}
		pipe.orientation = orientation
		var choices := BlockValues.choices_of(pipe)
		for property in choices:
			for value in choices[property]:
				var values := BlockValues.complete(pipe, {property: value, "gone": 1})
				BlockValues.put(world, CELL, 2, 0, values)
				check_equal(world.get_block_properties(CELL).size(), choices.size())
				var spelt := BlockValues.spell(&"pipe", values)
				check_equal(world.copy(AABB(CELL, Vector3.ONE)).block_names.values(), [spelt])
				check_equal(BlockValues.type_in(spelt), &"pipe")
				check_equal(BlockValues.spell(&"pipe", BlockValues.values_in(spelt)), spelt)


func test_a_value_that_the_block_has_lost_becomes_its_default():
	var block := VoxelBlock.new()
	block.properties = {age = [3, 4]}
	check_equal(BlockValues.complete(block, {age = 9, pose = &"sideways"}), {&"age": 3})
	check_equal(BlockValues.type_in("tile[2]"), &"tile[2]")


func test_the_last_variant_that_applies_gives_a_field():
	var block := VoxelBlock.new()
	block.properties = {age = [0, 1, 2]}
	block.add_variant({age = [1, 2]}, {light_emission = 5})
	block.add_variant({age = 2}, {light_emission = 0})
	block.light_emission = 1
	var found := [0, 1, 2].map(
		func(age): return BlockValues.field_of(block, {age = age}, &"light_emission")
	)
	check_equal(found, [1, 5, 0])
