extends "../support/case.gd"


func test_a_ray_from_whole_coordinates_along_an_axis_hits_the_right_cell():
	var world := flat_world()
	var hit := world.raycast(Vector3(-16, GROUND + 8, 5), Vector3.DOWN * 3, 8.0)
	check_equal([hit.cell, hit.normal], [Vector3i(-16, GROUND - 1, 5), Vector3i.UP])
	check_equal([hit.adjacent_cell, hit.block], [Vector3i(-16, GROUND, 5), 1])
	check_equal([hit.position, hit.distance, hit.inside], [Vector3(-16, GROUND, 5), 8.0, false])
	check_equal(world.raycast(Vector3(-16, GROUND + 8, 5), Vector3.DOWN, 7.9), null)


func test_a_ray_along_each_axis_meets_the_facing_side():
	var world := flat_world()
	for axis in 3:
		for side in [-1, 1]:
			var step := Vector3i.ZERO
			step[axis] = side
			world.set_block(Vector3i(0, 64, 0) + step * 17, 1)
			var hit := world.raycast(Vector3(0, 64, 0), step, 100.0)
			check_equal([hit.cell, hit.normal], [Vector3i(0, 64, 0) + step * 17, -step])


func test_a_ray_from_inside_stone_offers_no_cell_to_place_in():
	var hit := flat_world().raycast(Vector3(0.5, 3.5, 0.5), Vector3.UP, 5.0)
	check_equal([hit.inside, hit.normal, hit.distance], [true, Vector3i.ZERO, 0.0])
	check_equal([hit.cell, hit.adjacent_cell], [Vector3i(0, 3, 0), Vector3i(0, 3, 0)])


func test_water_is_hit_only_on_layer_2():
	var world := flat_world()
	world.set_block(Vector3i(20_000, GROUND, 0), world.get_block_id(&"water"))
	var from := Vector3(20_000.5, 500, 0.5)
	check_equal(world.raycast(from, Vector3.DOWN, 1000.0).cell.y, GROUND - 1)
	check_equal(world.raycast(from, Vector3.DOWN, 1000.0, 3).cell.y, GROUND)


func test_positions_cells_and_chunks_convert_as_gridmaps_do():
	var world := flat_world()
	var grid := GridMap.new()
	add_child(grid)
	world.cell_size = 0.25
	grid.cell_size = Vector3.ONE * 0.25
	for point in [Vector3(-0.01, 0.25, 7.9), Vector3(-4, -4.1, 0)]:
		check_equal(world.local_to_map(point), grid.local_to_map(point))
		check_equal(world.map_to_local(point), grid.map_to_local(point))
	check_equal(world.cell_to_chunk(Vector3i(-1, 16, -17)), Vector3i(-1, 1, -2))
	check_equal(
		world.get_chunk_area(Vector3i(-1, 1, 0)), AABB(Vector3(-16, 16, 0), Vector3.ONE * 16)
	)


func test_a_ray_follows_a_change_of_cell_size_and_takes_arguments_that_convert():
	var world := flat_world()
	for size in [1.0, 0.5]:
		world.cell_size = size
		for _twice in 2:
			check_near(
				world.raycast(Vector3(0.1, 50, 0.1), Vector3.DOWN, 99.0).position.y, GROUND * size
			)
	check_equal(world.call(&"raycast", Vector3i(0, 40, 0), Vector3i.DOWN, 99).cell.y, GROUND - 1)
