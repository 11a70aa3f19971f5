class_name Bag
extends VBoxContainer
## The player's inventory on a screen, and the stack that is being moved.

var game: Game:
	set(value):
		game = value
		connect_grid(%Pack, game.player.inventory, false)
		connect_grid(%Hotbar, game.player.inventory, false)

@onready var _carried: SlotButton = %Carried


func _ready() -> void:
	if Bindings.last_device == Bindings.Device.GAMEPAD:
		%Help.text = "A takes a stack and puts it down. X takes half, or puts one. RB sends it across."


func _process(_delta: float) -> void:
	var hand := game.player.carried
	_carried.show_stack(hand.item_in(0), hand.count_in(0))
	_carried.visible = hand.item_in(0) != null
	var focus := get_viewport().gui_get_focus_owner()
	if focus and not Bindings.is_pointing:
		_carried.global_position = focus.global_position + Vector2(14.0, -24.0)
	else:
		_carried.global_position = get_global_mouse_position() - _carried.size / 2.0


func first_slot() -> Control:
	return %Hotbar.get_child(0)


func connect_grid(grid: SlotGrid, inventory: Inventory, is_chest: bool) -> void:
	grid.inventory = inventory
	grid.hand = game.player.carried
	grid.slot_pointed_at.connect(
		func(item: Item) -> void: %ItemName.text = item.title if item else ""
	)
	grid.slot_pressed.connect(
		func(slot: int, how: Storage.Move) -> void:
			game.storage.move.rpc_id(Game.SERVER, is_chest, slot, how)
	)


## For clicks that fall beside the screen's panel.
func throw_carried(event: InputEvent) -> void:
	if (
		event is InputEventMouseButton
		and event.is_pressed()
		and event.button_index == MOUSE_BUTTON_LEFT
	):
		game.storage.throw_carried.rpc_id(Game.SERVER)
