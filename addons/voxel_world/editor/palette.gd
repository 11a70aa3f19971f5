@tool
extends ItemList
## The world's blocks, with their pictures. A texture that is dropped here becomes a new one.

const BlockAdder := preload("block_adder.gd")
const VoxelBlockMenu := preload("fields/block_menu.gd")
const VoxelWorkbench := preload("workbench.gd")

const ICON_SIZE := 48
const ROW_HEIGHT := 85
## A window that is lower than this has room for only one row.
const LOW_WINDOW := 800
const SECONDS_BETWEEN_LOOKS := 0.25

## The field that narrows the list. The dock gives it a place.
var search := LineEdit.new()

var _bench: VoxelWorkbench
## The world whose blocks are listed, by its instance id.
var _listed_world: int
var _blocks: Array[VoxelBlock]
var _icons: Dictionary[StringName, Texture2D]
var _is_outdated := false
var _shown_block: StringName
var _no_match := Label.new()


func _init(bench: VoxelWorkbench) -> void:
	name = "Palette"
	_bench = bench
	var editor_scale := EditorInterface.get_editor_scale()
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	fixed_column_width = roundi(88 * editor_scale)
	fixed_icon_size = Vector2.ONE * ICON_SIZE * editor_scale
	icon_mode = ICON_MODE_TOP
	max_columns = 0
	allow_reselect = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	item_selected.connect(func(index: int) -> void: _bench.block = get_item_text(index))
	item_activated.connect(_inspect)
	bench.changed.connect(_follow_bench)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_outdate.unbind(1))
	_set_up_search()

	var timer := Timer.new()
	timer.wait_time = SECONDS_BETWEEN_LOOKS
	timer.autostart = true
	timer.timeout.connect(_follow_world)
	add_child(timer)


func _enter_tree() -> void:
	_fit_window()
	get_window().size_changed.connect(_fit_window)


func _exit_tree() -> void:
	get_window().size_changed.disconnect(_fit_window)


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return _bench.has_world() and not BlockAdder.textures_in(data).is_empty()


func _drop_data(_at: Vector2, data: Variant) -> void:
	BlockAdder.add_textures(_bench.world, BlockAdder.textures_in(data))


func _fit_window() -> void:
	var editor_scale := EditorInterface.get_editor_scale()
	var rows := 1 if get_window().size.y < LOW_WINDOW * editor_scale else 2
	custom_minimum_size.y = rows * ROW_HEIGHT * editor_scale


func _set_up_search() -> void:
	search.name = "Search"
	search.placeholder_text = "Search"
	search.accessibility_name = "Search blocks"
	search.clear_button_enabled = true
	search.right_icon = EditorInterface.get_editor_theme().get_icon(&"Search", &"EditorIcons")
	search.custom_minimum_size.x = 100 * EditorInterface.get_editor_scale()
	search.size_flags_horizontal = SIZE_EXPAND_FILL
	search.text_changed.connect(_list_matches.unbind(1))
	search.text_submitted.connect(_choose_first_match.unbind(1))
	_no_match.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_no_match.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_no_match.clip_text = true
	_no_match.set_anchors_preset(PRESET_FULL_RECT)
	add_child(_no_match)


func _follow_world() -> void:
	if not _bench.has_world():
		return
	var blocks: Array[VoxelBlock] = []
	var id := 1
	while _bench.world.get_block_type(id):
		var block := _bench.world.get_block_type(id)
		# A built-in block that has given its name to one of the game's own has another here.
		if _bench.world.get_block_name(id) != block.name + " (built-in)":
			blocks.append(block)
		id += 1
	var is_same_world := _listed_world == _bench.world.get_instance_id()
	_listed_world = _bench.world.get_instance_id()
	if blocks == _blocks and not _is_outdated:
		return
	var known := _icons.keys()
	_blocks = blocks
	_is_outdated = false
	_icons.clear()
	var chosen := _bench.block
	for block: VoxelBlock in blocks:
		_icons[block.name] = VoxelBlockMenu.icon_of(block, ICON_SIZE)
		if is_same_world and block.name not in known:
			chosen = block.name
		for part: Resource in [block] + block.variants:
			if part and not part.changed.is_connected(_outdate):
				part.changed.connect(_outdate)
	_list_matches()
	_bench.block = chosen if chosen in _icons or blocks.is_empty() else blocks[0].name


func _list_matches() -> void:
	clear()
	for block: StringName in _icons:
		if _matches(block):
			add_item(block, _icons[block])
			set_item_tooltip(-1, "%s\nDouble-click to open it in the inspector." % block)
	var is_fruitless := item_count == 0 and not search.text.is_empty()
	_no_match.text = 'No block has "%s" in its name.' % search.text if is_fruitless else ""
	_select_current()


## Whether the name has every word of the search, in any order.
func _matches(block: String) -> bool:
	return Array(search.text.split(" ", false)).all(block.containsn)


func _choose_first_match() -> void:
	# A field tells of its change later than of Enter, if both come in one frame.
	_list_matches()
	if item_count > 0:
		# The 3D view takes the tools' keys only if no field is being typed in.
		search.release_focus()
		item_selected.emit(0)


func _follow_bench() -> void:
	if _shown_block == _bench.block:
		return
	_shown_block = _bench.block
	if not _matches(_bench.block):
		search.clear()
	_select_current()


func _select_current() -> void:
	for index: int in item_count:
		if get_item_text(index) == _bench.block:
			select(index)
			ensure_current_is_visible()


func _inspect(index: int) -> void:
	var block := BlockAdder.find_editable(_bench.world, get_item_text(index))
	# Only the inspector changes, so the world stays selected and the tools stay open.
	EditorInterface.inspect_object(block, "", true)


func _outdate() -> void:
	_is_outdated = true
