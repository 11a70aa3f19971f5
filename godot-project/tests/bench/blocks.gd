extends "harness.gd"
## What fences, crops and coloured lamps cost.

const LAMPS: Array[StringName] = [&"red_lamp", &"green_lamp", &"blue_lamp", &"white_lamp"]
const FIELD_SIDE := 9
const PLACES := 41


## The default landscape against the same with a farm on it, at a view of 256 blocks.
func _farmland() -> Dictionary:
	await _seconds_to_fill(_new_world(_farm_landscape(), 64), {})
	var result := {plain_s = 0.0, farm_s = 0.0}
	for is_farm: bool in [false, true, true, false]:
		var world := _new_world(_farm_landscape() if is_farm else VoxelLandscape.new(), 256)
		var counts := {}
		result["farm_s" if is_farm else "plain_s"] += await _seconds_to_fill(world, counts) / 2.0
		if is_farm:
			result.fences = counts.fence
			result.crops = counts.wheat
			result.lamps = LAMPS.reduce(func(sum, lamp): return sum + counts[lamp], 0)
	result.farm_over_plain = result.farm_s / result.plain_s
	return result


## A white lamp, which fills all three colours, placed by a player who stands there.
func _lamp() -> Dictionary:
	var world := _new_world(VoxelLandscape.new(), 96)
	# Colliders may follow a frame later, and `is_area_ready` would wait for them.
	world.collision_distance = 0
	root.add_child(world)
	var well: Vector3i = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	var costs := {lamp_ms = [], lamp_total_ms = [], cave_lamp_ms = [], cave_lamp_total_ms = []}
	var frames_late := 0
	for prefix: String in ["", "cave_"]:
		for index in PLACES:
			var cell := well + Vector3i(index % 7 * 9 - 27, 0, index / 7 * 9 - 22)
			cell.y = world.get_surface_height(cell.x, cell.z)
			var cost := await _cost_of_lamp(world, _cave_below(world, cell) if prefix else cell)
			costs[prefix + "lamp_ms"].append(cost.main_ms)
			costs[prefix + "lamp_total_ms"].append(cost.total_ms)
			frames_late += cost.frames_late
	var result := {frames_late = frames_late}
	for figure: String in costs:
		costs[figure].sort()
		result[figure] = costs[figure][PLACES >> 1]
	return result


func _cost_of_lamp(world: VoxelWorld, cell: Vector3i) -> Dictionary:
	world.get_child(0).position = cell
	await settle(world)
	var lamp := world.get_block_id(&"white_lamp")
	var own := AABB(cell, Vector3.ONE)
	var before := _processor_ms()
	var first_frame := Engine.get_process_frames()
	var edit := func():
		world.set_block(cell, lamp)
		# The nearest edit is shown just before the frame is drawn.
		RenderingServer.frame_pre_draw.emit()
	var result := {main_ms = milliseconds_of(edit), frames_late = 0}
	while not world.is_area_ready(own):
		_woke = Time.get_ticks_usec()
		await frames(1)
		result.main_ms += frame_costs[-1]
		result.frames_late += 1
	while not world.is_area_ready(own.grow(14)):
		await frames(1)
	var after := _processor_ms()
	await frames(Engine.get_process_frames() - first_frame)
	result.total_ms = (after - before) - (_processor_ms() - after)
	assert(world.get_block_light(cell) > 10)
	world.revert(own)
	return result


## The nearest open cell to a point well under the ground.
func _cave_below(world: VoxelWorld, surface: Vector3i) -> Vector3i:
	var area := AABB(Vector3(surface.x - 40, -60, surface.z - 40), Vector3(80, 36, 80))
	return world.find_blocks(area, [VoxelWorld.AIR], 1)[0]


## Of all threads. `usage` counts in steps of 10 ms, which is too coarse here.
func _processor_ms() -> float:
	var total := 0
	for task in DirAccess.get_directories_at("/proc/self/task"):
		var file := FileAccess.open("/proc/self/task/%s/schedstat" % task, FileAccess.READ)
		total += file.get_line().get_slice(" ", 0).to_int() if file else 0
	return total / 1e6


## It frees the world, after adding the blocks in view to `counts`.
func _seconds_to_fill(world: VoxelWorld, counts: Dictionary) -> float:
	var start := Time.get_ticks_usec()
	root.add_child(world)
	await frames(1)
	while world.get_load_progress() < 1.0:
		await frames(1)
	var seconds := (Time.get_ticks_usec() - start) / 1e6
	var reach := world.view_distance
	for x in range(-reach, reach, 16):
		var depth := 16 * roundi(sqrt(reach * reach - (x + 8) * (x + 8)) / 16)
		var found := world.count_blocks(AABB(Vector3(x, -16, -depth), Vector3(16, 128, 2 * depth)))
		for block: StringName in found:
			counts[block] = counts.get(block, 0) + found[block]
	world.free()
	await frames(30)
	return seconds


func _new_world(source: VoxelLandscape, view_distance: int) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = source
	world.view_distance = view_distance
	world.add_child(VoxelObserver.new())
	return world


## Every biome keeps what it has, and gains a fenced field on each 16 x 16 blocks and wild wheat.
func _farm_landscape() -> VoxelLandscape:
	var field := VoxelStructure.new()
	field.name = &"field"
	field.frequency = 1.0
	for index in LAMPS.size():
		field.templates.append(_field([LAMPS[index], LAMPS[index - 1]]))
	var landscape := VoxelLandscape.new()
	for biome in landscape.biomes:
		biome.structures.append(field)
		for age in [1, 3, 5, 7]:
			biome.plants["wheat[age=%d]" % age] = 0.01
	landscape.emit_changed()
	return landscape


## Rows of wheat in a ring of fence, with a lamp on two of its corners.
func _field(lamps: Array) -> VoxelTemplate:
	var volume := VoxelVolume.new()
	volume.size = Vector3i(FIELD_SIDE, 2, FIELD_SIDE)
	var ground := AABB(Vector3.ZERO, Vector3(FIELD_SIDE, 1, FIELD_SIDE))
	volume.fill_box(ground, volume.get_block_type(&"fence"))
	for row in range(1, FIELD_SIDE - 1):
		var wheat := volume.get_block_type("wheat[age=%d]" % row)
		volume.fill_box(AABB(Vector3(1, 0, row), Vector3(FIELD_SIDE - 2, 1, 1)), wheat)
	volume.set_block(Vector3i(0, 1, 0), volume.get_block_type(lamps[0]))
	volume.set_block(volume.size - Vector3i.ONE, volume.get_block_type(lamps[1]))
	var template := VoxelTemplate.new()
	template.volume = volume
	return template
