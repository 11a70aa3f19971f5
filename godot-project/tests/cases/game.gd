extends "../support/case.gd"

const GAME := preload("res://godot-project/game/game.tscn")


func test_the_player_walks_jumps_builds_and_finds_it_all_again():
	var game := await _start()
	var player := game.player
	var start := player.position
	await _press(&"move_forward", 30)
	check_near(player.position, start + Vector3.FORWARD * 2.3, 0.2)
	await _press(&"jump", 18)
	check(player.position.y > start.y + 1.1)
	await physics_steps(40)

	player.look(0.0, -0.7)
	await frames(2)
	var target := player.builder.aim().cell
	check_equal(player.builder.outline.global_position, game.world.map_to_local(target))
	await _press(&"dig", 1)
	check_equal(game.world.get_block(target), VoxelWorld.AIR)
	await _press(&"previous_block", 1)
	var placed := player.builder.aim().adjacent_cell
	await _press(&"place", 1)
	check_equal(game.world.get_block_name(game.world.get_block(placed)), player.builder.palette[-1])

	var left_at := player.position
	var edits: int = game.world.get_stats().edited_cells
	game.free()
	game = await _start()
	check_near(game.player.position, left_at)
	check_equal(game.world.get_stats().edited_cells, edits)


func test_no_block_is_placed_inside_the_player():
	var game := await _start()
	game.player.look(0.0, -PI / 2.0)
	await _press(&"place", 1)
	check(game.player.builder.aim() != null and game.world.get_stats().edited_cells == 0)


func test_a_player_who_digs_out_of_the_world_returns_to_ground():
	var game := await _start()
	game.world.fill_box(AABB(Vector3(-2, -64, -2), Vector3(5, 100, 5)), VoxelWorld.AIR)
	await physics_steps(300)
	check(game.player.is_on_floor() and game.player.position.y > -10)


func test_the_player_sinks_slowly_in_water_and_swims_up_and_out():
	var game := await _start()
	var player := game.player
	var pool := AABB(Vector3(-3, -9, -3), Vector3(7, 6, 7))
	game.world.fill_box(pool, game.world.get_block_id(&"water"))
	await physics_steps(120)
	check(player.position.y < -4.5 and player.velocity.y > -1.1, str(player.velocity))
	Input.action_press(&"move_forward")
	await _press(&"jump", 150)
	Input.action_release(&"move_forward")
	await physics_steps(60)
	check(player.is_on_floor() and player.position.y > -3.1, str(player.position))


func _start() -> Game:
	var game: Game = GAME.instantiate()
	game.world.save_folder = output
	game.world.view_distance = 32
	add_child(game)
	await physics_steps(20)
	return game


func _press(action: StringName, steps: int):
	for is_pressed in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await physics_steps(steps if is_pressed else 1)
