extends RigidBody3D
## It falls on the server, and is shown to the players who have the ground under it.


func _ready() -> void:
	freeze = not multiplayer.is_server()


## To be called on the server, before it enters the tree.
func show_through(replicator: VoxelReplicator) -> void:
	$Synchronizer.add_visibility_filter(
		func(peer_id: int) -> bool: return replicator.peer_has_position(peer_id, position)
	)
