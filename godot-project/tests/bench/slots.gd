extends "harness.gd"
## What slots cost in time and space. Edits are scattered at random, in eight block types, over
## ground of 1,024 x 64 x 1,024 cells.

const SIDE := 1024
const OPENINGS := 9
const REGIONS := 5000

var _random := RandomNumberGenerator.new()


func _slots() -> Dictionary:
	_random.seed = 1
	var small := _measure("small", 100_000)
	var large := _measure("large", 1_000_000)
	var result := {
		open_ms = large.open_ms,
		save_million_ms = large.save_ms,
		bytes_per_edit = large.bytes / large.cells,
		tenfold_save_time = large.save_ms / small.save_ms,
		tenfold_open_time = large.open_ms / small.open_ms,
		tenfold_bytes = large.bytes / small.bytes,
	}
	result.merge(await _add_100_edits("large"))

	# So thinly that hardly two share a chunk.
	var lone := _measure("lone", 3000)
	result.bytes_per_lone_edit = lone.bytes / lone.cells

	var world := _open("box")
	world.fill_box(AABB(Vector3(-100, -57, -121), Vector3.ONE * 256), 2)
	world.free()
	result.box_256_bytes = bytes_in(folder.path_join("box"))
	return result


## A save with one edit in each of many regions, and the next with one more edit.
func _many_regions() -> Dictionary:
	var world := _open("spread")
	for region in REGIONS:
		world.set_block(Vector3i(region % 100 * 256, 70, floori(region / 100.0) * 256), 2)
	var save_ms := milliseconds_of(world.save_now)
	world.set_block(Vector3i(0, 71, 0), 2)
	var next_ms := milliseconds_of(world.save_now)
	world.free()
	return {save_s = save_ms / 1000, next_save_ms = next_ms}


## What opening adds to the process with 40 backups of a 16 MiB value.
func _many_backups() -> Dictionary:
	var world := _open("heavy")
	world.backup_count = 40
	world.set_save_value("map", Crypto.new().generate_random_bytes(16 << 20))
	for save in 41:
		world.set_save_value("day", save)
		world.save_now()
	world.close_slot()
	var before := usage()
	var open_ms := milliseconds_of(world.open_slot.bind("heavy"))
	var list_ms := milliseconds_of(world.list_backups.bind("heavy"))
	return {memory_mib = usage_since(before).memory_mib, open_ms = open_ms, list_ms = list_ms}


func _open(slot: String) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	world.bounds_max.y = 256
	world.save_folder = folder
	root.add_child(world)
	world.open_slot(slot)
	return world


func _scatter(world: VoxelWorld, count: int, side: int) -> void:
	for _edit in count:
		var cell := Vector3i(_random.randi() % side, _random.randi() % 64, _random.randi() % side)
		world.set_block(cell, _random.randi() % 8)


func _measure(slot: String, count: int) -> Dictionary:
	var world := _open(slot)
	_scatter(world, count, SIDE)
	var result := {
		save_ms = milliseconds_of(world.save_now), cells = world.get_stats().edited_cells
	}
	result.bytes = float(bytes_in(folder.path_join(slot)))
	var openings := []
	for _opening in OPENINGS:
		world.close_slot()
		openings.append(milliseconds_of(world.open_slot.bind(slot)))
	openings.sort()
	result.open_ms = openings[OPENINGS >> 1]
	world.free()
	return result


## The edits lie in one of the sixteen regions. The time is that of the costliest whole frame
## from the call until the save has reported.
func _add_100_edits(slot: String) -> Dictionary:
	var world := _open(slot)
	_scatter(world, 100, 256)
	await frames(3)
	var before := DirAccess.get_files_at(folder.path_join(slot))
	var saves := []
	world.saved.connect(saves.append.bind(true))
	frame_costs.clear()
	world.save()
	while saves.is_empty():
		await frames(1)
	world.free()
	var others := 0
	for file in DirAccess.get_files_at(folder.path_join(slot)):
		others += int(file not in before and file.ends_with(".region") and ".0.0." not in file)
	return {save_100_main_ms = frame_figures().max_ms, other_regions_written = others}
