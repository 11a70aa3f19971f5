extends "harness.gd"
## Joining, and a crowded server, over ENet on the loopback address.

const LOOPBACK := "127.0.0.1"
const PLAYERS := 100
const EDITS_A_SECOND := 10
const ONE_WAY_MS := 75

var _port: int


## Stands between one client and the server, and delays all that they send.
class Relay:
	extends Node

	var front := PacketPeerUDP.new()
	var _back := PacketPeerUDP.new()
	var _waiting := []

	func _init(server_port: int) -> void:
		front.bind(0, LOOPBACK, 1 << 20)
		_back.bind(0, LOOPBACK, 1 << 20)
		_back.set_dest_address(LOOPBACK, server_port)

	func _process(_delta: float) -> void:
		for ends in [[front, _back], [_back, front]]:
			while ends[0].get_available_packet_count() > 0:
				_waiting.append([Time.get_ticks_msec() + ONE_WAY_MS, ends[1], ends[0].get_packet()])
				if ends[0] == front:
					front.set_dest_address(LOOPBACK, front.get_packet_port())
		while _waiting and _waiting[0][0] <= Time.get_ticks_msec():
			var due: Array = _waiting.pop_front()
			due[1].put_packet(due[2])


## A game's own RPCs.
class Echo:
	extends Node

	var round_trips := []
	var place

	@rpc
	func send_to(where: Vector3i) -> void:
		place = where

	@rpc("any_peer", "reliable")
	func ping(sent: int) -> void:
		if multiplayer.is_server():
			ping.rpc_id(multiplayer.get_remote_sender_id(), sent)
		else:
			round_trips.append(Time.get_ticks_msec() - sent)


func _join() -> Dictionary:
	var server := _serve()
	server.collision_distance = 0
	server.multiplayer.peer_connected.connect(_add_observer.bind(server, Vector3.ZERO))
	server.view_distance = 2048
	server.horizon_distance = 16384
	var figures := {unedited_kb = await _bytes_to_join(server) / 1e3}
	server.view_distance = 256
	_build_town(server)
	figures.town_edits = server.get_stats().edited_cells
	figures.town_kb = await _bytes_to_join(server) / 1e3

	# Noise does not compress, so it fills the window with as many bytes as there can be.
	var noise := VoxelVolume.new()
	noise.size = Vector3i(128, 64, 128)
	var blocks := noise.get_blocks()
	for index in blocks.size():
		blocks[index] = (1 + randi() % 60) << 4 | randi() % 16
	noise.set_blocks(blocks)
	server.paste(noise, Vector3i(100, 100, 0))
	var all: int = server.get_stats().edited_cells
	var relay := Relay.new(_port)
	root.add_child(relay)
	_port = relay.front.get_local_port()
	server.view_distance = 0
	var client := _dial()
	await _replicator(client).synchronized
	var idle := await _ping_until(client, func(echo): return echo.round_trips.size() > 60)
	server.view_distance = 256
	var busy := await _ping_until(
		client, func(_echo): return client.get_stats().edited_cells == all
	)
	var round_trip: float = idle.reduce(func(sum, own): return sum + own) / float(idle.size())
	return figures.merged({rpc_delay_round_trips = (busy.max() - round_trip) / round_trip})


## The players are in a process of their own, so that only the server is measured.
func _players(collision_distance := 0) -> Dictionary:
	var server := _serve()
	server.vertical_view_distance = 32
	server.collision_distance = collision_distance
	var places := []
	server.multiplayer.peer_connected.connect(
		func(id):
			var above := Vector3(places.size() % 10 * 1000, 190, places.size() / 10 * 1000)
			places.append(server.raycast(above, Vector3.DOWN, 256).position)
			_add_observer(id, server, places[-1])
	)
	var accepted := [0]
	_replicator(server).edit_accepted.connect(func(_id, _edit): accepted[0] += 1)
	await settle(server)
	var before := usage()
	var path := ProjectSettings.globalize_path("res://")
	var arguments := [
		"--headless", "--quiet", "--path", path, "--script", get_script().resource_path
	]
	var crowd := OS.create_process(
		OS.get_executable_path(), arguments + ["--", "crowd", str(_port)]
	)
	while places.size() < PLAYERS or server.get_load_progress() < 1.0:
		await frames(1)
	for observer: VoxelObserver in server.find_children("*", "VoxelObserver", false, false):
		server.get_node("../Echo").send_to.rpc_id(observer.peer_id, observer.position)
	await frames(180)
	frame_costs.clear()
	accepted[0] = 0
	var start := Time.get_ticks_msec()
	await frames(600)
	var figures := {
		edits_a_second = accepted[0] * 1e3 / (Time.get_ticks_msec() - start),
		frame_ms = Array(frame_costs).reduce(func(sum, cost): return sum + cost) / 600,
		p99_ms = frame_figures().p99_ms,
		mib_per_player = usage_since(before).get("memory_mib", NAN) / PLAYERS,
	}
	OS.kill(crowd)
	return figures


func _players_with_colliders() -> Dictionary:
	return await _players(32)


## Digs and builds for each player, until the server has gone.
func _crowd() -> Dictionary:
	_port = folder.to_int()
	var clients := range(PLAYERS).map(func(_index): return _dial())
	var turn := 0
	while clients[0].multiplayer.multiplayer_peer.get_connection_status():
		await frames(1)
		turn += 1
		for index in range(turn % (60 / EDITS_A_SECOND), PLAYERS, 60 / EDITS_A_SECOND):
			var place = clients[index].get_node("../Echo").place
			if place != null and _replicator(clients[index]).is_synchronized():
				var offset := Vector3i(randi() % 11, randi() % 7, randi() % 11) - Vector3i(5, 3, 5)
				clients[index].set_block(place + offset, randi() % 2 * (1 + randi() % 3))
	return {}


func _new_world() -> VoxelWorld:
	var branch := SubViewport.new()
	branch.own_world_3d = true
	root.add_child(branch, true)
	set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	var world := VoxelWorld.new()
	world.add_child(VoxelReplicator.new(), true)
	branch.add_child(world, true)
	var echo := Echo.new()
	echo.name = "Echo"
	branch.add_child(echo)
	return world


func _replicator(world: VoxelWorld) -> VoxelReplicator:
	return world.get_node("VoxelReplicator")


func _serve() -> VoxelWorld:
	var world := _new_world()
	world.source = VoxelLandscape.create_default()
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(LOOPBACK)
	peer.create_server(0, PLAYERS)
	_port = peer.host.get_local_port()
	world.multiplayer.server_relay = false
	world.multiplayer.multiplayer_peer = peer
	return world


func _dial() -> VoxelWorld:
	var world := _new_world()
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(LOOPBACK, _port)
	world.multiplayer.multiplayer_peer = peer
	return world


func _add_observer(peer_id: int, world: VoxelWorld, place: Vector3) -> void:
	var observer := VoxelObserver.new()
	observer.peer_id = peer_id
	observer.position = place
	world.add_child(observer)


## All that ENet sends, with every header, until the horizon's sketches have followed too.
func _bytes_to_join(server: VoxelWorld) -> float:
	var host: ENetConnection = server.multiplayer.multiplayer_peer.host
	host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
	var client := _dial()
	await _replicator(client).synchronized
	await frames(240)
	client.multiplayer.multiplayer_peer.close()
	var is_whole: bool = client.get_stats().edited_cells == server.get_stats().edited_cells
	return host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA) if is_whole else INF


## Houses of several sizes and materials, with windows, furniture and stepped roofs.
func _build_town(world: VoxelWorld) -> void:
	seed(1)
	var any := func(names): return world.get_block_id(names.pick_random())
	var plot := 0
	while world.get_stats().edited_cells < 100_000:
		var corner := Vector3(plot % 14 * 19 - 130, randi() % 6, plot / 14 * 19 - 130)
		var house := AABB(corner, Vector3(7 + randi() % 7, 5 + randi() % 4, 7 + randi() % 7))
		world.fill_box(house, any.call([&"planks", &"stone", &"log"]))
		world.fill_box(house.grow(-1), VoxelWorld.AIR)
		for step in 3:
			var eaves := AABB(house.end * Vector3.UP + corner * Vector3(1, 0, 1), house.size)
			eaves = eaves.grow(1 - step)
			eaves.position.y = house.end.y + step
			eaves.size.y = 1
			world.fill_box(eaves, world.get_block_id(&"roof_slab" if step == 2 else &"planks"))
		for _piece in 30:
			var cell := Vector3i(corner + house.size * Vector3(randf(), randf(), randf()))
			world.set_block(
				cell, any.call([&"glass_pane", &"torch", &"fence", &"door"]), randi() % 4
			)
		plot += 1


## The round trips, in milliseconds, of a ping in each frame until then.
func _ping_until(client: VoxelWorld, is_done: Callable) -> Array:
	var echo: Echo = client.get_node("../Echo")
	echo.round_trips = []
	while not is_done.call(echo):
		echo.ping.rpc_id(1, Time.get_ticks_msec())
		await frames(1)
	return echo.round_trips


func _stream() -> Dictionary:
	var server := _serve()
	server.collision_distance = 0
	server.multiplayer.peer_connected.connect(_add_observer.bind(server, Vector3.ZERO))
	var client := _dial()
	await _replicator(client).synchronized
	var host: ENetConnection = server.multiplayer.multiplayer_peer.host
	host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
	for _frame in 300:
		for _edit in 17:
			var cell := Vector3i(randi() % 256, randi() % 64, randi() % 256) - Vector3i(128, 0, 128)
			server.set_block(cell, 1 + randi() % 60)
		await frames(1)
	await frames(30)
	var bytes := host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
	return {bytes_per_edit = bytes / client.get_stats().edited_cells}
