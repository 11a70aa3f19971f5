extends Node3D
## Follows its agent's path. The agent looks for a new one after each bake.

@export var world: VoxelWorld
@export var agent: NavigationAgent3D
@export var body: Node3D
@export_range(0.0, 20.0, 0.1, "suffix:m/s") var speed := 6.0


func _physics_process(delta: float) -> void:
	if not agent.is_navigation_finished():
		global_position = global_position.move_toward(agent.get_next_path_position(), speed * delta)
	body.visible = body.global_position.y < world.slice_height
	# A navigation mesh makes slopes of the steps, so the body is put on the blocks themselves.
	var ground := world.raycast(global_position + Vector3.UP, Vector3.DOWN, 4.0)
	if ground:
		body.position.y = move_toward(body.position.y, 1.0 - ground.distance, speed * delta)
