class_name JoiningScreen
extends Screen
## Hides a server's world until the ground around the player has come.

var game: Game


func _process(_delta: float) -> void:
	var is_admitted := game.player.peer_id != Game.SERVER and game.link.replicator.is_synchronized()
	var has_ground := is_admitted and game.link.has_ground(game.player.position)
	%Progress.ratio = game.world.get_load_progress() if has_ground else 0.0
	if %Progress.ratio == 1.0 and visible:
		close()


func _on_cancel_pressed() -> void:
	game.link.end("")
