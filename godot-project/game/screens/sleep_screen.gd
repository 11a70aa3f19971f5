class_name SleepScreen
extends Screen
## Fades the view while the player sleeps.

var game: Game


func _ready() -> void:
	create_tween().tween_property(self, ^"self_modulate:a", 1.0, 1.5).from(0.3)


func _process(_delta: float) -> void:
	var everyone := game.roster.characters.values()
	var asleep := everyone.filter(func(who: Character) -> bool: return who.is_sleeping).size()
	%Waiting.text = tr("%d of %d are in bed.") % [asleep, everyone.size()]
	%Waiting.visible = asleep < everyone.size()
	if not game.player.is_sleeping and visible:
		close()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") or event.is_action_pressed(&"pause"):
		_on_get_up_pressed()


func _on_get_up_pressed() -> void:
	game.beds.get_up.rpc_id(Game.SERVER)
