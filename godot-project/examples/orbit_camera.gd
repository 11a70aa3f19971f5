extends Camera3D
## Circles a bounded world. A left click digs a hole where the mouse points.

@export var world: VoxelWorld
@export_range(0.0, 1.0, 0.01, "suffix:rad/s") var speed := 0.1

var _angle := 0.7


func _process(delta: float) -> void:
	_angle += speed * delta
	var size := Vector3(world.bounds_max - world.bounds_min)
	var center := Vector3(world.bounds_min) + size * Vector3(0.5, 0.2, 0.5)
	var offset := Vector3(0.0, 0.45, 0.85).rotated(Vector3.UP, _angle) * size.x
	look_at_from_position(center + offset, center)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var mouse := click.position
		var hit := world.raycast(project_ray_origin(mouse), project_ray_normal(mouse), 500.0)
		if hit:
			world.fill_sphere(hit.cell, 3.0, VoxelWorld.AIR)
