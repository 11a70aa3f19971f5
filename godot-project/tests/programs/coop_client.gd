extends SceneTree
## Plays the co-op example as one of two clients, and prints each state of its world.
##
##   godot --headless --script coop_client.gd -- PORT enet|websocket PLAYER_NUMBER

const COOP := preload("res://godot-project/examples/coop/coop.tscn")

var _coop := COOP.instantiate()
var _world: VoxelWorld = _coop.world
var _visits := 0
var _said: String


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	Engine.max_fps = 60
	_world.view_distance = 32
	_coop.lobby.port.value = arguments[0].to_int()
	_coop.lobby.websocket.button_pressed = arguments[1] == "websocket"
	_coop.replicator.synchronized.connect(func(): _visits += 1)
	root.add_child.call_deferred(_coop)
	await _coop.replicator.synchronized
	await _build(arguments[2].to_int())
	print("built")


func _process(_delta):
	if not _coop.is_inside_tree():
		return
	if _coop.multiplayer.multiplayer_peer is OfflineMultiplayerPeer:
		if Engine.get_process_frames() % 30 == 0:
			_coop.join()
	elif _coop.player:
		var edits := _world.get_edited_chunks().map(_world.get_chunk_edits)
		var state := (
			"visit %d: %d edits, %d" % [_visits, _world.get_stats().edited_cells, edits.hash()]
		)
		if state != _said:
			_said = state
			print(state)


## Both players set one cell, each to its own block. The rest is for the server to move.
func _build(number: int):
	var corner := _world.local_to_map(_world.find_spawn()) + Vector3i(0, 8, number * 3)
	_world.set_block(corner + Vector3i(-2, 0, -number * 3), 1 + number)
	_world.set_block(corner + Vector3i(6, 0, 0), _world.get_block_id(&"stone"))
	_world.set_block(corner + Vector3i(6, 3, 0), _world.get_block_id(&"sand"))
	for shape in [[0, &"stone_slab", 0.5], [3, &"door", 2.0]]:
		var cell := corner + Vector3i(shape[0], 0, 0)
		_world.set_block(cell + Vector3i.DOWN, _world.get_block_id(&"stone"))
		_world.set_block(cell, _world.get_block_id(shape[1]))
		var middle := Vector3(cell) + Vector3(0.5, 3.0, 0.5)
		var rest := Vector3(middle.x, cell.y + shape[2] + 0.4, middle.z)
		_coop.drop_crate.rpc_id(1, middle)
		# It must stay there, and not only pass by.
		var frames_at_rest := 0
		while frames_at_rest < 30:
			await process_frame
			var is_there := func(crate): return crate.position.distance_to(rest) < 0.1
			frames_at_rest = frames_at_rest + 1 if _coop.crates.get_children().any(is_there) else 0
	while _world.get_block(corner + Vector3i(6, 1, 0)) != _world.get_block_id(&"sand"):
		await process_frame
