extends "harness.gd"
## The game with 200 creatures awake around the player, and paths across its landscape.

const CREATURES := 200
const PATHS := 200


func _creatures() -> Dictionary:
	seed(1)
	var game: Game = load("res://godot-project/game/game.tscn").instantiate()
	game.open(WorldRequest.new(folder, "bench"), Settings.new(folder.path_join("settings.cfg")))
	var well: Vector3 = game.world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	game.player.position = well
	root.add_child(game)
	while paused:
		await frames(1)
	while game.population.entities.filter(_is_awake.bind(game)).size() < CREATURES:
		var feet := _ground_near(game.world, well, randf_range(5, 55))
		var saved := {kind = game.catalog.species[randi() % 4].id, position = feet}
		game.population.spawn(saved, game.population.column_at(feet))
	await frames(60)

	# The player walks among them, so that some flee.
	var spent := []
	var waits := []
	game.population.scheduler.add_agent(func(seconds): waits.append(seconds * 1000))
	Input.action_press(&"move_forward")
	Input.action_press(&"jump")
	for _frame in 900:
		game.player.rotation.y += 0.005
		await frames(1)
		spent.append(game.population.scheduler.get_spent_ms())
	waits.sort()
	var result := {
		turn_gap_ms = waits[waits.size() >> 1],
		longest_turn_gap_ms = waits[-1],
		update_max_ms = spent.max()
	}
	result.merge(_time_paths(game.world, well))
	game.free()
	await frames(10)
	return result


func _time_paths(world: VoxelWorld, around: Vector3) -> Dictionary:
	var costs := []
	var complete := 0
	for _path in PATHS:
		var from := _ground_near(world, around, randf_range(0, 80))
		var to := _ground_near(world, from, 64)
		var start := Time.get_ticks_usec()
		complete += int(world.find_path(from, to).is_complete)
		costs.append((Time.get_ticks_usec() - start) / 1000.0)
	costs.sort()
	return {
		path_64_ms = costs[PATHS >> 1],
		path_64_p90_ms = costs[PATHS * 9 / 10],
		path_64_max_ms = costs[-1],
		paths_incomplete = PATHS - complete
	}


## On the soil, and not on a roof or a tree.
func _ground_near(world: VoxelWorld, point: Vector3, distance: float) -> Vector3:
	var cell := Vector3i(point + Vector3.RIGHT.rotated(Vector3.UP, randf() * TAU) * distance)
	cell.y = world.get_surface_height(cell.x, cell.z)
	var below := world.get_block_name(world.get_block(cell + Vector3i.DOWN))
	if (
		below not in [&"grass", &"sand", &"path"]
		or world.get_block(cell) == world.get_block_id(&"water")
	):
		return _ground_near(world, point, distance)
	return Vector3(cell) + Vector3(0.5, 0, 0.5)


func _is_awake(entity: Entity, game: Game) -> bool:
	return entity.position.distance_to(game.player.position) < 60
