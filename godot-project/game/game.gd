class_name Game
extends Node3D
## Opens the player's world, and keeps the player's place in it.

const SLOT := "world"
const PLAYER_KEY := "player"

@export var world: VoxelWorld
@export var player: Player
@export var hud: Hud


func _ready() -> void:
	var tour := Tour.from_command_line(self)
	world.save_failed.connect(hud.show_notice)
	world.save_recovered.connect(hud.show_notice)
	world.saving.connect(_on_world_saving)
	if world.open_slot(SLOT) != OK:
		hud.show_notice("Playing without saving: %s" % world.get_last_error())
	player.restore(world.get_save_value(PLAYER_KEY, {}))
	if tour:
		add_child(tour)


func _on_world_saving() -> void:
	world.set_save_value(PLAYER_KEY, player.to_save())
