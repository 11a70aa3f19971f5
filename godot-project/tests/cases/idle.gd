extends "../support/case.gd"
## Worlds that have long been idle beside others answer as promptly as any.

const TOP := Vector3(0.5, GROUND, 0.5)


func test_an_edit_is_solid_and_reported_in_its_own_frame():
	var world: VoxelWorld = (await _idle_worlds())[-1]
	var changes := record(world.block_changed)
	world.set_block(Vector3i(0, GROUND, 0), 1)
	await frames(1)
	check_equal(changes.size(), 1)
	check_near(await _top_at(TOP), GROUND + 1)


func test_ground_is_there_for_the_step_after_a_teleport():
	await _idle_worlds()
	await physics_steps(1)
	observer.position.x = 5000
	await frames(1)
	check_near(await _top_at(TOP + Vector3(5000, 0, 0)), GROUND)


func test_colliders_follow_a_moved_node_in_the_next_step():
	var world: VoxelWorld = (await _idle_worlds())[-1]
	await physics_steps(1)
	world.position.y = 3
	await frames(1)
	check_near(await _top_at(TOP), GROUND + 3)


func test_a_changed_source_is_noticed():
	var world: VoxelWorld = (await _idle_worlds())[-1]
	var source := world.source
	await frames(90)
	source.height_range = GROUND + 5
	await frames(3)
	check_near(await _top_at(TOP), GROUND + 5)


func test_any_of_them_may_leave_and_the_rest_go_on():
	for leaving in 2:
		var worlds := await _idle_worlds()
		remove_child(worlds[leaving])
		observer.position.x += 5000
		await frames(3)
		check_near(await _top_at(observer.position + TOP * Vector3(1, 0, 1)), GROUND)
		worlds.map(func(world): world.free())


## Three worlds, of which rays find only the last, and that one takes no turns.
func _idle_worlds() -> Array:
	var worlds := []
	for index in 3:
		worlds.append(flat_world(16))
		worlds[-1].collision_layer = 1 if index == 2 else 2
		await settle(worlds[-1])
		await frames(40)
	check(not worlds[-1].get_child(0, true).is_processing(), "the last world sleeps")
	return worlds


func _top_at(place: Vector3) -> float:
	var hit := await physics_ray(place + Vector3.UP * 10, place + Vector3.DOWN * 10, 1)
	return hit.position.y if hit else NAN
