class_name Guide
extends Label
## Tells a new player what to do next, until the first day's tasks are done.

## The item whose owning ends each step, and the step's hint. Braces name input actions.
const STEPS: Dictionary[StringName, String] = {
	&"log": "Find a tree, and hold {mine} on its trunk.",
	&"planks": "Press {inventory} and make planks.",
	&"workbench": "Make a workbench from planks.",
	&"wooden_pickaxe": "Place the workbench with {use}. Make sticks, and then a pickaxe.",
	&"cobblestone": "Dig down to the rock, and mine it with the pickaxe.",
	&"coin": "Follow the compass to the village, and sell something to its trader.",
}

@export var hud: Hud


func _ready() -> void:
	hud.game.player.inventory.changed.connect(_check_progress)


func _process(_delta: float) -> void:
	visible = hud.game.guide_step < STEPS.size() and not hud.game.is_creative
	if visible:
		var buttons := {}
		for action: StringName in [&"mine", &"use", &"inventory"]:
			buttons[action] = "[%s]" % Bindings.describe(action, hud.device)
		text = tr(STEPS.values()[hud.game.guide_step]).format(buttons)


## A later step's item skips those before it.
func _check_progress() -> void:
	var game := hud.game
	for step: int in range(game.guide_step, STEPS.size()):
		if game.player.inventory.count_of(game.catalog.item(STEPS.keys()[step])) > 0:
			game.guide_step = step + 1
