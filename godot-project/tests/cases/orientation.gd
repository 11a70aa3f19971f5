extends "../support/farm_case.gd"
## Which way blocks stand when they are placed, turned and pasted.

const ANCHOR := Vector3i(4, GROUND + 4, 4)
const NORMALS: Array[Vector3] = [
	Vector3.UP, Vector3.DOWN, Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK
]
## It has no symmetry, so it shows every turn.
const CORNER := AABB(Vector3.ZERO, Vector3(0.25, 0.5, 0.75))
const KINDS: Array[StringName] = [&"upright", &"axis", &"face", &"wall", &"any"]


func test_each_kind_is_placed_on_each_face_as_it_says():
	var world := _world()
	var moved := Transform3D(Basis.from_euler(Vector3(0.4, 2.0, -1.0)) * 3.0, Vector3(70, -9, 5))
	for space in [Transform3D.IDENTITY, moved]:
		world.transform = space
		world.cell_size = 1.0 if space == Transform3D.IDENTITY else 0.5
		for normal in NORMALS:
			var look := Vector3.LEFT + normal * -2.0 if normal.y else Vector3.DOWN * 0.3 - normal
			var to_player := Vector3.RIGHT if normal.y else normal
			for kind in KINDS:
				var hit := _hit(world, normal)
				check_equal(
					world.place_block(hit, world.get_block_id(kind), space.basis * look), OK
				)
				var basis := world.get_block_basis(ANCHOR + Vector3i(normal))
				match kind:
					&"upright", &"wall":
						check_equal([basis.y, -basis.z], [Vector3.UP, to_player])
					&"axis":
						check_equal(basis.y.abs(), normal.abs())
					_:
						check_equal(basis.y, normal)
						check_equal(-basis.z, to_player if normal.y else Vector3.UP)
				world.set_block(hit.adjacent_cell, VoxelWorld.AIR)


func test_a_ladder_keeps_its_back_to_the_wall_however_the_player_looks():
	var world := _world()
	for kind in [&"wall", &"upright"]:
		var hit := _hit(world, Vector3.RIGHT)
		world.place_block(hit, world.get_block_id(kind), Vector3(-0.1, 0, 1))
		var front := -world.get_block_basis(hit.adjacent_cell).z
		check_equal(front, Vector3.RIGHT if kind == &"wall" else Vector3.FORWARD)
		world.set_block(hit.adjacent_cell, VoxelWorld.AIR)


func test_slabs_hang_from_ceilings_and_from_the_upper_half_of_a_wall():
	var world := world_of([block(&"slab", {shape = VoxelBlock.SHAPE_SLAB})])
	put(world, ANCHOR, &"stone")
	var cases := [[Vector3.UP, 0, 0], [Vector3.DOWN, 0, 4], [Vector3.LEFT, 0.2, 4]]
	for case in cases + [[Vector3.LEFT, -0.2, 0]]:
		var hit := _hit(world, case[0], case[1])
		world.place_block(hit, 2, -case[0])
		check_equal(world.get_block_state(hit.adjacent_cell) & 4, case[2])
		world.set_block(hit.adjacent_cell, VoxelWorld.AIR)


func test_a_block_takes_all_24_bases_and_its_boxes_follow():
	var world := _world()
	put(world, CELL, &"any", {hinge = &"right"}, 8)
	world.set_block_data(CELL, "kept")
	for basis in _bases():
		check_equal(
			world.set_block_basis(CELL, basis.rotated(Vector3.ONE.normalized(), 0.2) * 2), OK
		)
		check_equal(world.get_block_basis(CELL), basis)
		var middle := Vector3.ONE / 2
		var expected := Transform3D(basis, middle - basis * middle) * CORNER
		var hit := world.raycast(
			Vector3(CELL) + expected.get_center() + Vector3.UP, Vector3.DOWN, 2
		)
		check_equal(hit.boxes, [expected])
	check_equal([world.get_block_state(CELL) & 12, world.get_block_data(CELL)], [8, "kept"])
	check_equal(world.get_block_property(CELL, &"hinge"), &"right")


func test_a_block_that_cannot_tilt_only_turns():
	var world := _world()
	put(world, CELL, &"upright")
	world.set_block_basis(CELL, Basis(Vector3.UP, PI / 2) * Basis(Vector3.FORWARD, PI / 2))
	check_equal(world.get_block_basis(CELL).y, Vector3.UP)
	check_equal(world.get_block_state(CELL), 1)
	check_equal(world.get_block_basis(Vector3i.MIN), Basis.IDENTITY)


func test_air_and_what_is_outside_the_bounds_cannot_be_turned():
	var world := _world()
	world.set_block_basis(CELL, Basis(Vector3.UP, PI / 2))
	check_equal(world.get_block_state(CELL), 0)
	check(world.set_block_basis(Vector3i.MIN, Basis.IDENTITY) != OK)
	check_message("bounds")


func test_a_variant_for_a_pose_is_modelled_in_that_pose():
	var torch := boxes(&"torch", [POST], {orientation = VoxelBlock.ORIENTATION_FACE})
	var bracket := AABB(Vector3(0.25, 0.25, 0.75), Vector3(0.5, 0.5, 0.25))
	torch.add_variant({pose = &"sideways"}, {boxes = [bracket]})
	var world := world_of([torch])
	put(world, ANCHOR, &"stone")
	for normal in NORMALS.slice(2):
		world.place_block(_hit(world, normal), 2, -normal)
		check_near(_hit(world, normal).position, Vector3(ANCHOR) + Vector3.ONE / 2 + normal * 0.75)


func test_a_turned_paste_turns_each_block_and_four_turns_change_nothing():
	var world := _row_of_bases()
	var row := world.copy(AABB(Vector3(0, GROUND, 0), Vector3(24, 1, 1)))
	var origin := Vector3i(0, GROUND + 2, 0)
	var turn := Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT)
	world.paste(row, origin, 1)
	for index in 24:
		check_equal(
			world.get_block_basis(origin + Vector3i(0, 0, 23 - index)), turn * _bases()[index]
		)
	for _turn in 4:
		origin.y += 1
		world.paste(row, origin, 1)
		row = world.copy(AABB(origin, Vector3(row.size.z, 1, row.size.x)))
	for index in 24:
		check_equal(world.get_block_basis(origin + Vector3i(index, 0, 0)), _bases()[index])


func test_a_mirrored_paste_mirrors_each_block_and_swaps_left_and_right():
	var world := _row_of_bases()
	world.set_block_data(Vector3i(0, GROUND, 0), "first")
	var row := world.copy(AABB(Vector3(0, GROUND, 0), Vector3(24, 1, 1)))
	var mirror := Basis.from_scale(Vector3(-1, 1, 1))
	var turn := Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT)
	world.paste(row, Vector3i(0, GROUND + 2, 0), 0, true, true)
	world.paste(row, Vector3i(0, GROUND + 4, 0), 1, true, true)
	for index in 24:
		var cell := Vector3i(23 - index, GROUND + 2, 0)
		var expected: Basis = mirror * _bases()[index] * mirror
		check_equal(world.get_block_basis(cell), expected)
		check_equal(world.get_block_property(cell, &"hinge"), &"right")
		check_equal(world.get_block_basis(Vector3i(0, GROUND + 4, index)), turn * expected)
	check_equal(world.get_block_data(Vector3i(23, GROUND + 2, 0)), "first")


func test_placing_refuses_what_it_cannot_use():
	var world := _world()
	var hit := _hit(world, Vector3.UP)
	var inside := world.raycast(FEET + Vector3.DOWN, Vector3.DOWN, 1.0)
	var edited: int = world.get_stats().edited_cells
	var cases := {
		"null": [null, 2, Vector3.DOWN],
		"inside": [inside, 2, Vector3.DOWN],
		"99": [hit, 99, Vector3.DOWN],
		"look_direction": [hit, 2, Vector3(NAN, 0, 0)],
	}
	for text in cases:
		check_equal(world.callv(&"place_block", cases[text]), ERR_INVALID_PARAMETER)
		check_message(text)
	check_equal(world.set_block_basis(ANCHOR, Basis.from_scale(Vector3.INF)), ERR_INVALID_PARAMETER)
	check_message("finite")
	check_equal(world.get_stats().edited_cells, edited)
	check_equal(world.place_block(hit, 2, Vector3.ZERO), OK)


func test_a_pose_that_is_asked_for_wins_over_the_face():
	var world := _world()
	var hit := _hit(world, Vector3.UP)
	world.place_block(hit, world.get_block_id(&"axis"), Vector3.FORWARD, {pose = &"sideways"})
	check_equal(world.get_block_property(hit.adjacent_cell, &"pose"), &"sideways")


func _world() -> VoxelWorld:
	var kinds := []
	for kind in KINDS.size():
		var fields := {orientation = kind, properties = {hinge = [&"left", &"right"]}}
		kinds.append(boxes(KINDS[kind], [CORNER], fields))
	var world := world_of(kinds)
	put(world, ANCHOR, &"stone")
	return world


func _row_of_bases() -> VoxelWorld:
	var world := _world()
	for index in 24:
		put(world, Vector3i(index, GROUND, 0), &"any")
		world.set_block_basis(Vector3i(index, GROUND, 0), _bases()[index])
	return world


## A ray at a face of the anchor, `rise` above its middle.
func _hit(world: VoxelWorld, normal: Vector3, rise := 0.0) -> VoxelHit:
	var from := world.map_to_local(ANCHOR) + (normal * 2.0 + Vector3.UP * rise) * world.cell_size
	return world.raycast(world.to_global(from), world.global_basis * -normal, 20.0)


func _bases() -> Array[Basis]:
	var result: Array[Basis] = []
	for y in NORMALS:
		for z in NORMALS.filter(func(z): return z.dot(y) == 0):
			result.append(Basis(y.cross(z), y, z))
	return result
