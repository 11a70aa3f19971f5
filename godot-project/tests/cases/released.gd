extends "../support/case.gd"
## The classes of each release are still there, and the files that it made still open.
##
## A failure here would break a user's project: mend the library, and leave what is expected alone.

const Classes := preload("../released/classes.gd")
const Files := preload("../released/files.gd")

const SLOT := "Eski Dünya"
## Unedited columns of seed 1234, each with its biome, its surface height, and a digest of the
## 8 x 8 columns from it on.
const TERRAIN := {
	Vector2i(-30000, -30000): [&"highlands", 22, "d9cd6caa"],
	Vector2i(-22081, 14729): [&"forest", 15, "4f6654a1"],
	Vector2i(-14162, -542): [&"highlands", 20, "cd61f508"],
	Vector2i(-6243, -15813): [&"desert", 3, "8aac1d3e"],
	Vector2i(9595, 13645): [&"plains", -4, "8d71f385"],
	Vector2i(-26648, 27832): [&"desert", -1, "930a055b"],
	Vector2i(20866, -3794): [&"forest", 5, "16425064"],
	Vector2i(-15377, 10393): [&"sea", -20, "3dcc70f5"],
	Vector2i(8380, 24580): [&"beach", -7, "14be560a"],
	Vector2i(-25097, -22127): [&"lake", -10, "04c71396"],
	Vector2i(-12, -4): [&"plains", -3, "4b38b53d"],
	Vector2i(-174, -145): [&"plains", 1, "b6ee7097"],
	Vector2i(-163, -142): [&"desert", 1, "30aecff5"],
}


class Pillars:
	extends VoxelScriptedSource

	func _generate(volume: VoxelVolume, origin: Vector3i, world_seed: int) -> VoxelVolume:
		if origin == Vector3i(16, 32, -16):
			volume.set_block(Vector3i(1, 2, 3), volume.get_block_type(&"log"), world_seed)
		return volume


func test_every_released_class_is_unchanged():
	for version in DirAccess.get_directories_at(Files.FOLDER):
		var released := _record(version)
		check(Classes.names_in(released).size() >= 16, "the record of %s is cut short" % version)
		for message in Classes.breaks(released, Classes.describe(Classes.names_in(released))):
			check(false, "since %s, %s" % [version, message])


func test_the_comparison_catches_what_breaks_scripts_and_scenes():
	var released := _record("0.1.0")
	var set_block := "VoxelWorld.set_block method"
	var changes := [
		[set_block, "id: int", "block: int"],
		[set_block, "id: int", "id: float"],
		[set_block, "state: int = 0", "state: int = 1"],
		[set_block, "state: int = 0", "state: int"],
		[set_block, ", state: int = 0", ""],
		[set_block, "enum Error", "int"],
		["VoxelWorld.get_block method", ")", ", layer: int)"],
		["VoxelBlockSet.create_default method", "static ", ""],
		["VoxelWorld.saved signal", "()", "(slot: String)"],
		["VoxelWorld.view_distance default", "192", "1920"],
		["VoxelWorld.view_distance property", "stored", "not stored"],
		["VoxelWorld.DEBUG_CHUNKS constant", "1", "4"],
		["VoxelWorld extends", "Node3D", "Node"],
		["VoxelWorld overrides", "= 1000", "= 0"],
		["VoxelLandscape.biomes default", "4", "5"],
	]
	for change in changes:
		var current := released.duplicate()
		current[change[0]] = released[change[0]].replace(change[1], change[2])
		var messages := Classes.breaks(released, current)
		check(messages.size() == 1 and messages[0].begins_with(change[0] + " was"), str(change))

	var lacking := released.duplicate()
	lacking.erase(set_block)
	check_equal(Classes.breaks(released, lacking), [set_block + " is missing"])
	var gone := {"VoxelGone extends": "Node"}
	check_equal(
		Classes.breaks(gone, Classes.describe(["VoxelGone"])), ["VoxelGone extends is missing"]
	)


func test_the_comparison_allows_additions():
	var released := {
		"A.set method": "(cell: Vector3i, id: int, state: int = 0) -> int",
		"A.save method": "() -> void",
		"A.shape property": "int, stored",
	}
	var current := {
		"A.set method": "(cell: Vector3i, id: int = 1, state: enum A.State = 0) -> enum Error",
		"A.save method": "(at: Vector3 = Vector3(0, 0, 0), now: bool = false) -> void",
		"A.shape property": "enum A.Shape, stored",
		"A.revert method": "(area: AABB) -> void",
	}
	check_equal(Classes.breaks(released, current), [])


func test_the_released_counters_are_still_given():
	var stats := flat_world().get_stats()
	var keys := (
		"chunks_loaded meshes meshes_hidden horizon_tiles colliders meshes_built colliders_built"
		+ " jobs_skipped jobs_pending edited_cells block_bytes light_bytes edit_bytes"
	)
	for key in keys.split(" "):
		check(stats.get(key) is int, key)


func test_a_script_still_generates_terrain():
	var world := new_flat_world()
	var source := Pillars.new()
	source.base = world.source
	world.source = source
	world.world_seed = 5
	add_child(world)
	_check_block(world, Vector3i(17, 34, -13), &"log", 5)
	_check_block(world, Vector3i(17, 31, -13), &"stone")


func test_a_released_slot_is_listed_with_its_backup():
	var world := _world_with_released_saves()
	var slots := world.list_slots()
	check_equal(slots.size(), 1)
	check_equal([slots[0].name, slots[0].seed, slots[0].error], [SLOT, 1234, ""])
	check_equal(slots[0].summary, {day = 2, title = "İkinci gün"})
	check_equal([slots[0].time_saved, slots[0].size], [1798233065, 10777])

	var backups := world.list_backups(SLOT)
	check_equal(backups.size(), 1)
	check_equal([backups[0].id, backups[0].seed, backups[0].automatic], [2, 1234, false])
	check_equal([backups[0].time_saved, backups[0].summary], [1798233065, {day = 1}])
	check_equal(world.restore_backup(SLOT, 2), OK)
	await _open(world)
	check_equal(world.get_stats().edited_cells, 1)
	_check_block(world, Vector3i(1, 100, 1), &"glass")
	check_equal(world.get_block_data(Vector3i(1, 100, 1)), null)
	check_equal(["coins", "erased", "player"].map(world.get_save_value), [1, true, null])
	check_equal(world.get_save_summary(), {day = 1})


func test_a_released_slot_keeps_its_content_when_opened_and_saved_anew():
	var world := _world_with_released_saves()
	await _open(world)
	_check_slot(world)
	# This rewrites the busiest region, and leaves the others as the release wrote them.
	world.set_block(Vector3i(1, 100, 1), world.get_block_id(&"bricks"), 1)
	world.set_block(Vector3i(1, 100, 1), world.get_block_id(&"bricks"), 0)
	check_equal(world.close_slot(), OK)
	await _open(world)
	_check_slot(world)


func test_a_released_slot_keeps_its_terrain():
	var world := _world_with_released_saves()
	await _open(world)
	_check_terrain(world)


func test_a_released_scene_keeps_its_authored_edits_and_their_ground():
	var world: VoxelWorld = _released_scene().get_node("Landscape")
	check_equal([world.source, world.blocks, world.view_distance], [null, null, 16])
	for cell in _cells(Vector3i(-2, 99, -2), Vector3i(5, 4, 4)):
		if cell == Vector3i(0, 101, 0):
			_check_block(world, cell, &"roof_stairs", 7)
		else:
			var is_floor := cell.y == 100 and absi(cell.x) <= 1 and cell.z in [-1, 0]
			_check_block(world, cell, &"planks" if is_floor else &"air")
	_check_block(world, Vector3i(3, -9, 3), &"air")
	check_equal(world.get_block_data(Vector3i(0, 101, 0)), {sign = "Welcome", uses = 2})
	check_equal(world.get_chunk_data(Vector3i(0, 6, 0)), [&"spawner", 1.5])
	_check_terrain(world)


func test_a_released_scene_keeps_its_level_and_its_own_blocks():
	var world: VoxelWorld = _released_scene().get_node("Level")
	check_equal([world.bounds_min, world.bounds_max], [Vector3i.ZERO, Vector3i(3, 2, 2)])
	check_equal([world.draw_bounds, world.cell_size], [false, 0.5])
	_check_volume(world.source)
	_check_block(world, Vector3i(0, 0, 0), &"planks")
	_check_block(world, Vector3i(1, 1, 1), &"roof_stairs", 7)
	_check_block(world, Vector3i(0, 1, 0), &"ruby", 4)

	check_equal(world.blocks.blocks.size(), 36)
	var type := func(block): return world.get_block_type(world.get_block_id(block))
	var ruby: VoxelBlock = type.call(&"ruby")
	check_equal([ruby.tint, ruby.shape, ruby.light_emission], [Color.RED, VoxelBlock.SHAPE_SLAB, 9])
	check_equal(ruby.custom_data, {hardness = 3.0})
	check(type.call(&"grass").top_texture is Texture2D and type.call(&"torch").mesh is Mesh)
	check(type.call(&"water").material.shader is Shader)


func test_a_released_volume_loads_from_text_and_from_binary():
	Files.copy(Files.FOLDER.path_join("0.1.0/editor"), output)
	for file in ["volume.tres", "volume.res"]:
		_check_volume(load(output.path_join(file)))


func _record(version: String) -> Dictionary:
	var path := Files.FOLDER.path_join(version).path_join("classes.txt")
	return Classes.from_text(FileAccess.get_file_as_string(path))


func _world_with_released_saves() -> VoxelWorld:
	Files.copy(Files.FOLDER.path_join("0.1.0/saves"), output)
	var world := VoxelWorld.new()
	world.save_folder = output
	add_child(world)
	return world


func _released_scene() -> Node:
	Files.copy(Files.FOLDER.path_join("0.1.0/editor"), output)
	var scene: Node = load(output.path_join("scene.tscn")).instantiate()
	add_child(scene)
	return scene


func _open(world: VoxelWorld):
	var complaints := [world.save_recovered, world.source_mismatch, world.save_failed].map(record)
	check_equal(world.open_slot(SLOT), OK)
	await frames(2)
	check_equal(complaints, [[], [], []])
	check_equal(world.world_seed, 1234)


func _check_slot(world: VoxelWorld):
	var edits := {
		Vector3i(1, 100, 1): [&"bricks", 0],
		Vector3i(2, 100, 1): [&"stone_stairs", 4],
		Vector3i(3, -9, 3): [&"air", 0],
		Vector3i(-32768, 191, 32767): [&"torch", 2],
		# The first two were pasted here, with a quarter turn.
		Vector3i(8, 100, 9): [&"bricks", 1],
		Vector3i(8, 100, 8): [&"stone_stairs", 5],
	}
	for state in 16:
		edits[Vector3i(state, 102, 0)] = [&"plank_stairs", state]
		edits[Vector3i(state, 102, 2)] = [&"water", state]
		edits[Vector3i(state, 102, 4)] = [&"log", state]
	for cell in _cells(Vector3i(15, 111, 15), Vector3i(18, 18, 18)):
		var is_hollow := cell.distance_squared_to(Vector3i(24, 120, 24)) <= 9
		edits[cell] = [&"air" if is_hollow else &"cobblestone", 0]
	for cell in _cells(Vector3i(-2, -30, 8), Vector3i(4, 2, 3)):
		edits[cell] = [&"sand", 0]
	for cell in edits:
		_check_block(world, cell, edits[cell][0], edits[cell][1])
	# So nothing else is edited.
	check_equal(world.get_stats().edited_cells, edits.size())

	var sign_data := {text = "Günaydın", items = [&"coal", 3]}
	check_equal(world.get_block_data(Vector3i(1, 100, 1)), sign_data)
	check_equal(world.get_block_data(Vector3i(8, 100, 9)), sign_data)
	check_equal(world.get_block_data(Vector3i(2, 100, 1)), null)
	check_equal(world.get_block_data(Vector3i(5, -50, 5)), PackedByteArray([0, 13, 10, 255]))
	check_equal(world.get_chunk_data(Vector3i(-1, 0, 2)), [Vector3(0.5, 1, -2), Color.RED, 1 << 40])
	check_equal(["coins", "erased"].map(world.get_save_value), [250, null])
	var player := {at = Transform3D(Basis(), Vector3(1, 2, 3)), health = 0.1}
	check_equal(world.get_save_value("player"), player)
	check_equal(world.get_save_summary(), {day = 2, title = "İkinci gün"})


func _check_terrain(world: VoxelWorld):
	for column: Vector2i in TERRAIN:
		var height := world.get_surface_height(column.x, column.y)
		var blocks := PackedStringArray()
		for cell in _cells(Vector3i(column.x, -64, column.y), Vector3i(8, 192, 8)):
			blocks.append("%s %d" % _block_at(world, cell))
		var biome := world.get_biome(Vector3i(column.x, height, column.y))
		check_equal([biome, height, ",".join(blocks).md5_text().left(8)], TERRAIN[column])
	var village := world.find_structure(&"village", Vector3i.ZERO)
	check_equal([village.id, village.name], [-3335330416579277475, &"village"])
	check_equal(village.area, AABB(Vector3(-196, -2, -170), Vector3(53, 9, 53)))
	check_equal(village.markers.well, [Vector3i(-170, 1, -141)])


func _check_volume(volume: VoxelVolume):
	check_equal(volume.size, Vector3i(3, 2, 2))
	check_equal(volume.block_names, {7: &"planks", 35: &"roof_stairs"})
	for cell in _cells(Vector3i.ZERO, volume.size):
		var expected := [7, 0] if cell.y == 0 else [35, 7] if cell == Vector3i.ONE else [0, 0]
		check_equal([volume.get_block(cell), volume.get_block_state(cell)], expected)
	# Only a paste shows a volume's block data.
	var world := new_flat_world()
	add_child(world)
	check_equal(world.paste(volume, Vector3i.ZERO), OK)
	check_equal(world.get_block_data(Vector3i.ONE), {sign = "Welcome", uses = 2})


func _check_block(world: VoxelWorld, cell: Vector3i, block: StringName, state := 0):
	var found := _block_at(world, cell)
	check(found == [block, state], "%s is %s, expected %s" % [cell, found, [block, state]])


func _block_at(world: VoxelWorld, cell: Vector3i) -> Array:
	return [world.get_block_name(world.get_block(cell)), world.get_block_state(cell)]


func _cells(corner: Vector3i, size: Vector3i) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	for y in size.y:
		for z in size.z:
			for x in size.x:
				cells.append(corner + Vector3i(x, y, z))
	return cells
