extends "../support/farm_case.gd"

const CAVE := Vector3i(0, 10, 0)


func test_someone_on_a_slab_or_stairs_at_noon_is_in_daylight():
	var slab := block(&"slab", {shape = VoxelBlock.SHAPE_SLAB})
	var world := world_of([slab, block(&"stairs", {shape = VoxelBlock.SHAPE_STAIRS})])
	for id in [2, 3]:
		world.fill_box(AABB(Vector3(2, GROUND, 2), Vector3(5, 1, 5)), id)
		await settle(world)
		_check_light(world, FEET + Vector3(0, 0.5, -0.25), Color.WHITE)
	for below in [0.0, 0.001]:
		_check_light(world, Vector3(9, GROUND - below, 9), Color.WHITE)


func test_a_cave_is_black_even_under_a_roof_of_slabs():
	var world := await _cave([block(&"slab", {shape = VoxelBlock.SHAPE_SLAB})])
	_check_light(world, CAVE, Color.BLACK)
	_check_light(world, Vector3(0, 2, 0), Color.BLACK)
	world.fill_box(AABB(Vector3(2, GROUND - 3, 2), Vector3(5, 2, 5)), VoxelWorld.AIR)
	world.fill_box(AABB(Vector3(2, GROUND - 1, 2), Vector3(5, 1, 5)), world.get_block_id(&"slab"))
	await settle(world)
	_check_light(world, FEET + Vector3.DOWN * 1.01, Color.BLACK)


func test_lamps_give_their_colours_which_mix_and_go_out():
	var world := await _cave()
	var middle := world.map_to_local(CAVE)
	put(world, CAVE + Vector3i.LEFT * 2, &"red")
	await settle(world)
	var red := world.sample_light(middle)
	check(red.r > 0.8 and red.g == 0.0 and red.b == 0.0, str(red))
	put(world, CAVE + Vector3i.RIGHT * 2, &"blue")
	await settle(world)
	_check_light(world, middle, Color(red.r, 0, red.r))
	check_equal(world.get_block_light(CAVE), 12)
	check_equal(world.get_block_light(CAVE + Vector3i.RIGHT), 13)
	world.set_block(CAVE + Vector3i.LEFT * 2, VoxelWorld.AIR)
	await settle(world)
	_check_light(world, middle, Color(0, 0, red.r))
	world.set_block(CAVE + Vector3i.RIGHT * 2, VoxelWorld.AIR)
	await settle(world)
	_check_light(world, middle, Color.BLACK)
	check_equal(world.get_block_light(CAVE), 0)


func test_a_lamp_keeps_its_hue_and_the_levels_of_a_torch():
	var world := await _cave(
		[lamp(&"orange", Color.ORANGE), block(&"torch", {light_emission = 14})]
	)
	for type in [&"orange", &"torch"]:
		put(world, CAVE, type)
		await settle(world)
		for distance in range(1, 6):
			check_equal(world.get_block_light(CAVE + Vector3i.RIGHT * distance), 14 - distance)
			var light := world.sample_light(world.map_to_local(CAVE + Vector3i.RIGHT * distance))
			check(light.r > light.g and light.g > light.b, "%s at %d" % [light, distance])
	world.set_shader_parameter(&"block_light_color", Color.GREEN)
	check_equal(world.sample_light(CAVE + Vector3i.UP).r, 0.0)


func test_it_follows_daylight_and_the_node():
	var world := await _cave()
	world.daylight = 0.0
	_check_light(world, FEET, Color.BLACK)
	world.daylight = 0.5
	var dusk := Color(0.5, 0.5, 0.5).linear_to_srgb()
	_check_light(world, FEET, dusk)
	for unlit in [Vector3(9000, 5, 0), Vector3(0, 500, 0), Vector3(0, 1e30, 0)]:
		_check_light(world, unlit, dusk)
	world.position.y = 25
	_check_light(world, FEET + Vector3.UP * 3, Color.BLACK)
	world.lighting = false
	await settle(world)
	_check_light(world, FEET + Vector3.UP * 3, dusk)
	world.sample_light(Vector3(NAN, 0, 0))
	check_message("finite")


func test_a_server_has_coloured_light():
	var world := await _cave()
	world.view_distance = 0
	put(world, CAVE, &"blue")
	await settle(world)
	_check_light(world, world.map_to_local(CAVE + Vector3i.UP), Color.BLUE)


func _cave(others := []) -> VoxelWorld:
	var world := world_of([lamp(&"red", Color.RED), lamp(&"blue", Color.BLUE)] + others)
	world.fill_box(AABB(CAVE, Vector3.ONE).grow(5), VoxelWorld.AIR)
	await settle(world)
	return world


func _check_light(world: VoxelWorld, point: Vector3, expected: Color):
	var light := world.sample_light(point)
	check_near(Vector3(light.r, light.g, light.b), Vector3(expected.r, expected.g, expected.b))
