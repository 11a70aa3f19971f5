class_name ChestScreen
extends Screen
## The inventory beside a chest's.

var game: Game

@onready var _bag: Bag = %Bag


func _ready() -> void:
	_bag.game = game
	_bag.connect_grid(%Contents, game.storage.shown, true)
	first_focus = _bag.first_slot()
