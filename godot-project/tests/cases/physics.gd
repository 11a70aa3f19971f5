extends "../support/case.gd"

const Walker := preload("../support/walker.gd")


class Stepper:
	extends Node

	signal stepped

	func _physics_process(_delta):
		stepped.emit()


func test_the_engine_is_the_one_asked_for():
	var expected := "Godot" if OS.has_feature("godot_physics") else "Jolt"
	await physics_steps(1)
	check(get_world_3d().direct_space_state.get_class().begins_with(expected))
	var is_threaded = ProjectSettings.get_setting_with_override(
		&"physics/3d/run_on_separate_thread"
	)
	check_equal(is_threaded, OS.has_feature("physics_thread"))


func test_a_world_that_has_not_changed_leaves_the_servers_queue_alone():
	# Each time that the queue is emptied in a step, Godot's physics thread may deadlock.
	await settle(flat_world(16))
	var box := _box(Vector3(0, 200, 0))
	box.freeze = true
	var after_the_world := Stepper.new()
	add_child(after_the_world)
	await physics_steps(3)
	var late := 0
	for _step in 20:
		await physics_steps(1)
		box.collision_layer = 0
		await after_the_world.stepped
		late += 1 if await physics_ray(box.position + Vector3.UP * 2, box.position) else 0
		box.collision_layer = 1
	check(late > 0 if OS.has_feature("physics_thread") else late == 0, "%d were late" % late)


func test_a_tracked_body_lands_on_frame_0_and_after_a_teleport():
	var world := new_flat_world()
	add_child(world)
	var walker := _walker(world, Vector3(0.5, GROUND + 0.02, 0.5))
	for x in [0.5, 10_000.5, -32_000.0]:
		walker.position = Vector3(x, GROUND + 0.02, 0.5)
		walker.velocity.y = -30.0
		await physics_steps(10)
		check(walker.is_on_floor())
		check_near(walker.position.y, GROUND, 0.05)
	check_equal(world.get_stats().meshes, 0)


func test_an_observer_has_ground_in_the_first_step_after_a_teleport():
	var world := flat_world()
	world.frame_budget_ms = 0.0
	world.loading_budget_ms = 0.0
	var walker := Walker.new()
	add_child(walker)
	observer.reparent(walker, false)
	observer.position.y = 1.6
	for x in [0.0, 10_000.0]:
		await physics_steps(1)
		walker.position = Vector3(x, GROUND + 0.02, 0.0)
		walker.velocity.y = -30.0
		await physics_steps(3)
		check_near(walker.position.y, GROUND, 0.05)


func test_a_very_fast_body_meets_a_wall_that_was_never_loaded():
	var world := flat_world(16)
	world.fill_box(AABB(Vector3(500, GROUND, -8), Vector3(1, 30, 16)), 1)
	var walker := _walker(world, Vector3(0.5, GROUND + 5, 0.5))
	walker.walk.x = 6000.0
	walker.velocity.x = 6000.0
	await physics_steps(12)
	check_near(walker.position.x, 499.7, 0.5)


func test_a_body_lands_on_a_platform_that_was_filled_in_that_frame():
	var world := flat_world(64)
	await settle(world)
	world.fill_box(AABB(Vector3(-48, 70, -48), Vector3(96, 1, 96)), 1)
	var walker := _walker(world, Vector3(40.5, 71.02, 40.5))
	await physics_steps(40)
	check_near(walker.position.y, 71.0, 0.05)


func test_a_physics_ray_hits_the_world_as_soon_as_the_area_is_ready():
	var world := flat_world()
	for x in [0, 3000]:
		observer.position.x = x
		while not world.is_area_ready(AABB(Vector3(x + 20, 0, 0), Vector3(1, 96, 1))):
			await frames(1)
		var hit := await physics_ray(Vector3(x + 20.5, 90, 0.4), Vector3(x + 20.5, 1, 0.4))
		check_equal(hit.get("collider"), world)
		check_near(hit.position.y, GROUND)


func test_a_character_never_snags_on_seams_or_in_corners():
	var world := flat_world(48)
	world.fill_box(AABB(Vector3(-32, GROUND, -1), Vector3(64, 3, 1)), 1)
	world.fill_box(AABB(Vector3(20, GROUND, 0), Vector3(1, 3, 8)), 1)
	# These split the floor and the wall into many faces.
	for x in range(-20, 17, 3):
		world.set_block(Vector3i(x, GROUND - 1, 2), VoxelWorld.AIR)
		world.set_block(Vector3i(x, GROUND + 2, -1), VoxelWorld.AIR)
	await settle(world)
	var along_the_wall := _walker(world, Vector3(-20, GROUND + 0.02, 0.35))
	var along_a_seam := _walker(world, Vector3(-20, GROUND + 0.02, 16))
	await physics_steps(5)
	along_the_wall.walk = Vector3(6, 0, -2)
	along_a_seam.walk = Vector3(6, 0, 0)
	await physics_steps(1)
	for _step in 380:
		var before := [along_the_wall.position.x, along_a_seam.position.x]
		await physics_steps(1)
		check_near(along_the_wall.position.x - before[0], 0.1, 0.02)
		check_near(along_a_seam.position.x - before[1], 0.1, 0.02)
		check(along_the_wall.is_on_floor() and along_a_seam.is_on_floor())
	await physics_steps(40)
	# In any corner, one of box shapes too, move_and_slide may stop one step short.
	check_near(along_the_wall.position, Vector3(19.65, GROUND, 0.3), 0.06)
	along_the_wall.walk = Vector3(2, 0, 6)
	await physics_steps(30)
	check_near(along_the_wall.position.z, 3.3, 0.2)


func test_a_sliding_box_keeps_its_speed_across_seams():
	var world := flat_world(64)
	world.physics_material = PhysicsMaterial.new()
	world.physics_material.friction = 0.0
	await settle(world)
	# Godot Physics still catches a box whose step ends within a millimetre of a seam, as every
	# sixth step from a whole coordinate would. docs/physics.md states that limit.
	var boxes := [_box(Vector3(-20.04, GROUND + 0.5, 16)), _box(Vector3(-20.02, GROUND + 0.5, 5))]
	boxes.append(_box(Vector3(-14, GROUND + 0.5, -46)))
	await physics_steps(20)
	for box in boxes:
		box.linear_velocity = (
			Vector3(5, 0, 0) if box != boxes[2] else Vector3(1, 0, 1).normalized() * 5
		)
	await physics_steps(480)
	for box in boxes:
		check(box.linear_velocity.length() >= 4.5, "it slowed to %s" % box.linear_velocity)


func test_a_sleeping_body_falls_when_the_ground_is_dug_away():
	var world := flat_world()
	await settle(world)
	var box := _box(Vector3(16, GROUND + 0.5, 16))
	while not box.sleeping:
		await physics_steps(1)
	world.fill_box(AABB(Vector3(14, GROUND - 3, 14), Vector3(4, 3, 4)), VoxelWorld.AIR)
	await physics_steps(120)
	check_near(box.position.y, GROUND - 2.5, 0.1)


func test_edits_nearby_never_take_the_floor_from_under_a_character():
	var world := flat_world()
	var walker := _walker(world, Vector3(4.5, GROUND + 0.02, 4.5))
	await physics_steps(10)
	for step in 60:
		world.set_block(Vector3i(8, GROUND - 1, 8), step % 2)
		await physics_steps(1)
		check(walker.is_on_floor())


func test_layers_apply_to_colliders_that_exist():
	var world := flat_world()
	await settle(world)
	world.collision_layer = 4
	await physics_steps(1)
	check((await physics_ray(Vector3(0.5, 50, 0.4), Vector3(0.5, 1, 0.4), 1)).is_empty())
	check(not (await physics_ray(Vector3(0.5, 50, 0.4), Vector3(0.5, 1, 0.4), 4)).is_empty())


func test_ground_goes_with_a_body_that_is_untracked_or_freed():
	var world := new_flat_world()
	add_child(world)
	var walkers := [_walker(world, Vector3(8, GROUND, 8)), _walker(world, Vector3(808, GROUND, 8))]
	await physics_steps(2)
	check_equal(world.get_stats().colliders, 2)
	world.untrack_body(walkers[0])
	walkers[1].free()
	await frames(70)
	check_equal(world.get_stats().colliders, 0)


func _walker(world: VoxelWorld, at: Vector3) -> Walker:
	var walker := Walker.new()
	walker.position = at
	add_child(walker)
	world.track_body(walker)
	return walker


func _box(at: Vector3) -> RigidBody3D:
	var box := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	box.add_child(shape)
	box.physics_material_override = PhysicsMaterial.new()
	box.physics_material_override.friction = 0.0
	box.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	box.position = at
	add_child(box)
	return box
