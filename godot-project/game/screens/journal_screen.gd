class_name JournalScreen
extends Screen
## Lists the goals. The one that is chosen is the one that the guide and the compass follow.

const REACHED := preload("../items/icons/check.png")
const OPEN := preload("../items/icons/ring.png")

var game: Game

@onready var _list: ItemList = %List


func _ready() -> void:
	var goals := game.catalog.goals
	for goal: Goal in goals:
		_list.add_item(goal.title, REACHED if goal.id in game.player.journal.done else OPEN)
	var current := goals.find(game.player.journal.current(goals))
	_list.select(posmod(current, goals.size()))
	_list.ensure_current_is_visible.call_deferred()
	_show_goal(goals[current])
	%Relics.show_relics(game)


func _show_goal(goal: Goal) -> void:
	%Title.text = goal.title
	%Hint.text = goal.describe(game, Bindings.last_device)


func _on_item_selected(index: int) -> void:
	game.player.journal.chosen = game.catalog.goals[index]
	_show_goal(game.catalog.goals[index])
