class_name PauseScreen
extends Screen
## Stops a game that is played alone, and leads to the settings and back to the title.

var game: Game


func _ready() -> void:
	%Peaceful.visible = game.is_server and not game.is_creative
	%Peaceful.set_pressed_no_signal(game.is_peaceful)
	%Company.visible = game.link.peer != null
	if game.link.peer:
		%Heading.text = "The game goes on"
		%Company.text = _describe_company()
	if not game.is_server:
		%Leave.text = "Leave the game"


func _describe_company() -> String:
	var name_of := func(who: Character) -> String: return who.nickname
	var lines := [tr("Players: %s") % ", ".join(game.roster.characters.values().map(name_of))]
	for address: String in IP.get_local_addresses() if game.is_server else []:
		if "." in address and not address.begins_with("127.") and lines.size() < 4:
			lines.append(
				tr("Your address: %s:%d") % [address, game.link.peer.host.get_local_port()]
			)
	return "\n".join(lines)


func _on_peaceful_toggled(is_on: bool) -> void:
	game.is_peaceful = is_on
	game.share_conditions()


func _on_settings_pressed() -> void:
	menus.open(SettingsScreen.create(game.settings))


func _on_leave_pressed() -> void:
	if game.leave() != OK:
		menus.tell("The world could not be saved", game.world.get_last_error())
