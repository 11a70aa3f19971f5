@tool
@abstract
extends EditorProperty
## A dictionary, as rows that fold away. Unless a table says otherwise, each row is about a block.

const VoxelBlockButton := preload("block_button.gd")

## A longer table starts folded.
const MOST_OPEN_ROWS := 8

var _find_blocks: Callable
## What one row is called, and what several are.
var _nouns: Array[String] = ["block", "blocks"]
## What the rows show.
var _table: Dictionary
var _fold := Button.new()
var _rows := VBoxContainer.new()


func _init(find_blocks := Callable()) -> void:
	_find_blocks = find_blocks
	_fold.toggle_mode = true
	_fold.clip_text = true
	_fold.theme_type_variation = &"EditorInspectorButton"
	_fold.toggled.connect(_rebuild.unbind(1))
	add_child(_fold)
	add_focusable(_fold)
	add_child(_rows)


func _update_property() -> void:
	# A resource may be freed while it shows, as when the scene is reloaded.
	if not get_edited_object():
		return
	var table := _read()
	if _fold.text.is_empty():
		_fold.set_pressed_no_signal(table.size() <= MOST_OPEN_ROWS)
	elif table == _table:
		return
	_table = table.duplicate()
	_rebuild()


## The controls of one entry, from left to right.
@abstract func _new_cells(key: Variant) -> Array[Control]

@abstract func _add(key: StringName) -> void


## A variant's field is null until it is ticked.
func _read() -> Dictionary:
	return type_convert(get_edited_object().get(get_edited_property()), TYPE_DICTIONARY)


## The value that the property is to get.
func _written() -> Variant:
	return _table.duplicate()


## The button under the rows, which is to call `_add`.
func _new_adder() -> Button:
	return _new_block_button(_add)


func _rebuild() -> void:
	_fold.text = "%d %s" % [_table.size(), _nouns[int(_table.size() != 1)]]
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
	var adder := _new_adder()
	adder.text = "Add " + _nouns[0]
	adder.theme_type_variation = &"EditorInspectorButton"
	adder.disabled = adder.disabled or read_only
	adder.icon = get_theme_icon(&"Add", &"EditorIcons")
	adder.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	adder.size_flags_horizontal = SIZE_SHRINK_CENTER
	_rows.add_child(adder)


func _new_block_button(on_chosen: Callable) -> VoxelBlockButton:
	var button := VoxelBlockButton.new(_find_blocks)
	button.disabled = read_only
	button.chosen.connect(on_chosen)
	return button


## A line of text that is passed to `on_typed` once it is whole, and only if it has changed.
func _new_line(text: String, hint: String, on_typed: Callable) -> LineEdit:
	var line := LineEdit.new()
	line.text = text
	line.tooltip_text = hint
	line.editable = not read_only
	line.select_all_on_focus = true
	line.size_flags_horizontal = SIZE_EXPAND_FILL
	line.set_meta(&"_shown", text)
	line.editing_toggled.connect(_on_editing_toggled.bind(line, on_typed), CONNECT_DEFERRED)
	return line


func _on_editing_toggled(is_editing: bool, line: LineEdit, on_typed: Callable) -> void:
	var is_changed: bool = line.text != line.get_meta(&"_shown")
	if not is_editing and is_changed and not line.get_parent().is_queued_for_deletion():
		line.set_meta(&"_shown", line.text)
		on_typed.call(line.text.strip_edges())


## A button with a list of names.
func _new_menu(names: Array, on_chosen: Callable) -> MenuButton:
	var menu := MenuButton.new()
	menu.flat = false
	menu.disabled = names.is_empty() or read_only
	menu.get_popup().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for item: String in names:
		menu.get_popup().add_item(item)
	var choose := func(index: int) -> void: on_chosen.call(names[index])
	menu.get_popup().index_pressed.connect(choose, CONNECT_DEFERRED)
	return menu


## `wanted`, with a number if the table has that key.
func _free_key(wanted: String) -> StringName:
	var key := wanted
	var number := 1
	while key in _table:
		number += 1
		key = "%s_%d" % [wanted, number]
	return key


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


func _rename(text: String, key: Variant) -> void:
	if text.is_empty():
		_refuse("A %s needs a name." % _nouns[0])
	else:
		_change_key(StringName(text), key)


func _refuse(reason: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(reason, EditorToaster.SEVERITY_WARNING)
	_rebuild()


func _commit() -> void:
	if _table != _read():
		emit_changed(get_edited_property(), _written())
