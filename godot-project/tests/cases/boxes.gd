extends "../support/farm_case.gd"
## Physics, rays, moving boxes and paths all meet the same boxes.

const Walker := preload("../support/walker.gd")
const LINE := AABB(Vector3(-24, GROUND, 4), Vector3(56, 1, 1))
const BEFORE := Vector3(4.5, GROUND, 1.5)
const BEYOND := Vector3(4.5, GROUND, 7.5)


func test_a_fence_of_boxes_or_of_a_mesh_is_as_high_for_everyone():
	var world := world_of([fence(), _mesh_fence()])
	var walker := Walker.new()
	walker.walk = Vector3.BACK * 8
	add_child(walker)
	world.track_body(walker)
	for id in [2, 3]:
		world.fill_box(LINE, id)
		await settle(world)
		for x in [4.5, 4.9, 15.95, 16.05]:
			check_near(await _agreed_top(world, x, 4.5), 1.5)
		walker.position = BEFORE + Vector3(3, 0.05, 0)
		await physics_steps(30)
		check_near(walker.position.z, 4.075, 0.05)
		check_near(world.move_box(walker_box(BEFORE), BEYOND - BEFORE, 1.0).travel.z, 2.575)
		check_near(world.move_box(walker_box(BEFORE), BEYOND - BEFORE, 1.6).travel.z, 6.0)
		check(not world.find_path(BEFORE, BEYOND, 1.8, 1.0, 3.0, false, 200).is_complete)
		check(world.find_path(BEFORE, BEYOND, 1.8, 1.6, 3.0, false, 200).is_complete)
		for height in [1.4, 1.6]:
			var from: Vector3 = BEFORE + Vector3.UP * height
			var hit := world.raycast(from, Vector3.BACK, 6.0)
			check_equal(hit.cell if hit else null, CELL if height < 1.5 else null)
			check_equal((await physics_ray(from, from + Vector3.BACK * 6)).is_empty(), height > 1.5)
			check_equal(world.move_box(walker_box(from), Vector3.BACK * 6).is_on_wall, height < 1.5)


func test_arms_reach_their_own_type_named_ones_and_solid_cubes_across_chunks():
	var wall := fence(&"wall")
	wall.connects_to = ["fence"]
	var leaves := block(&"leaves", {transparency = VoxelBlock.TRANSPARENCY_CUTOUT})
	var world := world_of([fence(), wall, fence(&"hedge"), leaves, wheat()])
	var corner := Vector3i(15, GROUND, 15)
	put(world, corner, &"fence")
	for side in [Vector3i.RIGHT, Vector3i.BACK, Vector3i.LEFT, Vector3i.FORWARD]:
		var arm: Vector3 = world.map_to_local(corner) + side * 0.3
		for other in [&"fence", &"hedge", &"wall", &"leaves", &"stone", &"wheat", &"fence", &"air"]:
			put(world, corner + side, other)
			await settle(world)
			var expected := 1.5 if other in [&"fence", &"wall", &"stone"] else 0.0
			var top := await _agreed_top(world, arm.x, arm.z)
			check(is_equal_approx(top, expected), "%s toward %s %s" % [top, other, side])


func test_a_change_of_the_set_joins_fences_that_stand_already():
	var wall := fence(&"wall")
	var world := world_of([fence(), wall])
	put(world, Vector3i(15, GROUND, 4), &"fence")
	put(world, Vector3i(16, GROUND, 4), &"wall")
	for names in [[], ["fence"], ["no such block"]]:
		wall.connects_to = names
		await settle(world)
		check_near(await _agreed_top(world, 15.8, 4.5), 1.5 if "fence" in names else 0.0)


func test_a_saved_fence_is_tall_before_its_chunk_is_streamed():
	var far := Vector3i(900, 47, 900)
	for is_first in [true, false]:
		var world := world_of([fence()])
		world.open_slot("farm")
		if is_first:
			world.fill_box(AABB(far, Vector3(2, 1, 1)), 2)
		else:
			var from := Vector3(901, 48.25, 897)
			check_near(world.move_box(walker_box(from), Vector3.BACK * 6).travel.z, 3.075)
			check_equal(world.raycast(from + Vector3.LEFT * 0.1, Vector3.BACK, 9.0).cell, far)
		world.free()


func test_a_gate_takes_an_arm_only_at_its_posts():
	var gate := boxes(&"gate", [AABB(Vector3(0, 0, 0.4375), Vector3(1, 1, 0.125))])
	gate.connects_to = ["fence"]
	var world := world_of([fence(), gate])
	put(world, CELL, &"fence")
	for state in 4:
		put(world, CELL + Vector3i.RIGHT, &"gate", {}, state)
		await settle(world)
		check_near(await _agreed_top(world, 4.8, 4.5), 0.0 if state % 2 else 1.5)


func test_a_hit_has_the_boxes_that_the_ray_could_meet():
	var stairs := block(&"stairs", {shape = VoxelBlock.SHAPE_STAIRS})
	var world := world_of([fence(), stairs, _mesh_fence(), wheat()])
	var boxes_of := func():
		return world.raycast(FEET + Vector3(0.01, 5, 0.01), Vector3.DOWN, 9).boxes
	check_equal(boxes_of.call(), [AABB(Vector3.ZERO, Vector3.ONE)])
	put(world, CELL, &"fence")
	check_equal(boxes_of.call(), [TALL_POST])
	put(world, CELL + Vector3i.FORWARD, &"stone")
	check_equal(boxes_of.call(), [TALL_POST, TALL_RAIL])
	put(world, CELL, &"stairs")
	check_near(boxes_of.call().reduce(func(sum, box): return sum + box.get_volume(), 0.0), 0.75)
	put(world, CELL, &"mesh_fence")
	check_equal(boxes_of.call(), [AABB(Vector3(0, 0, 0.375), Vector3(1, 1.5, 0.25))])
	put(world, CELL, &"wheat")
	check_equal(boxes_of.call().size(), 1)


func test_a_block_can_be_placed_on_and_beside_the_part_above_its_cell():
	var world := world_of([fence()])
	put(world, CELL, &"fence")
	var from_above := world.raycast(FEET + Vector3.UP * 4, Vector3.DOWN, 9.0)
	check_equal([from_above.cell, from_above.adjacent_cell], [CELL, CELL + Vector3i.UP])
	var inside := world.raycast(FEET + Vector3.UP * 1.25, Vector3.LEFT, 9.0)
	check_equal([inside.cell, inside.inside], [CELL, true])
	var beside := world.raycast(FEET + Vector3(3, 1.25, 0), Vector3.LEFT, 9.0)
	check_equal([beside.cell, beside.normal], [CELL, Vector3i.RIGHT])
	world.slice_height = GROUND + 1
	var mask := 1 | VoxelWorld.RAY_SKIP_SLICED
	check_equal(world.raycast(FEET + Vector3.UP * 4, Vector3.DOWN, 9.0, mask).cell, CELL)


func test_a_body_sleeps_on_a_tall_block_at_a_chunks_top_and_falls_when_it_is_dug():
	var pillar := block(&"pillar", {collision_boxes = [AABB(Vector3.ZERO, Vector3(1, 2, 1))]})
	var world := world_of([pillar])
	var cell := Vector3i(4, 47, 4)
	put(world, cell, &"pillar")
	var body := RigidBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = BoxShape3D.new()
	body.get_child(0).shape.size = Vector3.ONE / 2
	body.position = Vector3(4.5, 49.3, 4.5)
	world.collision_distance = 0
	add_child(body)
	world.track_body(body)
	while not body.sleeping:
		await physics_steps(1)
	check_near(body.position.y, 49.25, 0.05)
	world.set_block(cell, VoxelWorld.AIR)
	await physics_steps(40)
	check(body.position.y < 48.0, "it still hangs at %s" % body.position.y)


func test_a_floor_beside_a_block_that_collides_less_than_it_looks_is_solid():
	var mud := block(&"mud", {collision_boxes = [AABB(Vector3.ZERO, Vector3(1, 0.5, 1))]})
	var world := world_of([mud])
	put(world, CELL + Vector3i.DOWN, &"mud")
	await settle(world)
	check_near(await _agreed_top(world, 4.5, 4.5), -0.5)
	var from := FEET + Vector3.DOWN * 0.25
	check_near((await physics_ray(from, from + Vector3.RIGHT)).position.x, 5.0)
	check_near(world.raycast(from, Vector3.RIGHT, 2.0).position.x, 5.0)
	check_near(world.find_path(BEFORE, FEET).points[-1].y, GROUND - 0.5)


func test_a_navigation_mesh_goes_round_a_fence_that_it_would_climb_as_a_cube():
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.filter_baking_aabb = AABB(Vector3(0, GROUND - 4, 0), Vector3(9, 12, 9))
	region.navigation_mesh.agent_max_climb = 1.0
	add_child(region)
	var world := world_of([fence()])
	world.reparent(region)
	for id in [1, 2]:
		world.fill_box(LINE, id)
		region.bake_navigation_mesh(false)
		var depths := Array(region.navigation_mesh.get_vertices()).map(
			func(corner): return corner.z
		)
		var crosses := false
		for index in region.navigation_mesh.get_polygon_count():
			var own := Array(region.navigation_mesh.get_polygon(index)).map(
				func(at): return depths[at]
			)
			crosses = crosses or own.min() < 4.5 and own.max() >= 4.5
		check_equal(crosses, id == 1)


func _mesh_fence() -> VoxelBlock:
	var box := BoxMesh.new()
	box.size = Vector3(1, 1.5, 0.25)
	var tool := SurfaceTool.new()
	tool.append_from(box, 0, Transform3D(Basis.IDENTITY, Vector3.UP * 0.25))
	return block(&"mesh_fence", {shape = VoxelBlock.SHAPE_MESH, mesh = tool.commit()})


## The height above the ground that a ray, a physics ray and a small falling box all find.
func _agreed_top(world: VoxelWorld, x: float, z: float) -> float:
	var from := Vector3(x, GROUND + 4, z)
	var top := top_at(world, x, z)
	check_near((await physics_ray(from, from + Vector3.DOWN * 9)).position.y, GROUND + top)
	check_near(world.move_box(AABB(from, Vector3.ONE * 0.02), Vector3.DOWN * 9).travel.y, top - 4)
	return top
