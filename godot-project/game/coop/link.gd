class_name Link
extends Node
## The connection between a server and its guests.

## Raise it when a request or an item changes.
const VERSION := 1
const MAX_GUESTS := 7
## ENet would otherwise take half a minute to notice that the other side has gone.
const PATIENCE_MS := 8000

@export var game: Game
@export var replicator: VoxelReplicator
@export var doorman: Doorman

## It is null in a game that is played alone.
var peer: ENetMultiplayerPeer


func _ready() -> void:
	if not peer:
		return
	# Guests speak only to the server.
	multiplayer.server_relay = false
	multiplayer.peer_authenticating.connect(_limit_patience)
	multiplayer.connection_failed.connect(end.bind("No game answered at that address."))
	multiplayer.server_disconnected.connect(end.bind("The connection to the host has ended."))
	replicator.refused.connect(func(_peer_id: int, message: String) -> void: end(message))
	doorman.take_post()
	multiplayer.multiplayer_peer = peer
	if not game.is_server:
		_limit_patience(Game.SERVER)


func _exit_tree() -> void:
	if peer:
		peer.close()
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
		multiplayer.auth_callback = Callable()


## Returns what went wrong, if anything.
func open(request: WorldRequest) -> String:
	if request.role == WorldRequest.Role.ALONE:
		return ""
	peer = ENetMultiplayerPeer.new()
	doorman.password = request.password
	if not game.is_server:
		var is_found := peer.create_client(request.address, request.port) == OK
		return "" if is_found else "That address could not be found."
	peer.set_bind_ip(request.address)
	# The spare places are for those who are told why they cannot join.
	if peer.create_server(request.port, MAX_GUESTS * 2) != OK:
		return tr("Port %d could not be opened. Another program may be using it.") % request.port
	return ""


## Sends a guest back to the title.
func end(reason: String) -> void:
	if not game.is_server and game.can_process():
		game.process_mode = PROCESS_MODE_DISABLED
		game.left.emit(reason)


## A guest has no ground until the edits of a place have come.
func has_ground(point: Vector3) -> bool:
	return game.is_server or replicator.peer_has_position(game.player.peer_id, point)


func _limit_patience(peer_id: int) -> void:
	peer.get_peer(peer_id).set_timeout(0, PATIENCE_MS, PATIENCE_MS)
