extends SceneTree
## Saves in rounds, without end, while a flood and a landslide run. A slot that is opened must
## go on to just what a world with no slot has after as many rounds.

const TICKS := 7
## The flood and the slide begin anew after so many rounds, before they have settled.
const ROUNDS := 6
const AREA := AABB(Vector3(-24, 32, -24), Vector3(48, 32, 48))


func _initialize():
	root.add_child(VoxelObserver.new())
	var world := _new_world()
	world.save_folder = OS.get_cmdline_user_args()[0]
	world.save_recovered.connect(func(_message): quit(1))
	Engine.time_scale = 0.0
	await process_frame
	await process_frame
	var twin := _new_world()
	if world.open_slot("flooded") != OK:
		quit(1)
		return
	var number: int = world.get_save_value("round", 0)
	for round_number in number + 1:
		_play(twin, round_number)
	_play(world, number)
	if world.get_simulation_tick() != twin.get_simulation_tick() or _state(world) != _state(twin):
		quit(1)
		return
	twin.free()
	print("opened ", number)
	while true:
		number += 1
		world.set_save_value("round", number)
		print("saving ", number)
		world.save()
		# This must go into the next save, and not the one that is running.
		_play(world, number)
		await world.saved
		print("saved ", number)


func _new_world() -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	world.source.height_range = 32
	world.view_distance = 0
	world.collision_distance = 0
	world.simulation_distance = 32
	root.add_child(world)
	return world


func _play(world: VoxelWorld, number: int):
	if number % ROUNDS == 0:
		world.revert(AREA)
		world.fill_box(AABB(Vector3(-3, 56, -3), Vector3(6, 5, 6)), world.get_block_id(&"sand"))
		for x in [-9, 0, 9]:
			world.set_block(Vector3i(x, 34, number % 5), world.get_block_id(&"water"))
	world.step_simulation(TICKS)
	assert(world.count_blocks(AREA).sand == 180 and world.get_stats().cells_awake > 0)


func _state(world: VoxelWorld) -> Array:
	return world.get_edited_chunks().map(world.get_chunk_edits) + [world.get_stats().cells_awake]
