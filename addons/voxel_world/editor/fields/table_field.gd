@tool
@abstract
extends EditorProperty
## A dictionary that pairs blocks with numbers, as rows that fold away.

const VoxelBlockButton := preload("block_button.gd")

## A longer table starts folded.
const MOST_OPEN_ROWS := 8

var _find_blocks: Callable
## What the rows show.
var _table: Dictionary
var _fold := Button.new()
var _rows := VBoxContainer.new()


func _init(find_blocks: Callable) -> void:
	_find_blocks = find_blocks
	_fold.toggle_mode = true
	_fold.clip_text = true
	_fold.theme_type_variation = &"EditorInspectorButton"
	_fold.toggled.connect(_rebuild.unbind(1))
	add_child(_fold)
	add_focusable(_fold)
	add_child(_rows)


func _update_property() -> void:
	var table: Dictionary = get_edited_object().get(get_edited_property())
	if _fold.text.is_empty():
		_fold.set_pressed_no_signal(table.size() <= MOST_OPEN_ROWS)
	elif table == _table:
		return
	_table = table.duplicate()
	_rebuild()


## The controls of one entry, from left to right.
@abstract func _new_cells(key: Variant) -> Array[Control]

@abstract func _add(block: StringName) -> void


func _rebuild() -> void:
	_fold.text = "1 block" if _table.size() == 1 else "%d blocks" % _table.size()
	for row: Node in _rows.get_children():
		row.hide()
		row.queue_free()
	_rows.visible = _fold.button_pressed
	set_bottom_editor(_rows if _rows.visible else null)
	if not _rows.visible:
		return
	for key: Variant in _table:
		var row := HBoxContainer.new()
		for cell: Control in _new_cells(key) + [_new_remove_button(key)]:
			row.add_child(cell)
		_rows.add_child(row)
	var adder := _new_block_button(_add)
	adder.text = "Add block"
	adder.icon = get_theme_icon(&"Add", &"EditorIcons")
	adder.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	adder.size_flags_horizontal = SIZE_SHRINK_CENTER
	_rows.add_child(adder)


func _new_block_button(on_chosen: Callable) -> VoxelBlockButton:
	var button := VoxelBlockButton.new(_find_blocks)
	button.disabled = read_only
	button.chosen.connect(on_chosen)
	return button


func _new_remove_button(key: Variant) -> Button:
	var button := Button.new()
	button.icon = get_theme_icon(&"Remove", &"EditorIcons")
	button.tooltip_text = "Remove"
	button.flat = true
	button.disabled = read_only
	button.pressed.connect(_remove.bind(key))
	return button


func _remove(key: Variant) -> void:
	_table.erase(key)
	_commit()
	_rebuild()


## The entry keeps its place in the table.
func _change_key(new_key: Variant, old_key: Variant) -> void:
	var changed := {}
	for key: Variant in _table:
		changed[new_key if is_same(key, old_key) else key] = _table[key]
	if changed.size() < _table.size():
		_refuse("%s has %s already." % [label, new_key])
		return
	_table = changed
	_commit()
	_rebuild()


func _refuse(reason: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(reason, EditorToaster.SEVERITY_WARNING)
	_rebuild()


func _commit() -> void:
	if _table != get_edited_object().get(get_edited_property()):
		emit_changed(get_edited_property(), _table.duplicate())
