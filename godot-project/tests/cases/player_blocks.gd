extends "../support/player_case.gd"
## The ready-made player among blocks that turn, open, or can be climbed.


func test_it_lays_logs_and_hangs_torches_and_ladders_on_a_wall():
	await _start()
	_fill(Vector3(0, GROUND, -3), Vector3(1, 2, 1), &"stone")
	await _aim_at(Vector3(0.5, GROUND + 0.5, -2))
	for step in [[&"log", 1, 1.0], [&"torch", 1, 1.0], [&"ladder", 2, -1.0]]:
		world.set_block(AHEAD, VoxelWorld.AIR)
		await _take(step[0])
		await _click(MOUSE_BUTTON_RIGHT)
		check_equal(_block(AHEAD), step[0])
		var along: float = world.get_block_basis(AHEAD)[step[1]].z
		check_equal(absf(along) if step[0] == &"log" else along, step[2])


func test_it_builds_no_door_under_a_block_and_no_fence_up_into_itself():
	await _start()
	_fill(AHEAD + Vector3i.UP, Vector3.ONE, &"stone")
	await _aim_at(Vector3(0.5, GROUND, -1.1))
	await _take(&"door")
	check_equal(await _try_block(), &"air")
	# It stands on the rim of a hole, which a fence would stand out of.
	var hole := Vector3i(0, GROUND - 1, -1)
	_fill(hole, Vector3.ONE, &"air")
	player.position.z = 0.05
	await physics_steps(5)
	await _aim_at(Vector3(0.5, GROUND - 0.5, -1))
	for step in [[&"fence", &"air"], [&"planks", &"planks"]]:
		await _take(step[0])
		await _click(MOUSE_BUTTON_RIGHT)
		check_equal(_block(hole), step[1])


func test_it_opens_and_shuts_doors_gates_and_trapdoors_once_for_each_click():
	await _start()
	for block in [&"door", &"gate", &"trapdoor"]:
		_fill(AHEAD, Vector3.ONE, block)
		for is_open in [true, false]:
			await _aim_at(_point_on(AHEAD))
			_set_button(MOUSE_BUTTON_RIGHT, true)
			await frames(25)
			_set_button(MOUSE_BUTTON_RIGHT, false)
			check_equal([block, world.get_block_property(AHEAD, &"open")], [block, is_open])
	check_equal(world.get_stats().edited_cells, 1)


func test_a_held_button_does_not_open_the_door_that_it_built():
	await _start()
	await _take(&"trapdoor")
	await _aim_at(Vector3(0.5, GROUND, -1.5))
	_set_button(MOUSE_BUTTON_RIGHT, true)
	await frames(25)
	_set_button(MOUSE_BUTTON_RIGHT, false)
	check_equal(world.get_block_property(AHEAD, &"open"), false)


func test_it_outlines_each_box_of_a_block():
	await _start()
	var hands: MeshInstance3D = player.get_node("Hands")
	await _aim_at(Vector3(0.5, GROUND + 0.2, -1.5))
	for block in [&"stone_stairs", &"stone_slab"]:
		_fill(AHEAD, Vector3.ONE, block)
		await frames(2)
		var boxes := world.raycast(camera.global_position, -camera.global_basis.z, 6.0).boxes
		var shown := ([hands] + hands.get_children()).filter(func(own): return own.visible)
		check_equal([shown.size(), boxes.size() > 1], [boxes.size(), block == &"stone_stairs"])
		for index in shown.size():
			check_near(shown[index].global_position, Vector3(AHEAD) + boxes[index].get_center())
			check_near(shown[index].global_basis.get_scale(), boxes[index].size, 0.02)


func test_it_climbs_a_ladder_hangs_on_it_and_comes_down():
	await _start()
	_fill(Vector3(-3, GROUND, -12), Vector3(7, 4, 10), &"stone")
	for rung in 4:
		world.set_block(AHEAD + Vector3i.UP * rung, world.get_block_id(&"ladder"), 2)
	await _hold([KEY_W], 70)
	var height := player.position.y - GROUND
	check(height > 1.0 and height < 3.5, "it is on the way up: %s" % height)
	check_near(await _hold([], 10), Vector3.ZERO)
	await _hold([KEY_C], 80)
	check_near(player.position.y, GROUND)
	check((await _hold([KEY_SPACE], 40)).y > 1.5, "Space climbs too")
	await _hold([KEY_W], 80)
	check(player.position.z < -2.5 and player.is_on_floor(), "it is on top: %s" % player.position)
	check_near(player.position.y, GROUND + 4)


func test_the_list_has_each_name_once_when_a_built_in_block_gives_way():
	await _start()
	var blocks := VoxelBlockSet.create_default()
	var count := blocks.blocks.size()
	blocks.blocks.append(block_set([&"ladder"]).blocks[0])
	world.blocks = blocks
	await frames(2)
	check_equal(player.get_node("Hud/Hotbar/List").item_count, count)
	await _take(&"ladder")
	await _aim_at(Vector3(0.5, GROUND, -1.5))
	await _click(MOUSE_BUTTON_RIGHT)
	check_equal(world.get_block_type(world.get_block(AHEAD)), blocks.blocks[-1])


## Chooses a block from the list.
func _take(block: StringName):
	var list: ItemList = player.get_node("Hud/Hotbar/List")
	var index := range(list.item_count).map(list.get_item_text).find(block.capitalize())
	check(index >= 0, "the list has " + block)
	list.item_selected.emit(index)
	await frames(1)


## The middle of one of the boxes of the block at `cell`.
func _point_on(cell: Vector3i) -> Vector3:
	for x in 32:
		var hit := world.raycast(
			Vector3(cell) + Vector3((x + 0.5) / 32, 0.9, 1.5), Vector3.FORWARD, 1.5
		)
		if hit:
			return Vector3(cell) + hit.boxes[0].get_center()
	return Vector3.ZERO
