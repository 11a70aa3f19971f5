extends CharacterBody3D
## A character with its feet at its origin, which falls and walks at `walk`.

var walk := Vector3.ZERO


func _init():
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.3
	shape.shape.height = 1.8
	shape.position.y = 0.9
	add_child(shape)
	safe_margin = 0.01


func _physics_process(delta):
	velocity = Vector3(walk.x, velocity.y - 25.0 * delta, walk.z)
	move_and_slide()
