extends "case.gd"
## Tests with a server and its clients in one process, on the loopback address.

const LOOPBACK := "127.0.0.1"

var port: int
var _branches := []


func _exit_tree():
	for branch in _branches:
		branch.api.multiplayer_peer.close()
		get_tree().set_multiplayer(null, branch.path)


## A part of the tree with a 3D world and a `multiplayer` of its own.
func new_branch() -> SubViewport:
	var branch := SubViewport.new()
	branch.own_world_3d = true
	add_child(branch, true)
	_branches.append({api = SceneMultiplayer.new(), path = branch.get_path()})
	get_tree().set_multiplayer(_branches[-1].api, branch.get_path())
	return branch


## A flat world with a replicator, in a branch of its own.
func shared_world() -> VoxelWorld:
	var world := new_flat_world()
	world.name = "World"
	world.add_child(VoxelReplicator.new(), true)
	new_branch().add_child(world)
	return world


func replicator_of(world: VoxelWorld) -> VoxelReplicator:
	return world.get_node("VoxelReplicator")


## Each client gets an observer at the origin, which is named after it.
func serve(world := shared_world()) -> VoxelWorld:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(LOOPBACK)
	peer.create_server(0)
	port = peer.host.get_local_port()
	world.multiplayer.multiplayer_peer = peer
	world.multiplayer.peer_connected.connect(add_observer.bind(world))
	return world


func add_observer(peer_id: int, world: VoxelWorld) -> VoxelObserver:
	var own := VoxelObserver.new()
	own.name = str(peer_id)
	own.peer_id = peer_id
	own.position.y = GROUND + 1
	world.add_child(own)
	return own


func dial(node: Node):
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(LOOPBACK, port)
	node.multiplayer.multiplayer_peer = peer


func join(world := shared_world()) -> VoxelWorld:
	dial(world)
	await replicator_of(world).synchronized
	return world


func until(condition: Callable):
	while not condition.call():
		await frames(1)
