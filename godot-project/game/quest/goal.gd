class_name Goal
extends Resource
## A step on the way from the first tree to the beacon's light.

## What saves know it by, and what `Journal.note` is given when it is reached.
@export var id: StringName
@export var title: String
## Braces name an input action, or `relics` for how many the beacon has.
@export_multiline var hint: String
## Owning any of these reaches it.
@export var items: Array[Item] = []
## The kind of marker that the compass keeps in view meanwhile.
@export var marker: StringName


func describe(game: Game, device: Bindings.Device) -> String:
	var blanks := {relics = "%d/%d" % [game.beacon.restored.size(), game.catalog.relics.size()]}
	for action: StringName in [&"mine", &"use", &"inventory", &"map"]:
		blanks[action] = "[%s]" % Bindings.describe(action, device)
	return tr(hint).format(blanks)
