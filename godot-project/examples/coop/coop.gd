extends Node3D
## Build together, and drop crates that the server moves. `cargo serve` hosts it with no window.

const Lobby := preload("lobby.gd")
const Crate := preload("crate.gd")
const PLAYER := preload("res://addons/voxel_world/player/player.tscn")
const AVATAR := preload("avatar.tscn")
const CRATE := preload("crate.tscn")
const MOST_CRATES := 32

@export var world: VoxelWorld
@export var replicator: VoxelReplicator
@export var lobby: Lobby
@export var avatars: Node3D
@export var crates: Node3D

## It is null in the lobby, and on a dedicated server.
var player: CharacterBody3D

var _is_dedicated := OS.has_feature("dedicated_server") or "--serve" in OS.get_cmdline_user_args()


func _ready() -> void:
	# A client's own source does not matter, since it is sent the server's landscape.
	world.source = VoxelLandscape.create_default()
	$Camera.position = world.find_spawn() + Vector3.UP * 12.0
	multiplayer.peer_connected.connect(_add_avatar)
	multiplayer.peer_disconnected.connect(_remove_avatar)
	multiplayer.connection_failed.connect(leave.bind("No server has answered."))
	multiplayer.server_disconnected.connect(leave.bind("The server has gone."))
	replicator.synchronized.connect(_start_playing)
	replicator.refused.connect(_on_refused)
	replicator.edit_rejected.connect(
		func(_edit: Dictionary, reason: String) -> void: lobby.say("Undone: " + reason)
	)
	if _is_dedicated:
		_serve()


func _physics_process(_delta: float) -> void:
	if player:
		# Where the edits have not come, there is no ground to stand on.
		var own_id := multiplayer.get_unique_id()
		player.set_physics_process(replicator.peer_has_position(own_id, player.position))
		_move_avatar.rpc(player.position, get_viewport().get_camera_3d().global_rotation.y)


func _unhandled_key_input(event: InputEvent) -> void:
	if player and event.is_pressed() and not event.is_echo() and event.keycode == KEY_Q:
		drop_crate.rpc_id(1, get_viewport().get_camera_3d().to_global(Vector3.FORWARD * 2.0))


func host() -> Error:
	var error := world.open_slot("co-op")
	if error == OK:
		error = lobby.listen()
	if error != OK:
		leave("Cannot host: %s." % error_string(error))
	elif not _is_dedicated:
		_start_playing()
	return error


func join() -> void:
	if lobby.call_server() != OK:
		leave("That is no address.")


## Back to the lobby.
func leave(reason: String) -> void:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	for node: Node in avatars.get_children() + ([player] if player else []):
		node.queue_free()
	player = null
	world.close_slot()
	lobby.open(reason)


@rpc("any_peer", "call_local")
func drop_crate(place: Vector3) -> void:
	var sender := multiplayer.get_remote_sender_id()
	if multiplayer.is_server() and replicator.peer_has_position(sender, place):
		if crates.get_child_count() >= MOST_CRATES:
			crates.get_child(0).free()
		var crate: Crate = CRATE.instantiate()
		crate.position = place
		crate.show_through(replicator)
		crates.add_child(crate, true)
		world.track_body(crate)


func _serve() -> void:
	var arguments := OS.get_cmdline_user_args()
	var option := func(key: String, default: String) -> String:
		var index := arguments.find(key)
		return arguments[index + 1] if index >= 0 and index + 1 < arguments.size() else default
	lobby.port.value = option.call("--port", str(lobby.port.value)).to_float()
	lobby.bind_address = option.call("--bind", lobby.bind_address)
	lobby.websocket.button_pressed = "--websocket" in arguments
	world.save_folder = option.call("--saves", world.save_folder)
	world.saved.connect(func() -> void: print("Saved %d edits" % world.get_stats().edited_cells))
	# The world saves itself as it leaves the tree.
	replicator.stop_requested.connect(get_tree().quit)
	# The lobby's camera would have the terrain drawn for nobody.
	$Camera.free()
	Engine.max_fps = 60
	if host() == OK:
		print("Serving on port %d" % lobby.port.value)
	else:
		printerr(lobby.message.text)
		get_tree().quit(1)


func _start_playing() -> void:
	if not player:
		player = PLAYER.instantiate()
		add_child(player)
		lobby.close()
	player.position = world.find_spawn()


func _add_avatar(id: int) -> void:
	var avatar: VoxelObserver = AVATAR.instantiate()
	avatar.name = str(id)
	avatar.peer_id = id
	avatar.position = world.find_spawn()
	# It shows once it has moved, which a dedicated server's never does.
	avatar.hide()
	avatars.add_child(avatar)
	print("Player %d has joined" % id)


func _remove_avatar(id: int) -> void:
	if avatars.has_node(str(id)):
		avatars.get_node(str(id)).queue_free()


@rpc("any_peer", "unreliable_ordered")
func _move_avatar(place: Vector3, heading: float) -> void:
	var avatar: Node3D = avatars.get_node_or_null(str(multiplayer.get_remote_sender_id()))
	if avatar and place.is_finite() and is_finite(heading):
		avatar.transform = Transform3D(Basis(Vector3.UP, heading), place)
		avatar.show()


## The client hears why first, and then closes the connection itself.
func _on_refused(_peer_id: int, message: String) -> void:
	if not multiplayer.is_server():
		get_tree().create_timer(0.5).timeout.connect(leave.bind(message))
