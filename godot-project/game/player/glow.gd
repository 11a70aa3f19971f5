class_name Glow
extends OmniLight3D
## The light of a torch or a lamp in hand, or else just enough for eyes that are used to the dark.

@export var carrier: Character


func _ready() -> void:
	light_energy = 0.0
	light_specular = 0.0
	omni_attenuation = 0.5


func _process(delta: float) -> void:
	var held := carrier.held()
	var is_lamp := held != null and held.glow != Color.BLACK
	var darkness := 1.0 - smoothstep(0.2, 0.8, carrier.game.world.sample_light(global_position).v)
	var strength := 1.6 if is_lamp else 0.4 * float(carrier is Player)
	light_energy = move_toward(light_energy, darkness * strength, delta * 2.0)
	light_color = held.glow if is_lamp else Color(0.85, 0.9, 1.0)
	omni_range = 13.0 if is_lamp else 9.0
	visible = light_energy > 0.0
