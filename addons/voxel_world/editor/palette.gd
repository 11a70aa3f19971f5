@tool
extends ItemList
## The world's blocks, with their pictures. A texture that is dropped here becomes a new one.

const BlockAdder := preload("block_adder.gd")
const Workbench := preload("workbench.gd")

const ICON_SIZE := 48
const SECONDS_BETWEEN_LOOKS := 0.25

var _bench: Workbench
var _blocks: Array[VoxelBlock]
var _is_outdated := false


func _init(bench: Workbench) -> void:
	name = "Palette"
	_bench = bench
	var editor_scale := EditorInterface.get_editor_scale()
	size_flags_vertical = SIZE_EXPAND_FILL
	custom_minimum_size.y = 170 * editor_scale
	fixed_column_width = roundi(88 * editor_scale)
	fixed_icon_size = Vector2.ONE * ICON_SIZE * editor_scale
	icon_mode = ICON_MODE_TOP
	max_columns = 0
	allow_reselect = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	item_selected.connect(func(index: int) -> void: _bench.block = get_item_text(index))
	bench.changed.connect(_select_current)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_outdate.unbind(1))

	var timer := Timer.new()
	timer.wait_time = SECONDS_BETWEEN_LOOKS
	timer.autostart = true
	timer.timeout.connect(_follow_world)
	add_child(timer)


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return _bench.has_world() and not BlockAdder.textures_in(data).is_empty()


func _drop_data(_at: Vector2, data: Variant) -> void:
	BlockAdder.add_textures(_bench.world, BlockAdder.textures_in(data))


func _follow_world() -> void:
	if not _bench.has_world():
		return
	var blocks: Array[VoxelBlock] = []
	while _bench.world.get_block_type(blocks.size() + 1):
		blocks.append(_bench.world.get_block_type(blocks.size() + 1))
	if blocks == _blocks and not _is_outdated:
		return
	_blocks = blocks
	_is_outdated = false
	clear()
	for block: VoxelBlock in blocks:
		add_item(block.name, ImageTexture.create_from_image(block.create_icon(fixed_icon_size.x)))
		if not block.changed.is_connected(_outdate):
			block.changed.connect(_outdate)
	var is_known := _bench.world.get_block_id(_bench.block) > VoxelWorld.AIR
	_bench.block = _bench.block if is_known else _bench.world.get_block_name(1)


func _select_current() -> void:
	for index: int in item_count:
		if get_item_text(index) == _bench.block and not is_selected(index):
			select(index)
			ensure_current_is_visible()


func _outdate() -> void:
	_is_outdated = true
