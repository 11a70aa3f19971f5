class_name Journal
extends RefCounted
## The goals that a player has reached, in any order.

signal changed
signal reached(id: StringName)

var done: Array[StringName] = []
## The one that the player has chosen to follow, if any.
var chosen: Goal


func note(id: StringName) -> void:
	if id not in done:
		done.append(id)
		changed.emit()
		reached.emit(id)


func note_items(inventory: Inventory, goals: Array[Goal]) -> void:
	for goal: Goal in goals:
		if goal.id not in done and goal.items.any(inventory.count_of):
			note(goal.id)


## The chosen goal, or else the first that is open. It is null when all are reached.
func current(goals: Array[Goal]) -> Goal:
	if chosen and chosen.id not in done:
		return chosen
	var index := goals.find_custom(func(goal: Goal) -> bool: return goal.id not in done)
	return goals[index] if index >= 0 else null
