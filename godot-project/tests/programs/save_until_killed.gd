extends SceneTree
## Edits and saves in rounds, without end. A round writes its number into blocks, block data and
## chunk data in several regions, and into a save value, so no mixed save can pass as whole.

const REGIONS := 5

var _world := VoxelWorld.new()


func _initialize():
	_world.source = VoxelHeightmap.new()
	_world.save_folder = OS.get_cmdline_user_args()[0]
	_world.save_recovered.connect(func(_message): quit(1))
	root.add_child(_world)
	await process_frame
	if _world.open_slot("killed") != OK or not _is_whole(_world.get_save_value("round", 0)):
		quit(1)
		return
	var number: int = _world.get_save_value("round", 0)
	print("opened ", number)
	_edit(number + 1)
	while true:
		number += 1
		print("saving ", number)
		if number % 4 == 0:
			_world.save_now()
			_edit(number + 1)
		else:
			_world.save()
			# These must go into the next save, and not the one that is running.
			_edit(number + 1)
			await _world.saved
		print("saved ", number)


func _edit(number: int):
	_world.set_save_value("round", number)
	for region in REGIONS:
		var cell := Vector3i(region * 256, 50, 0)
		_world.fill_box(AABB(cell, Vector3(40, 3, 40)), 1 + number % 7)
		_world.set_block(_trail(number, region), 1)
		_world.set_block_data(cell, number)
		_world.set_chunk_data(_world.cell_to_chunk(cell), number)


func _trail(number: int, region: int) -> Vector3i:
	return Vector3i(region * 256 + number % 256, 100, number / 256)


func _is_whole(number: int) -> bool:
	if number == 0:
		return _world.get_stats().edited_cells == 0
	var is_whole: bool = _world.get_stats().edited_cells == REGIONS * (4800 + number)
	for region in REGIONS:
		var cell := Vector3i(region * 256, 50, 0)
		var found := [
			_world.get_block(cell + Vector3i(39, 2, 39)),
			_world.get_block(_trail(number, region)),
			_world.get_block_data(cell),
			_world.get_chunk_data(_world.cell_to_chunk(cell)),
		]
		is_whole = is_whole and found == [1 + number % 7, 1, number, number]
	return is_whole
