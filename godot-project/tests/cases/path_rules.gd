extends "../support/farm_case.gd"
## Ladders, costly ground and forbidden blocks.

const RUNGS := AABB(Vector3(0, 0, 0.875), Vector3(1, 1, 0.125))
const START := Vector3(4.5, GROUND, 0.5)
const GOAL := Vector3(4.5, GROUND, 10.5)
const TOP := Vector3(4.5, GROUND + 6, 6.5)


func test_a_path_takes_a_ladder_up_and_down_only_if_it_climbs():
	var world := _tower()
	for ends in [[START, TOP], [TOP, START]]:
		var path := world.find_path(ends[0], ends[1])
		check(path.is_complete)
		check(FEET + Vector3.UP * 3 in path.points, str(path.points))
		check(not world.find_path(ends[0], ends[1], 1.8, 1.0, 3.0, false, 300, false).is_complete)
	check(world.find_path(FEET + Vector3.UP * 4.4, TOP).is_complete)
	put(world, CELL + Vector3i.UP * 6, &"stone")
	check(not world.find_path(START, TOP, 1.8, 1.0, 3.0, false, 300).is_complete)


func test_a_box_can_follow_a_path_up_a_ladder():
	var world := _tower()
	var feet := START
	for point in world.find_path(START, TOP).points:
		var rise := Vector3.UP * maxf(point.y - feet.y, 0.0)
		if rise:
			check(
				world.move_box(walker_box(feet), Vector3.ZERO).can_climb, "no ladder at %s" % feet
			)
		feet += world.move_box(walker_box(feet), rise).travel
		feet += world.move_box(walker_box(feet), point - feet).travel
		check_near(feet, point)
	check_near(feet, TOP)
	check(not world.move_box(walker_box(START), Vector3.ZERO).can_climb)


func test_a_path_goes_round_costly_blocks_unless_that_is_further():
	var mud := block(&"mud", {walk_cost = 10.0})
	var thorns := wheat()
	thorns.add_variant({age = 7}, {walk_cost = 10.0})
	var world := world_of([mud, thorns])
	for case in [[2, -1, {}], [3, 0, {age = 7}]]:
		for reach in [2, 20]:
			world.revert(AROUND.grow(32))
			var band := AABB(Vector3(4 - reach, GROUND + case[1], 5), Vector3(2 * reach + 1, 1, 1))
			world.fill_box(band, case[0], case[2])
			check_equal(_crosses(world, band), reach == 20)
	var young := AABB(Vector3(2, GROUND, 5), Vector3(5, 1, 1))
	world.revert(AROUND.grow(32))
	world.fill_box(young, 3)
	check(_crosses(world, young))


func test_a_path_never_goes_over_or_through_a_forbidden_block_but_may_leave_one():
	var fire := block(&"fire", {walkable = false, collision = false})
	var world := world_of([block(&"embers", {walkable = false}), fire])
	for case in [[2, -1], [3, 0], [3, 1]]:
		world.revert(AROUND.grow(32))
		var band := AABB(Vector3(-8, GROUND + case[1], 5), Vector3(25, 1, 1))
		world.fill_box(band, case[0])
		check(not _crosses(world, band))
		check(
			not world.find_path(START, Vector3(4.5, GROUND, 5.5), 1.8, 1, 3, false, 99).is_complete
		)
		check(world.find_path(Vector3(4.5, GROUND, 5.5), GOAL).is_complete)


func test_a_path_cuts_no_corner_of_a_forbidden_block():
	var world := world_of([block(&"fire", {walkable = false, collision = false})])
	for step in range(-20, 30):
		put(world, Vector3i(step, GROUND, step + 1), &"fire")
	check(not world.find_path(START, GOAL, 1.8, 1.0, 3.0, false, 200).is_complete)


func _tower() -> VoxelWorld:
	var world := world_of([boxes(&"ladder", [RUNGS], {climbable = true})])
	world.fill_box(AABB(Vector3(3, GROUND, 5), Vector3(3, 6, 3)), 1)
	world.fill_box(AABB(CELL, Vector3(1, 6, 1)), 2)
	return world


func _crosses(world: VoxelWorld, band: AABB) -> bool:
	var path := world.find_path(START, GOAL)
	check(path.is_complete)
	var above := band.grow(-0.1).expand(band.get_center() + Vector3.UP * 3)
	return Array(path.points).any(func(point): return above.has_point(point + Vector3.UP * 1.5))
