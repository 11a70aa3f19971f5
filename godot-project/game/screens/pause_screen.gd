class_name PauseScreen
extends Screen
## Stops the game, and leads to the settings and back to the title.

var game: Game


func _on_settings_pressed() -> void:
	menus.open(SettingsScreen.create(game.settings))


func _on_leave_pressed() -> void:
	if game.leave() != OK:
		menus.tell("The world could not be saved", game.world.get_last_error())
