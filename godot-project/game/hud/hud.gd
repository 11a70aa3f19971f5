class_name Hud
extends CanvasLayer
## The crosshair, the blocks to choose from, the loading bar and notices about saves.

const NOTICE_SECONDS := 12.0
const ICON_SIZE := Vector2(48, 48)

@export var world: VoxelWorld
@export var player: Player
@export var slot_style: StyleBox
@export var selected_style: StyleBox

@onready var _underwater: ColorRect = %Underwater
@onready var _slots: HBoxContainer = %Slots
@onready var _block_name: Label = %BlockName
@onready var _loading: ProgressBar = %Loading
@onready var _notice: Label = %Notice
@onready var _notice_timer: Timer = %NoticeTimer


func _ready() -> void:
	for block_name: StringName in player.builder.palette:
		_slots.add_child(_make_slot(world.get_block_type(world.get_block_id(block_name))))
	_show_selection(player.builder.selected)
	player.builder.selection_changed.connect(_show_selection)
	world.view_ready.connect(_loading.hide, CONNECT_ONE_SHOT)
	_notice_timer.timeout.connect(_notice.hide)


func _process(_delta: float) -> void:
	_underwater.visible = player.is_in_water(player.eyes.position.y)
	if _loading.visible:
		_loading.value = world.get_load_progress()


func show_notice(message: String) -> void:
	_notice.text = message
	_notice.show()
	_notice_timer.start(NOTICE_SECONDS)


func _make_slot(block: VoxelBlock) -> PanelContainer:
	var icon := TextureRect.new()
	icon.texture = block.texture
	icon.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	icon.custom_minimum_size = ICON_SIZE
	var slot := PanelContainer.new()
	slot.mouse_filter = Control.MOUSE_FILTER_IGNORE
	slot.add_child(icon)
	return slot


func _show_selection(selected: int) -> void:
	_block_name.text = player.builder.palette[selected].capitalize()
	for slot: PanelContainer in _slots.get_children():
		var style := selected_style if slot.get_index() == selected else slot_style
		slot.add_theme_stylebox_override(&"panel", style)
