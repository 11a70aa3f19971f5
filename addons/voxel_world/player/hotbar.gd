extends VBoxContainer
## The blocks that the player has at hand, and the list of all the others.

signal held_changed(block: StringName)
signal list_used

const ICON_SIZE := 48
## The bar starts with those of these that the world has, and then with its first blocks.
const FAVORITES: Array[StringName] = [
	&"planks",
	&"cobblestone",
	&"bricks",
	&"log",
	&"glass",
	&"plank_stairs",
	&"plank_slab",
	&"grass",
	&"torch",
]

var is_list_open: bool:
	get:
		return _list.visible
	set(value):
		_list.visible = value

var _block_set: VoxelBlockSet
var _is_outdated := true
var _icons: Dictionary[StringName, Texture2D]
var _at_hand: Array[StringName]
var _slot := 0

@onready var _list: ItemList = $List
@onready var _title: Label = $Title
@onready var _slots: HBoxContainer = $Slots
@onready var _first_slot: Button = $Slots/Slot


func _ready() -> void:
	for index: int in FAVORITES.size() - 1:
		_slots.add_child(_first_slot.duplicate())
	for slot: Button in _slots.get_children():
		slot.get_node(^"Key").text = str(slot.get_index() + 1)
		slot.pressed.connect(_select.bind(slot.get_index()))


## Takes up the world's blocks, if they have changed.
func follow(world: VoxelWorld) -> void:
	if world.blocks == _block_set and not _is_outdated:
		return
	_block_set = world.blocks
	_is_outdated = false
	if _block_set and not _block_set.changed.is_connected(_outdate):
		_block_set.changed.connect(_outdate)
	_icons.clear()
	_list.clear()
	var id := 1
	while world.get_block_type(id):
		var type := world.get_block_type(id)
		# A built-in block may have given its name to one of the game's own.
		if world.get_block_name(id) != type.name + " (built-in)":
			_icons[type.name] = _icon_of(type)
			_list.add_item(type.name.capitalize(), _icons[type.name])
		id += 1
	var wanted := _at_hand + FAVORITES + _icons.keys()
	_at_hand.clear()
	for block: StringName in wanted:
		if block in _icons and block not in _at_hand and _at_hand.size() < FAVORITES.size():
			_at_hand.append(block)
	_select(_slot)


## Follows the wheel and the number keys.
func switch_slot(event: InputEvent) -> void:
	if event is InputEventKey and event.physical_keycode - KEY_1 in range(_at_hand.size()):
		_select(event.physical_keycode - KEY_1)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_select(_slot + 1)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		_select(_slot - 1)


## Goes to the slot that has the block, or else puts it into the current one.
func hold(block: StringName) -> void:
	if block not in _icons:
		return
	if block not in _at_hand:
		_at_hand[_slot] = block
	_select(_at_hand.find(block))


func _select(index: int) -> void:
	_slot = wrapi(index, 0, _at_hand.size())
	for slot: Button in _slots.get_children():
		slot.visible = slot.get_index() < _at_hand.size()
		slot.icon = _icons[_at_hand[slot.get_index()]] if slot.visible else null
		slot.set_pressed_no_signal(slot.get_index() == _slot)
	var block := _at_hand[_slot] if _at_hand else &""
	_title.text = block.capitalize()
	held_changed.emit(block)


func _icon_of(type: VoxelBlock) -> Texture2D:
	# A seedling is too small to tell, so a plant shows its last stage.
	var values := {}
	for property: Variant in type.properties:
		if type.shape == VoxelBlock.SHAPE_CROSS and type.properties[property] is Array:
			values[property] = type.properties[property].back()
	var icon := type.create_icon(ICON_SIZE, values)
	return ImageTexture.create_from_image(icon) if icon else null


func _outdate() -> void:
	_is_outdated = true


func _on_list_item_selected(index: int) -> void:
	hold(_icons.keys()[index])
	_list.deselect_all()
	list_used.emit()
