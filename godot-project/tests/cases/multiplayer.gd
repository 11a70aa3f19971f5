extends "../support/network_case.gd"

const CELL := Vector3i(2, GROUND, 2)
const FAR := Vector3(500, GROUND + 1, 0)
const PLAYER := preload("res://addons/voxel_world/player/player.tscn")


func test_the_guide_makes_the_starter_scene_co_op_in_under_forty_lines():
	var page := FileAccess.get_file_as_string("res://docs/multiplayer.md")
	var script := GDScript.new()
	script.source_code = page.get_slice("```gdscript\n", 1).get_slice("```", 0)
	check(script.source_code.count("\n") < 40 and script.reload() == OK)
	var free_port := PacketPeerUDP.new()
	free_port.bind(0, LOOPBACK)
	port = free_port.get_local_port()
	free_port.close()
	var games := []
	for address in ["", LOOPBACK]:
		var game: Node = script.new()
		game.name = "Coop"
		game.world = shared_world()
		replicator_of(game.world).free()
		game.world.open_slot("game %d" % games.size())
		game.player = PLAYER.instantiate()
		game.port = port
		game.listen_on = LOOPBACK
		game.world.add_sibling(game.player)
		game.world.add_sibling(game)
		game.start(address)
		games.append(game)
	var host: VoxelWorld = games[0].world
	var guest: VoxelWorld = games[1].world
	host.fill_box(AABB(Vector3(-8, GROUND, -8), Vector3(16, 3, 16)), 1)
	await until(func(): return games[1].player.is_on_floor() and not guest.get_open_slot())
	await until(func(): return guest.get_block(CELL) == 1 and games[1].player.is_on_floor())
	await frames(30)
	check_near(games[1].player.position.y, GROUND + 3, 0.05)
	check_equal(guest.set_block(CELL, VoxelWorld.AIR), OK)
	await until(func(): return host.get_block(CELL) == VoxelWorld.AIR)
	check_near(games[0].get_child(0).position, games[1].player.position)
	guest.multiplayer.multiplayer_peer.close()
	await until(func(): return games[0].get_child_count() == 0)


func test_edits_travel_both_ways_with_their_properties_and_their_author():
	var server := serve()
	var first := await join()
	var second := await join()
	var accepted := record(replicator_of(server).edit_accepted)
	var changes := record(second.block_changed)
	var wheat := first.get_block_id(&"wheat")
	add_observer(0, second)
	await settle(second)
	first.set_block(CELL, wheat)
	first.set_block_property(CELL, &"age", 5)
	check_equal(first.get_block_property(CELL, &"age"), 5)
	await until(func(): return changes)
	check_equal(changes[0], [CELL, VoxelWorld.AIR, wheat])
	check_equal(second.get_block_property(CELL, &"age"), 5)
	var area := AABB(CELL, Vector3.ONE)
	var edit := {kind = &"block", area = area, cell = CELL, id = wheat, state = 0}
	edit.properties = {age = 5}
	check_equal(accepted[1], [first.multiplayer.get_unique_id(), edit])
	check(replicator_of(server).get_stats().bytes_sent > 0)


func test_the_filter_decides_and_a_rejected_edit_is_taken_back():
	var server := serve()
	var client := await join()
	var rejected := record(replicator_of(client).edit_rejected)
	var area := AABB(CELL, Vector3.ONE * 2)
	client.fill_box(area, 1)
	check_equal(client.get_block(CELL), 1)
	await until(func(): return rejected)
	check(rejected[0][0].kind == &"fill" and "edit_filter" in rejected[0][1], str(rejected))
	check_equal(client.get_block(CELL), VoxelWorld.AIR)

	var verdicts := [true, true, true, "not yours", false, 1, true]
	var asked := []
	replicator_of(server).edit_filter = func(_peer_id, edit):
		asked.append(edit)
		return verdicts[asked.size() - 1]
	client.fill_box(area, 1)
	client.paste(client.copy(area), CELL + Vector3i.UP * 2)
	client.set_block_data(CELL, {text = "[b]Ünal"})
	client.set_chunk_data(Vector3i.ZERO, 5)
	client.revert(area)
	client.set_block(CELL, VoxelWorld.AIR)
	client.set_block(CELL + Vector3i.LEFT, 1)
	await until(func(): return asked.size() == 7 and rejected.size() == 4)
	var kinds := [&"fill", &"paste", &"block_data", &"chunk_data", &"revert", &"block", &"block"]
	check_equal(asked.map(func(edit): return edit.kind), kinds)
	check_equal(rejected[1][1], "not yours")
	check_equal(server.get_block_data(CELL), {text = "[b]Ünal"})
	check_equal([server, client].map(func(own): return own.get_stats().edited_cells), [17, 17])


func test_data_is_sent_only_where_it_is_shared():
	var server := serve()
	replicator_of(server).shared_block_data = ["planks"]
	for block in [[CELL, &"planks"], [CELL + Vector3i.UP, &"stone"]]:
		server.set_block(block[0], server.get_block_id(block[1]))
		server.set_block_data(block[0], "words")
	server.set_chunk_data(Vector3i.ZERO, 1)
	var client := await join()
	check_equal(
		[client.get_block_data(CELL), client.get_block_data(CELL + Vector3i.UP)], ["words", null]
	)
	check_equal(client.get_chunk_data(Vector3i.ZERO), null)
	replicator_of(server).share_chunk_data = true
	await replicator_of(client).synchronized
	check_equal(client.get_chunk_data(Vector3i.ZERO), 1)


func test_only_the_servers_observer_decides_what_a_peer_has_and_it_draws_nothing():
	var server := serve()
	var client := await join()
	var id := client.multiplayer.get_unique_id()
	var has := func(world): return replicator_of(world).peer_has_position(id, FAR)
	add_observer(id, client).position = FAR
	add_observer(id + 1, client)
	await frames(30)
	check_equal([has.call(server), has.call(client)], [false, false])
	check_equal([client.get_stats().meshes, client.get_stats().colliders], [0, 0])
	check_equal(client.set_block(Vector3i(FAR), 1), ERR_INVALID_PARAMETER)
	check_message("has not come from the server")
	server.get_node(str(id)).position = FAR
	await client.view_ready
	await settle(server)
	check_equal([has.call(server), has.call(client)], [true, true])
	check(client.get_stats().meshes > 0 and server.get_stats().colliders > 0)
	check_equal(server.get_stats().meshes, 0)


func test_a_client_saves_its_own_slot_on_joining_and_returns_to_it():
	var server := serve()
	server.world_seed = 9
	server.set_block(CELL, 1)
	var client := shared_world()
	client.open_slot("mine")
	client.saving.connect(client.set_save_value.bind("coins", 3))
	client.set_block(CELL + Vector3i.UP, 2)
	await join(client)
	check_equal([client.get_open_slot(), client.world_seed, client.get_block(CELL)], ["", 9, 1])
	check_equal(client.open_slot("mine"), ERR_INVALID_PARAMETER)
	check_message("made on a client")
	client.multiplayer.multiplayer_peer.close()
	check_equal(client.open_slot(client.save_slot), OK)
	check_equal([client.get_block(CELL), client.get_block(CELL + Vector3i.UP)], [0, 2])
	check_equal([client.world_seed, client.get_save_value("coins")], [0, 3])
	await join(client)
	check_equal(client.get_block(CELL), 1)


func test_a_scene_that_is_loaded_while_connecting_opens_no_slot_and_joins():
	var server := serve()
	server.open_slot("same")
	var client := shared_world()
	var branch := client.get_parent()
	branch.remove_child(client)
	client.save_slot = "same"
	dial(branch)
	branch.add_child(client)
	check(not replicator_of(client).is_synchronized())
	await replicator_of(client).synchronized
	server.open_slot("another")
	await replicator_of(client).synchronized
	check_equal(server.list_slots().size(), 2)


func test_it_goes_on_while_paused_and_when_its_node_is_replaced():
	var server := serve()
	var client := await join()
	get_tree().paused = true
	server.set_block(CELL, 1)
	await until(func(): return client.get_block(CELL) == 1)
	get_tree().paused = false
	for world in [server, client]:
		replicator_of(world).free()
		world.add_child(VoxelReplicator.new(), true)
		await replicator_of(client).synchronized
		await frames(1)
	check_equal(client.get_block(CELL), 1)


func test_another_source_is_refused_on_both_sides():
	var server := serve()
	var client := shared_world()
	client.source.height_range = 5
	var refusals := [server, client].map(func(own): return record(replicator_of(own).refused))
	dial(client)
	await until(func(): return refusals[0])
	check_equal([refusals[0][0][0], refusals[1][0][0]], [client.multiplayer.get_unique_id(), 1])
	check_equal(
		errors.take().map(func(text): return "source is not the server's" in text), [true, true]
	)


func test_what_is_no_packet_or_comes_from_another_client_is_reported():
	var server := serve()
	var honest := await join()
	var liar := await join()
	replicator_of(liar).rpc_id(
		honest.multiplayer.get_unique_id(), &"_receive", PackedByteArray([2, 0])
	)
	await frames(20)
	check_message("is no server")
	replicator_of(liar).rpc_id(1, &"_receive", {not_a = "packet"})
	await replicator_of(liar).refused
	check_equal(errors.take().map(func(text): return "malformed" in text), [true, true])
	honest.set_block(CELL, 1)
	await until(func(): return server.get_block(CELL) == 1)


func test_a_filter_may_free_the_world_or_change_its_slot():
	var server := serve()
	var client := await join()
	replicator_of(server).edit_filter = func(_peer_id, _edit): return server.close_slot() == OK
	server.open_slot("first")
	client.set_block(CELL, 1)
	await replicator_of(client).synchronized
	check_equal([server.get_block(CELL), client.get_block(CELL)], [0, 0])
	replicator_of(server).edit_filter = func(_peer_id, _edit):
		server.get_parent().remove_child(server)
		server.queue_free()
		return true
	client.set_block(CELL, 1)
	await replicator_of(client).edit_rejected
	check_equal(client.get_block(CELL), 0)


func test_bad_settings_are_refused_and_a_lone_game_is_untouched():
	var world := shared_world()
	var replicator := replicator_of(world)
	replicator.edit_reach = NAN
	check_message("edit_reach is NaN")
	replicator.edits_per_second = -1
	check_message("edits_per_second is -1")
	add_observer(0, world).peer_id = -4
	check_message("peer_id is -4")
	check_equal([replicator.edit_reach, replicator.edits_per_second], [16.0, 20.0])
	await settle(world)
	check(replicator.is_synchronized() and replicator.peer_has_position(1, FAR))
	check_equal([world.open_slot("mine"), world.set_block(CELL, 1)], [OK, OK])
	world.add_child(VoxelReplicator.new())
	serve(world)
	await frames(5)
	check_message("has no world of its own")


## A dedicated server's export has these in the place of its meshes and materials.
func test_a_stripped_mesh_is_as_solid_as_the_whole_one():
	var world := flat_world()
	var mesh := CylinderMesh.new()
	mesh.height = 0.5
	for shape in [mesh, mesh.create_placeholder()]:
		var blocks := block_set([&"stone", &"drum"])
		blocks.blocks[1].shape = VoxelBlock.SHAPE_MESH
		blocks.blocks[1].mesh = shape
		if shape != mesh:
			blocks.blocks[1].material = PlaceholderMaterial.new()
			blocks.blocks[1].horizon_tint_parameter = &"albedo_color"
		world.blocks = blocks
		world.set_block(CELL, 2)
		await settle(world)
		var above := Vector3(CELL) + Vector3(0.5, 3.0, 0.5)
		check_near((await physics_ray(above, above + Vector3.DOWN * 9)).position.y, GROUND + 0.75)
		check_near(world.raycast(above, Vector3.DOWN, 9).position.y, GROUND + 0.75)
