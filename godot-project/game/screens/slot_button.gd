class_name SlotButton
extends Button
## One slot of an inventory: its item's picture, and how many there are.


func show_stack(item: Item, count: int) -> void:
	icon = item.icon if item else null
	%Count.text = str(count) if count > 1 else ""
