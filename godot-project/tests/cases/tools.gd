extends "../support/case.gd"
## What the editor leaves in a scene, and what it shows of a running game.


func test_authored_edits_ship_in_the_scene_and_lie_under_the_players():
	var editor := new_flat_world()
	editor._authored_edits = _stored_edits()
	editor.source.height_range = 4
	var scene := PackedScene.new()
	scene.pack(editor)
	editor.free()

	var world: VoxelWorld = scene.instantiate()
	world.save_slot = "slot"
	add_child(world)
	var cell := Vector3i(20, 20, 20)
	check_equal(world.get_block_name(world.get_block(cell)), &"oven")
	check_message('lacks "stairs", "oven"')
	check_equal(world.get_stats().edited_cells, 0)
	world.set_block(cell, VoxelWorld.AIR)
	check_equal(world._authored_edits, _stored_edits())
	world.close_slot()
	check_equal(world.get_block_name(world.get_block(cell)), &"oven")
	world.open_slot("slot")
	check_equal(world.get_block(cell), VoxelWorld.AIR)


func test_damaged_authored_edits_are_reported_and_kept():
	var world := flat_world()
	var damaged := _stored_edits().slice(0, -1)
	world._authored_edits = damaged
	check_equal(world.get_block(Vector3i(20, 20, 20)), world.get_block_id(&"stone"))
	check_message("the data of the authored edits is damaged")
	check_equal(world._authored_edits, damaged)


func test_each_world_has_its_counters_in_the_debugger_while_it_is_in_the_tree():
	var worlds := [new_flat_world(16), new_flat_world(48)]
	for world in worlds:
		world.name = "Land"
		add_child(Node3D.new())
		get_child(-1).add_child(world)
	add_child(VoxelObserver.new())
	await settle(worlds[0])
	await settle(worlds[1])
	for counter in worlds[0].get_stats():
		check_equal(
			Performance.get_custom_monitor("Land/" + counter), worlds[0].get_stats()[counter]
		)
	check_equal(Performance.get_custom_monitor("Land 2/meshes"), worlds[1].get_stats().meshes)
	worlds.map(func(world): world.free())
	check_equal(Performance.get_custom_monitor_names().size(), 0)


func test_icons_show_a_blocks_shape_and_colour():
	var block := VoxelBlock.new()
	block.tint = Color.RED
	var covered := []
	for shape in [VoxelBlock.SHAPE_SLAB, VoxelBlock.SHAPE_STAIRS, VoxelBlock.SHAPE_CUBE]:
		block.shape = shape
		var icon := block.create_icon(32)
		covered.append(
			range(1024).filter(func(i): return icon.get_pixel(i % 32, i / 32).a > 0.5).size()
		)
		check(icon.get_pixel(16, 24).r > 0.5 and icon.get_pixel(16, 24).g == 0.0)
	check(covered[0] < covered[1] and covered[1] < covered[2] and covered[2] < 900, str(covered))
	check_equal(block.create_icon(0), null)
	check_message("the icon's size is 0")


func test_a_texture_that_changes_is_drawn_anew():
	var world := flat_world()
	world.blocks = block_set(["stone"])
	var texture := ImageTexture.create_from_image(VoxelBlock.new().create_icon(4))
	world.blocks.blocks[0].texture = texture
	await settle(world)
	var built: int = world.get_stats().meshes_built
	texture.set_image(VoxelBlock.new().create_icon(8))
	await settle(world)
	check(world.get_stats().meshes_built > built)


func test_every_class_has_an_icon():
	var extension := ConfigFile.new()
	extension.load("res://addons/voxel_world/voxel_world.gdextension")
	for type in ClassDB.get_class_list():
		if type.begins_with("Voxel") and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			var icon: String = extension.get_value("icons", type, "")
			var is_public := ClassDB.can_instantiate(type)
			check(not is_public or ResourceLoader.exists("res://addons/voxel_world/" + icon), type)


func _stored_edits() -> PackedByteArray:
	return FileAccess.get_file_as_bytes("res://rust/core/saved-slots/format-1-authored-edits")
