class_name EndingScreen
extends Screen
## The end of the story. The world goes on.

const FANFARE := preload("../sounds/fanfare.wav")

var game: Game


func _ready() -> void:
	%Days.text = tr("It took you until day %d.") % game.outdoors.day.day()
	%Relics.show_relics(game)
	game.effects.play(FANFARE, game.player.eye_position())
