@tool
extends GridContainer
## A list to choose a value from, for each property of a block.

signal chosen(property: StringName, value: Variant)

const BlockValues := preload("block_values.gd")

var _choices: Dictionary[StringName, Array]
var _pickers: Dictionary[StringName, OptionButton]


func _init(pairs_in_a_row := 1) -> void:
	columns = pairs_in_a_row * 2
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


## A property that `values` lacks shows its first choice.
func display(choices: Dictionary[StringName, Array], values: Dictionary) -> void:
	if choices != _choices:
		_choices = choices
		_rebuild()
	for property: StringName in _pickers:
		_pickers[property].select(
			maxi(BlockValues.find(choices[property], values.get(property)), 0)
		)


func _rebuild() -> void:
	for child: Control in get_children():
		remove_child(child)
		child.queue_free()
	_pickers.clear()
	for property: StringName in _choices:
		var title := Label.new()
		title.text = property
		title.tooltip_text = property
		title.mouse_filter = MOUSE_FILTER_PASS
		title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		title.size_flags_horizontal = SIZE_EXPAND_FILL
		title.size_flags_stretch_ratio = 0.6
		var picker := OptionButton.new()
		picker.accessibility_name = property
		picker.fit_to_longest_item = false
		picker.clip_text = true
		picker.custom_minimum_size.x = 96 * EditorInterface.get_editor_scale()
		picker.size_flags_horizontal = SIZE_EXPAND_FILL
		for value: Variant in _choices[property]:
			picker.add_item(BlockValues.spell_value(value))
		picker.item_selected.connect(_on_item_selected.bind(property))
		add_child(title)
		add_child(picker)
		_pickers[property] = picker


func _on_item_selected(index: int, property: StringName) -> void:
	chosen.emit(property, _choices[property][index])
