extends "../support/picture_case.gd"
## The co-op example's lobby, and its host's view of a guest. The manual's picture is `coop.png`.

const COOP := preload("res://godot-project/examples/coop/coop.tscn")

var _paths := []


func _exit_tree():
	for path in _paths:
		get_tree().get_multiplayer(path).multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)


func test_the_host_sees_a_guest_and_what_the_guest_builds():
	var elsewhere := SubViewport.new()
	elsewhere.own_world_3d = true
	var host := _game_in(Node3D.new())
	var guest := _game_in(elsewhere)
	guest.world.view_distance = 32
	host.get_node("Camera").make_current()
	check(count_colors(await take_picture(host.world, "coop_lobby")) > 50)

	var free_port := PacketPeerUDP.new()
	free_port.bind(0, "127.0.0.1")
	host.lobby.bind_address = "127.0.0.1"
	for game in [host, guest]:
		game.lobby.port.value = free_port.get_local_port()
	free_port.close()
	check_equal(host.host(), OK)
	guest.join()
	await guest.replicator.synchronized
	var corner: Vector3i = host.world.local_to_map(host.world.find_spawn())
	await _build_a_hut(guest, corner + Vector3i(2, 0, -4))
	guest.drop_crate.rpc_id(1, Vector3(corner) + Vector3(-1.5, 3, -1.5))
	guest.player.position += Vector3(0.5, 1, -1)
	guest.get_viewport().get_camera_3d().global_rotation.y = 3.6
	await physics_steps(120)
	camera.look_at_from_position(corner + Vector3i(-2, 3, 5), corner + Vector3i(1, 1, -2))
	camera.make_current()
	check(count_colors(await take_picture(host.world, "coop")) > 100)
	check(host.world.get_stats().edited_cells > 30)


func _game_in(branch: Node) -> Node:
	add_child(branch, true)
	_paths.append(branch.get_path())
	get_tree().set_multiplayer(SceneMultiplayer.new(), _paths[-1])
	var game := COOP.instantiate()
	game.world.save_folder = output.path_join("saves")
	branch.add_child(game)
	return game


func _build_a_hut(game: Node, corner: Vector3i):
	for x in 4:
		for z in 4:
			var is_post: bool = x % 3 == 0 and z % 3 == 0
			for y in range(-1, 3 if is_post else 2 if x == 3 or z == 0 else 0):
				var block := &"cobblestone" if y < 0 else &"log" if is_post else &"planks"
				game.world.set_block(corner + Vector3i(x, y, z), game.world.get_block_id(block))
				await frames(4)
