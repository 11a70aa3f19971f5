class_name Rope
extends MeshInstance3D
## The lead between an animal and the player who holds it. It hides when the animal is let go.

var _animal: Animal


func _init(animal: Animal) -> void:
	_animal = animal
	name = &"Rope"
	top_level = true
	visible = false
	mesh = BoxMesh.new()
	mesh.size = Vector3(0.025, 0.025, 1.0)
	mesh.material = StandardMaterial3D.new()
	mesh.material.albedo_color = Color(0.55, 0.4, 0.22)


func _process(_delta: float) -> void:
	var leader: Character = _animal.game.roster.characters.get(_animal.leader)
	visible = leader != null
	if leader:
		var neck := _animal.glider.transform * Vector3(0.0, _animal.size.y * 0.7, -0.3)
		var hand := leader.transform * Vector3(0.3, 1.1, -0.3)
		transform = Transform3D(
			Basis(Quaternion(Vector3.BACK, neck.direction_to(hand))), neck.lerp(hand, 0.5)
		)
		scale.z = maxf(neck.distance_to(hand), 0.01)
