class_name Effects
extends Node3D
## Sounds and flying chips, and the birds and crickets behind it all.

const CHIPS := preload("chips.tscn")
const SOUNDS := "res://godot-project/game/sounds"
const EARSHOT := 32.0
const MAX_SOUNDS := 16
const FADE_SECONDS := 3.0
const FADE_STEP_SECONDS := 0.25

@export var outdoors: Outdoors
@export var catalog: Catalog
@export var birds: AudioStreamPlayer
@export var crickets: AudioStreamPlayer

var _voices: Array[AudioStreamPlayer3D] = []
var _since_fading := 0.0


func _process(delta: float) -> void:
	# Godot's audio thread can crash if a volume changes in every frame of a fast game.
	_since_fading += delta
	if _since_fading < FADE_STEP_SECONDS or not get_viewport().get_camera_3d():
		return
	_since_fading = 0.0
	var ear := outdoors.cell_at(get_viewport().get_camera_3d().global_position)
	var openness := maxi(outdoors.world.get_sky_light(ear), 0) / 15.0
	var is_night := outdoors.day.is_night()
	_fade(birds, openness * float(not is_night))
	_fade(crickets, openness * float(is_night))


func play(sound: AudioStream, where: Vector3, loudness := 1.0, pitch := 1.0) -> void:
	if not _is_in_earshot(where):
		return
	# When there are too many, the oldest gives way.
	var voice: AudioStreamPlayer3D
	if _voices.size() < MAX_SOUNDS:
		voice = AudioStreamPlayer3D.new()
		voice.max_distance = EARSHOT
		voice.max_db = 0.0
		add_child(voice)
	else:
		voice = _voices.pop_front()
	_voices.append(voice)
	voice.stream = sound
	voice.position = where
	voice.volume_linear = loudness
	voice.max_db = voice.volume_db
	voice.pitch_scale = pitch * randf_range(0.9, 1.1)
	voice.play()


## For the server, whose guests hear it too.
func play_for_all(sound: AudioStream, where: Vector3, loudness := 1.0, pitch := 1.0) -> void:
	_play_file.rpc(sound.resource_path.get_file(), where, loudness, pitch)


@rpc("call_local")
func knock(block: StringName, where: Vector3, loudness: float, pitch := 1.0) -> void:
	play(catalog.substance_of(block).sound, where, loudness, pitch)


## Throws bits of a block from a cube of the size `spread`.
@rpc("call_local")
func chip(block: StringName, where: Vector3, count: int, spread: float) -> void:
	var type := outdoors.world.get_block_type(outdoors.world.get_block_id(block))
	if not type or not _is_in_earshot(where):
		return
	var chips: CPUParticles3D = CHIPS.instantiate()
	chips.position = where
	chips.amount = count
	chips.emission_box_extents = Vector3.ONE * spread / 2.0
	chips.color = outdoors.light_at(where) * type.tint
	chips.material_override.albedo_texture = type.texture
	chips.finished.connect(chips.queue_free)
	add_child(chips)
	chips.restart()


@rpc("call_local")
func _play_file(file: String, where: Vector3, loudness: float, pitch: float) -> void:
	play(load(SOUNDS.path_join(file.get_file().get_basename() + ".wav")), where, loudness, pitch)


func _is_in_earshot(where: Vector3) -> bool:
	var camera := get_viewport().get_camera_3d()
	return camera != null and camera.global_position.distance_to(where) < EARSHOT


func _fade(player: AudioStreamPlayer, goal: float) -> void:
	if absf(player.volume_linear - goal) > 0.001:
		player.volume_linear = move_toward(
			player.volume_linear, goal, FADE_STEP_SECONDS / FADE_SECONDS
		)
