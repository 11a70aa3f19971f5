extends "../support/picture_case.gd"
## The airship example. The manual's pictures are `airship.png` and `collapse.png`.


func test_the_ship_carries_the_player_while_the_tower_falls():
	var scene = load("res://godot-project/examples/airship/airship.tscn").instantiate()
	add_child(scene)
	var world: VoxelWorld = scene.get_node("World")
	var ship: Node3D = scene.get_node("Ship")
	var tower: Node3D = scene.get_node("Tower")
	await settle(world)
	await physics_steps(60)
	check(count_colors(await take_picture(world, "on_deck")) > 100)
	scene.get_node("Help").hide()
	scene.get_node("Player/Hud").hide()
	camera.make_current()
	camera.fov = 55.0
	camera.look_at_from_position(
		ship.to_global(Vector3(22, 7, -26)), ship.to_global(Vector3(-9, 3, 0))
	)
	check(count_colors(await take_picture(world, "airship")) > 100)

	var upper := AABB(tower.position + Vector3(-8, 12, -8), Vector3(17, 20, 17))
	check(world.count_blocks(upper).stone_bricks > 200)
	tower.blast()
	camera.look_at_from_position(
		tower.position + Vector3(-25, 15, 30), tower.position + Vector3(0, 12, 5)
	)
	for moment in [[95, "collapse"], [900, "rubble"]]:
		await physics_steps(moment[0])
		check(count_colors(await take_picture(world, moment[1])) > 100)
	check(&"stone_bricks" not in world.count_blocks(upper))
	check(tower.get_children().all(func(piece): return absf(piece.position.y) < 16.0))
	check_near(ship.to_local(scene.get_node("Player").position), Vector3(0.5, 1, -2.5), 0.2)
