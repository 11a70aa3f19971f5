class_name SlotGrid
extends GridContainer
## Shows some of an inventory's slots, and tells what the player does to them.

signal slot_pressed(slot: int, how: Storage.Move)
signal slot_pointed_at(item: Item)

const SLOT := preload("slot_button.tscn")
const GROUP := &"slot_grids"

@export var first_slot := 0
@export var slot_count := 27

var inventory: Inventory:
	set(value):
		inventory = value
		inventory.changed.connect(_refresh)
		_refresh()
## The stack that is being moved. A grid without it only shows.
var hand: Inventory:
	set(value):
		hand = value
		add_to_group(GROUP)

var _is_dragging := false


func mark(slot: int) -> void:
	for index: int in get_child_count():
		var is_marked := first_slot + index == slot
		get_child(index).theme_type_variation = &"MarkedSlot" if is_marked else &"Slot"


func _refresh() -> void:
	for slot: int in range(first_slot + get_child_count(), first_slot + slot_count):
		var button: SlotButton = SLOT.instantiate()
		button.gui_input.connect(_on_slot_input.bind(slot))
		button.mouse_entered.connect(_point_at.bind(slot))
		button.focus_entered.connect(_point_at.bind(slot))
		add_child(button)
	for index: int in slot_count:
		var slot := first_slot + index
		get_child(index).show_stack(inventory.item_in(slot), inventory.count_in(slot))


func _on_slot_input(event: InputEvent, slot: int) -> void:
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	var is_press := event.is_pressed() if is_click else event.is_action_pressed(&"ui_accept")
	var is_shifted: bool = event is InputEventWithModifiers and event.shift_pressed
	if is_press and is_shifted or event.is_action_pressed(&"move_across"):
		slot_pressed.emit(slot, Storage.Move.ACROSS)
	elif event.is_action_pressed(&"move_one"):
		slot_pressed.emit(slot, Storage.Move.PART)
	elif is_press:
		_is_dragging = is_click and hand.item_in(0) == null and inventory.item_in(slot) != null
		slot_pressed.emit(slot, Storage.Move.WHOLE)
	elif is_click and _is_dragging:
		_is_dragging = false
		_let_go(event.global_position, get_child(slot - first_slot))


## A drag that ends on its own slot is a click, and leaves the stack in hand.
func _let_go(point: Vector2, origin: SlotButton) -> void:
	for grid: SlotGrid in get_tree().get_nodes_in_group(GROUP):
		for button: SlotButton in grid.get_children():
			if button != origin and button.get_global_rect().grow(2.0).has_point(point):
				grid.slot_pressed.emit(grid.first_slot + button.get_index(), Storage.Move.WHOLE)
				return


func _point_at(slot: int) -> void:
	slot_pointed_at.emit(inventory.item_in(slot))
