class_name SlotGrid
extends GridContainer
## Shows some of an inventory's slots.

## `is_single` asks for one item, and not the whole stack.
signal slot_pressed(slot: int, is_single: bool)
signal slot_pointed_at(item: Item)

const SLOT := preload("slot_button.tscn")

@export var first_slot := 0
@export var slot_count := 27

var inventory: Inventory:
	set(value):
		inventory = value
		inventory.changed.connect(_refresh)
		_refresh()


func mark(slot: int) -> void:
	for index: int in get_child_count():
		var is_marked := first_slot + index == slot
		get_child(index).theme_type_variation = &"MarkedSlot" if is_marked else &"Slot"


func _refresh() -> void:
	for slot: int in range(first_slot + get_child_count(), first_slot + slot_count):
		var button: SlotButton = SLOT.instantiate()
		button.pressed.connect(slot_pressed.emit.bind(slot, false))
		button.gui_input.connect(_on_slot_input.bind(slot))
		button.mouse_entered.connect(_point_at.bind(slot))
		button.focus_entered.connect(_point_at.bind(slot))
		add_child(button)
	for index: int in slot_count:
		var slot := first_slot + index
		get_child(index).show_stack(inventory.item_in(slot), inventory.count_in(slot))


func _on_slot_input(event: InputEvent, slot: int) -> void:
	if event.is_action_pressed(&"move_one"):
		slot_pressed.emit(slot, true)


func _point_at(slot: int) -> void:
	slot_pointed_at.emit(inventory.item_in(slot))
