extends "../support/player_case.gd"
## The addon's ready-made player, through the keyboard and the mouse.


func test_it_finds_its_world_and_a_spawn_and_takes_the_view():
	player = PLAYER.instantiate()
	add_child(player)
	world = VoxelWorld.new()
	world.view_distance = 16
	add_child(world)
	var other := Camera3D.new()
	other.current = true
	add_child(other)
	await _until(player.is_on_floor, "it lands")
	check_equal(player.world, world)
	check_near(player.global_position, world.find_spawn())
	check(player.is_ancestor_of(get_viewport().get_camera_3d()), "its camera is current")


func test_it_starts_where_it_is_put_unless_that_is_in_a_block():
	await _start(Vector3(9.5, GROUND + 3, 9.5))
	check_near(player.position, Vector3(9.5, GROUND, 9.5))
	player.free()
	await _add_player(Vector3(9.5, GROUND - 9, 9.5))
	check_near(player.position, world.find_spawn())


func test_without_a_world_it_says_so_and_it_outlives_one():
	player = PLAYER.instantiate()
	player.position = START
	add_child(player)
	await physics_steps(3)
	check_message("Add a VoxelWorld")
	world = flat_world(16)
	player.world = world
	await _until(player.is_on_floor, "it takes a world that comes later")
	world.free()
	await _click(MOUSE_BUTTON_LEFT)
	await _hold([KEY_W], 5)
	check_near(player.position, START)


func test_it_walks_where_it_looks_and_runs():
	await _start()
	var walked := await _hold([KEY_W], 60)
	check_near(walked, Vector3.FORWARD * player.walk_speed, 0.2)
	await _look(90, 0)
	check_near(await _hold([KEY_UP], 60), Vector3.RIGHT * player.walk_speed, 0.2)
	check_near((await _hold([KEY_S, KEY_D], 60)).length(), walked.length(), 0.1)
	check((await _hold([KEY_A, KEY_SHIFT], 60)).z < walked.z * 1.4, "Shift runs")
	await _look(0, 400)
	check_near(camera.rotation_degrees.x, -89.0)
	check_near(camera.global_position, player.position + Vector3.UP * 1.62)


func test_it_climbs_slabs_and_stairs_and_jumps_one_block_but_not_two():
	await _start()
	_fill(Vector3(0, GROUND, -2), Vector3.ONE, &"stone_slab")
	_fill(Vector3(0, GROUND, -12), Vector3(1, 1, 10), &"stone")
	world.set_block(Vector3i(0, GROUND + 1, -4), world.get_block_id(&"stone_stairs"), 2)
	_fill(Vector3(0, GROUND + 1, -12), Vector3(1, 1, 8), &"stone")
	_fill(Vector3(0, GROUND + 2, -12), Vector3(1, 1, 6), &"stone")
	_fill(Vector3(0, GROUND + 3, -12), Vector3(1, 2, 4), &"stone")
	await _hold([KEY_W], 150)
	check_near(player.position, Vector3(0.5, GROUND + 2, -5.7), 0.02)
	await _hold([KEY_W, KEY_SPACE], 120)
	check_near(player.position, Vector3(0.5, GROUND + 3, -7.7), 0.02)


func test_it_slides_along_a_wall_and_fits_a_doorway():
	await _start()
	_fill(Vector3(1, GROUND, -40), Vector3(1, 3, 44), &"stone")
	check((await _hold([KEY_W, KEY_D], 360)).z < -12.0, "no seam between chunks stops it")
	player.position = START
	_fill(Vector3(-1, GROUND, -3), Vector3(1, 3, 1), &"stone")
	_fill(Vector3(0, GROUND + 2, -3), Vector3.ONE, &"stone")
	check((await _hold([KEY_W], 90)).z < -6.0, "it passes through")


func test_it_floats_dives_and_climbs_the_bank():
	await _start()
	_fill(Vector3(-3, GROUND - 6, -3), Vector3(7, 6, 7), &"water")
	await physics_steps(240)
	check(player.position.y < GROUND - 1 and camera.position.y > GROUND, "its eyes are above")
	check(not player.get_node("Hud/Water").visible, "the view is clear")
	_set_key(KEY_C, true)
	await _until(player.is_on_floor, "it reaches the bed")
	check(player.get_node("Hud/Water").visible, "the view is tinted")
	_set_key(KEY_C, false)
	await _until(func(): return camera.position.y > GROUND, "it comes up by itself")
	await _hold([KEY_W], 150)
	check(player.position.z < -3.0 and player.is_on_floor(), "it is out: %s" % player.position)


func test_it_flies_hovers_and_falls_again():
	await _start()
	await _tap(KEY_F)
	check((await _hold([KEY_SPACE], 40)).y > 4.0, "it rises")
	check_near(await _hold([], 30), Vector3.ZERO, 0.05)
	check((await _hold([KEY_W], 30)).z < -5.0, "it is faster than on foot")
	await _tap(KEY_F)
	await _until(player.is_on_floor, "it falls")


func test_it_comes_back_from_under_the_world():
	await _start()
	_fill(Vector3(-1, 0, -1), Vector3(3, GROUND, 3), &"air")
	await _until(func(): return player.position.y < 0.0, "it falls out")
	await _until(player.is_on_floor, "it is back")
	check_near(player.position.y, GROUND)


func test_it_outlines_digs_and_builds():
	await _start()
	var outline: Node3D = player.get_node("Hands")
	check(not outline.visible, "nothing is in reach")
	await _aim_at(Vector3(0.5, GROUND, -1.5))
	check(outline.visible, "the ground is in reach")
	check_near(outline.global_position, Vector3(0.5, GROUND - 0.5, -1.5))
	await _click(MOUSE_BUTTON_RIGHT)
	check_equal(_block(AHEAD), &"planks")
	await _click(MOUSE_BUTTON_LEFT)
	check_equal(_block(AHEAD), &"air")
	check_equal(_block(AHEAD + Vector3i.DOWN), &"stone")
	await _look(0, 90)
	_set_button(MOUSE_BUTTON_LEFT, true)
	await _until(func(): return player.position.y < GROUND - 3, "a held button digs on")
	_set_button(MOUSE_BUTTON_LEFT, false)


func test_it_builds_nothing_solid_into_itself():
	await _start(Vector3(0.9, GROUND, 0.5))
	for x in [0.5, 1.5]:
		await _aim_at(Vector3(x, GROUND, 0.5))
		await _click(MOUSE_BUTTON_RIGHT)
	check_equal(world.get_stats().edited_cells, 0)
	await _tap(KEY_9)
	await _click(MOUSE_BUTTON_RIGHT)
	check_equal(_block(Vector3i(1, GROUND, 0)), &"torch")


func test_it_builds_over_plants_and_turns_stairs_away_from_itself():
	await _start()
	_fill(AHEAD, Vector3.ONE, &"tall_grass")
	await _tap(KEY_6)
	await _aim_at(Vector3(0.5, GROUND + 0.7, -1.5))
	await _click(MOUSE_BUTTON_RIGHT)
	check_equal([_block(AHEAD), world.get_block_state(AHEAD)], [&"plank_stairs", 2])
	_fill(Vector3(3, GROUND, 0), Vector3.ONE, &"stone")
	await _aim_at(Vector3(3, GROUND + 0.8, 0.5))
	await _click(MOUSE_BUTTON_RIGHT)
	check_equal(world.get_block_state(Vector3i(2, GROUND, 0)), 1 + 4)


func test_blocks_are_chosen_by_key_wheel_aim_and_list():
	await _start()
	await _aim_at(Vector3(0.5, GROUND, -1.5))
	await _tap(KEY_3)
	check_equal(await _try_block(), &"bricks")
	await _click(MOUSE_BUTTON_WHEEL_UP)
	check_equal(await _try_block(), &"cobblestone")
	await _click(MOUSE_BUTTON_MIDDLE)
	check_equal(await _try_block(), &"stone")

	await _tap(KEY_E)
	var list: ItemList = player.get_node("Hud/Hotbar/List")
	list.force_update_list_size()
	check(list.visible and list.get_item_icon(1).get_width() == 48, "the list has icons")
	await _click(MOUSE_BUTTON_LEFT, list.global_position + list.get_item_rect(1).get_center())
	check(not list.visible, "a choice closes the list")
	check_equal(_block(AHEAD + Vector3i.DOWN), &"stone")
	check_equal(await _try_block(), &"dirt")


func test_the_bar_follows_the_block_set():
	await _start()
	await _aim_at(Vector3(0.5, GROUND, -1.5))
	await _tap(KEY_9)
	world.blocks = block_set([&"ruby", &"stone"])
	await frames(2)
	await _tap(KEY_9)
	check_equal(await _try_block(), &"ruby")
	world.blocks.blocks = block_set([&"jade", &"stone"]).blocks
	await frames(2)
	await _tap(KEY_2)
	check_equal(await _try_block(), &"jade")
	check_message('lacks "ruby"')


func test_escape_lets_go_and_the_click_that_returns_does_not_dig():
	await _start()
	await _look(0, 60)
	await _tap(KEY_ESCAPE)
	await _look(45, 0)
	check_near(await _hold([KEY_W], 10), Vector3.ZERO)
	await _click(MOUSE_BUTTON_LEFT)
	check_equal(world.get_stats().edited_cells, 0)
	check_near(camera.rotation.y, 0.0)
	await _click(MOUSE_BUTTON_LEFT)
	check_equal(world.get_stats().edited_cells, 1)


func test_it_plays_as_the_child_of_a_moved_world_with_large_blocks():
	world = new_flat_world(16)
	world.cell_size = 2.0
	world.position = Vector3(100, 5, 0)
	player = PLAYER.instantiate()
	world.add_child(player)
	add_child(world)
	await _until(player.is_on_floor, "it lands")
	var cell := world.local_to_map(player.position + Vector3.UP)
	_fill(Vector3(cell) + Vector3(0, 0, -9), Vector3(1, 1, 8), &"stone")
	check_near((await _hold([KEY_W, KEY_SPACE], 120)).y, 2.0)
	await _look(0, 89)
	await _click(MOUSE_BUTTON_LEFT)
	check_equal(_block(world.local_to_map(player.position + Vector3.DOWN)), &"air")
