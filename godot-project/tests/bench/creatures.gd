extends "harness.gd"
## The game with 200 creatures awake around the player, and paths across landscape 1.

const CREATURES := 200
const NEAR := 20.0
const PATHS := 200
const FRAMES := 900

var _script_usec := 0
var _began := 0


## Times all that is processed between it and its twin: the game's nodes, with its two schedulers.
class Stopwatch:
	extends Node

	var on_frame: Callable

	func _process(_delta):
		on_frame.call()


func _creatures() -> Dictionary:
	seed(1)
	var game: Game = load("res://godot-project/game/game.tscn").instantiate()
	game.open(WorldRequest.new(folder, "bench"), Settings.new(folder.path_join("settings.cfg")))
	var well: Vector3 = game.world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	game.player.position = well
	root.add_child(game)
	while paused:
		await frames(1)
	var is_awake := func(entity): return entity.position.distance_to(game.player.position) < 60
	while game.population.entities.filter(is_awake).size() < CREATURES:
		var feet := _ground_near(game.world, well, randf_range(5, 55))
		var saved := {kind = game.catalog.species[randi() % 4].id, position = feet}
		game.population.spawn(saved, game.population.column_at(feet))
	await frames(60)
	# The world itself comes at 1000, and its replicator just before.
	_add_stopwatch(-1000, func(): _began = Time.get_ticks_usec())
	_add_stopwatch(998, func(): _script_usec = Time.get_ticks_usec() - _began)
	var result := await _walk_among_them(game)
	game.free()
	var world := VoxelWorld.new()
	world.add_child(VoxelObserver.new())
	world.get_child(0).position = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	root.add_child(world)
	await settle(world)
	result.merge(_time_paths(world, world.get_child(0).position))
	await frames(10)
	return result


func _add_stopwatch(priority: int, on_frame: Callable):
	var stopwatch := Stopwatch.new()
	stopwatch.process_priority = priority
	stopwatch.on_frame = on_frame
	root.add_child(stopwatch)


## So that some flee. A creature has had a turn when its age has grown.
func _walk_among_them(game: Game) -> Dictionary:
	var costs := []
	var turns := {}
	var longest := [0.0, 0.0]
	var most_near := 0
	Input.action_press(&"move_forward")
	Input.action_press(&"jump")
	for _frame in FRAMES:
		game.player.rotation.y += 0.005
		await frames(1)
		costs.append(_script_usec / 1000.0)
		var near := 0
		for entity in game.population.entities:
			var last: Array = turns.get_or_add(entity.id, [entity.age, _began])
			var is_near: bool = entity.position.distance_to(game.player.position) < NEAR
			near += int(is_near)
			if entity.age != last[0] or not entity.visible:
				turns[entity.id] = [entity.age, _began]
			longest[int(is_near)] = maxf(longest[int(is_near)], (_began - last[1]) / 1000.0)
		most_near = maxi(most_near, near)
	costs.sort()
	return {
		most_near = most_near,
		near_wait_ms = longest[1],
		far_wait_ms = longest[0],
		scripts_ms = costs.reduce(func(sum, cost): return sum + cost) / FRAMES,
		scripts_p99_ms = costs[FRAMES * 99 / 100],
		scripts_max_ms = costs[-1],
	}


func _time_paths(world: VoxelWorld, around: Vector3) -> Dictionary:
	seed(1)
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
		return _ground_near(world, point, distance + 0.01)
	return Vector3(cell) + Vector3(0.5, 0, 0.5)
