class_name Guide
extends Label
## Tells the player of the goal that they follow, and when one is reached.

const CHIME := preload("../sounds/chime.wav")

@export var hud: Hud


func _ready() -> void:
	hud.game.player.journal.reached.connect(_on_reached)


func refresh() -> void:
	var game := hud.game
	var goal := game.player.journal.current(game.catalog.goals)
	visible = goal != null and not game.is_creative
	if visible:
		var keys := [&"journal", &"map"].map(Bindings.describe.bind(Bindings.last_device))
		text = goal.describe(game, Bindings.last_device) + "\n" + tr("Journal: %s   Map: %s") % keys


func _on_reached(id: StringName) -> void:
	var game := hud.game
	for goal: Goal in game.catalog.goals:
		if goal.id == id and game.player.is_present and not game.is_creative:
			game.notify(tr("Goal reached: %s") % tr(goal.title))
			game.effects.play(CHIME, game.player.eye_position(), 0.5)
