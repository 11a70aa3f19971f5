extends "harness.gd"
## What slots cost in time and space. Edits are scattered at random, in eight block types, over
## ground of 1,024 x 64 x 1,024 cells.

const SIDE := 1024
const OPENINGS := 9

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
