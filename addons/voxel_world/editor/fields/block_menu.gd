@tool
extends PopupPanel
## A list of blocks with a search, which also takes a name that is not among them.

signal chosen(block: StringName)

const BlockValues := preload("../block_values.gd")

const ICON_SIZE := 28
const SIZE := Vector2(260, 380)

var _blocks: Dictionary[StringName, VoxelBlock]
var _taken: Array[StringName]
var _icons: Dictionary[StringName, Texture2D]
var _filled_for := ""
var _search := LineEdit.new()
var _list := ItemList.new()


func _init(
	blocks: Dictionary[StringName, VoxelBlock], current: StringName, taken: Array[StringName]
) -> void:
	_blocks = blocks.merged({&"air": null})
	_taken = taken.filter(func(block: StringName) -> bool: return block != current)
	_search.placeholder_text = "Search, or type a new name"
	_search.keep_editing_on_text_submit = true
	_search.text_changed.connect(_follow_search.unbind(1))
	_search.gui_input.connect(_on_search_input)
	_list.name = "BlockMenu"
	_list.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_list.focus_mode = Control.FOCUS_NONE
	_list.item_clicked.connect(_on_item_clicked)
	var rows := VBoxContainer.new()
	rows.add_child(_search)
	rows.add_child(_list)
	add_child(rows)
	popup_hide.connect(queue_free)
	_fill("")
	_select(current if current in _blocks else BlockValues.type_in(current))


func open_under(control: Control) -> void:
	var extent := SIZE * EditorInterface.get_editor_scale()
	var corner := control.get_screen_position() + control.size - Vector2(extent.x, 0.0)
	popup(Rect2(corner, extent))
	_search.grab_focus()
	_list.ensure_current_is_visible()


static func icon_of(block: VoxelBlock, side: int) -> Texture2D:
	var pixels := roundi(side * EditorInterface.get_editor_scale())
	var blank := Image.create_empty(pixels, pixels, false, Image.FORMAT_RGBA8)
	# A block whose values are being edited may be invalid for now, which is no reason for an error.
	if not block or (block.properties or block.variants) and block._find_problem():
		return ImageTexture.create_from_image(blank)
	# A seedling is too small to tell, so a plant shows its last stage.
	var values := {}
	if block.shape == VoxelBlock.SHAPE_CROSS:
		for property: Variant in block.properties:
			values[property] = BlockValues.as_list(block.properties[property]).back()
	return ImageTexture.create_from_image(block.create_icon(pixels, values))


func _follow_search() -> void:
	if _search.text != _filled_for:
		_fill(_search.text)


func _fill(search: String) -> void:
	_filled_for = search
	var typed := StringName(search.strip_edges())
	_list.clear()
	for block: StringName in _blocks:
		if block not in _taken and (typed.is_empty() or block.containsn(typed)):
			if block not in _icons:
				_icons[block] = icon_of(_blocks[block], ICON_SIZE)
			_list.set_item_metadata(_list.add_item(block, _icons[block]), block)
	if typed in _taken:
		_list.set_item_disabled(_list.add_item("“%s” is listed already" % typed), true)
	elif not typed.is_empty() and typed not in _blocks:
		var plus := EditorInterface.get_editor_theme().get_icon(&"Add", &"EditorIcons")
		_list.set_item_metadata(_list.add_item("Use “%s”" % typed, plus), typed)
	if _list.item_count > 0 and not typed.is_empty():
		_list.select(0)
		if typed in _blocks:
			_select(typed)


func _select(block: StringName) -> void:
	for index: int in _list.item_count:
		if _list.get_item_metadata(index) == block:
			_list.select(index)


func _choose(index: int) -> void:
	if index >= 0 and not _list.is_item_disabled(index):
		chosen.emit(_list.get_item_metadata(index))
		hide()


func _on_item_clicked(index: int, _at: Vector2, button: MouseButton) -> void:
	if button == MOUSE_BUTTON_LEFT:
		_choose(index)


func _on_search_input(event: InputEvent) -> void:
	# Keys that come in one frame are reported as a change only at its end.
	_follow_search()
	var selected := _list.get_selected_items()[0] if _list.is_anything_selected() else -1
	var step := int(event.is_action_pressed(&"ui_down", true))
	step -= int(event.is_action_pressed(&"ui_up", true))
	if event.is_action_pressed(&"ui_text_submit"):
		_choose(selected)
	elif event.is_action_pressed(&"ui_cancel"):
		hide()
	elif step != 0 and _list.item_count > 0:
		_list.select(clampi(selected + step, 0, _list.item_count - 1))
		_list.ensure_current_is_visible()
	else:
		return
	_search.accept_event()
