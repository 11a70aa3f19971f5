class_name ChestScreen
extends Screen
## The inventory beside a chest's. A press moves a stack across.

var player: Inventory
var chest: Inventory

@onready var _bag: Bag = %Bag
@onready var _contents: SlotGrid = %Contents


func _ready() -> void:
	_bag.inventory = player
	_bag.chest = chest
	_contents.inventory = chest
	_contents.slot_pointed_at.connect(_bag.name_item)
	first_focus = _bag.first_slot()


func _on_slot_pressed(slot: int, is_single: bool) -> void:
	chest.give(slot, player, 1 if is_single else chest.count_in(slot))
