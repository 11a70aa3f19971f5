class_name Glow
extends OmniLight3D
## The light of a torch in hand, or else just enough for eyes that are used to the dark.

@export var player: Player


func _process(delta: float) -> void:
	var world := player.game.world
	var held := player.held()
	var type := world.get_block_type(world.get_block_id(held.block)) if held else null
	var is_lamp := type != null and type.light_emission > 10
	var darkness := 1.0 - smoothstep(0.2, 0.8, player.game.outdoors.light_at(global_position).v)
	light_energy = move_toward(light_energy, darkness * (1.1 if is_lamp else 0.2), delta * 2.0)
	light_color = Color(1.0, 0.8, 0.55) if is_lamp else Color(0.85, 0.9, 1.0)
	omni_range = 13.0 if is_lamp else 9.0
	visible = light_energy > 0.0
