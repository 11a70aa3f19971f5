extends Node3D
## Paces to and fro under the lamps. One receiver lights all its parts.

@export_range(0.0, 16.0, 0.5, "suffix:m") var reach := 5.0

var _time := 0.7

@onready var _middle := position


func _process(delta: float) -> void:
	_time += delta * 0.25
	position = _middle + Vector3(sin(_time) * reach, 0.0, cos(_time) * 0.6)
	rotation.y = atan2(-cos(_time) * reach, sin(_time) * 0.6)


func build(world: VoxelWorld) -> void:
	var wool := world.create_block_mesh(world.get_block_id(&"wool"))
	var skin := world.create_block_mesh(world.get_block_id(&"dirt"))
	_add_part(wool, Vector3(0.7, 0.6, 1.1), Vector3(0, 0.72, 0))
	_add_part(skin, Vector3(0.36, 0.38, 0.45), Vector3(0, 0.98, -0.68))
	for x: float in [-0.2, 0.2]:
		for z: float in [-0.38, 0.38]:
			_add_part(skin, Vector3(0.16, 0.45, 0.16), Vector3(x, 0.225, z))


func _add_part(mesh: Mesh, size: Vector3, where: Vector3) -> void:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.scale = size
	part.position = where
	add_child(part)
