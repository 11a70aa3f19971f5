class_name DeathScreen
extends Screen
## Says what killed the player, and stays until they are alive again.

var game: Game


func _ready() -> void:
	%Cause.text = game.player.vitals.cause
	%Pack.visible = not game.atlas.nearest(Atlas.PACK).is_empty()


func _process(_delta: float) -> void:
	if game.player.vitals.is_alive() and visible:
		close()


func _on_revive_pressed() -> void:
	game.survival.revive.rpc_id(Game.SERVER)
