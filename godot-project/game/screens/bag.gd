class_name Bag
extends VBoxContainer
## The player's inventory. A press marks a stack, and a second one moves it.

## If there is one, a press puts the stack in there instead.
var chest: Inventory
var inventory: Inventory:
	set(value):
		inventory = value
		_pack.inventory = value
		_hotbar.inventory = value

var _marked := -1

@onready var _pack: SlotGrid = %Pack
@onready var _hotbar: SlotGrid = %Hotbar


func first_slot() -> Control:
	return _hotbar.get_child(0)


func name_item(item: Item) -> void:
	%ItemName.text = item.title if item else ""


func _on_slot_pressed(slot: int, is_single: bool) -> void:
	if chest:
		inventory.give(slot, chest, 1 if is_single else inventory.count_in(slot))
	elif _marked >= 0:
		inventory.move(_marked, slot)
		_marked = -1
	elif inventory.item_in(slot):
		_marked = slot
	_pack.mark(_marked)
	_hotbar.mark(_marked)
