@tool
extends VBoxContainer
## A block as the world draws it, with a picker for each property; or what is wrong with it.

const BlockAdder := preload("../block_adder.gd")
const BlockValues := preload("../block_values.gd")
const VoxelSample := preload("sample.gd")
const VoxelTurntable := preload("turntable.gd")
const VoxelValuePickers := preload("../value_pickers.gd")

var _block: VoxelBlock
## What is being inspected: the block, one of its variants, or its texture.
var _subject: Resource
var _view: Dictionary
var _values: Dictionary
## That of the variant, when the values were last made to meet it.
var _condition: Dictionary
var _sample := VoxelSample.new()
var _turntable: VoxelTurntable
var _switches := HBoxContainer.new()
var _problem := Label.new()
var _pickers := VoxelValuePickers.new()


## `view` is shared between previews, and keeps their angle and their switches.
func _init(block: VoxelBlock, subject: Resource, view: Dictionary) -> void:
	name = "BlockPreview"
	_block = block
	_subject = subject
	_view = view
	_values = view.get_or_add("values", {}).get_or_add(subject.get_instance_id(), {})
	_turntable = VoxelTurntable.new(view)
	_problem.name = "BlockProblem"
	_problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var red := EditorInterface.get_editor_theme().get_color(&"error_color", &"Editor")
	_problem.add_theme_color_override(&"font_color", red)
	_pickers.chosen.connect(_on_chosen)
	for child: Control in [_turntable, _switches, _problem, _pickers]:
		add_child(child)
	_add_switch("Dark", "Show it in the dark, to see what glows.")
	if subject is not VoxelTexture:
		_add_switch("Collision", "Show the boxes that bodies and rays meet.")
	# Any part of the block may change, and every change in the inspector passes through the history.
	var history := EditorInterface.get_editor_undo_redo()
	var files := EditorInterface.get_resource_filesystem()
	for change: Signal in [history.history_changed, history.version_changed, subject.changed]:
		change.connect(set_process.bind(true))
	files.resources_reimported.connect(set_process.bind(true).unbind(1))


## It runs only once after any number of changes.
func _process(_delta: float) -> void:
	set_process(false)
	if _subject is VoxelBlockVariant and _subject.condition != _condition:
		_condition = _subject.condition.duplicate(true)
		for property: Variant in _condition:
			_values[property] = BlockValues.as_list(_condition[property]).pop_front()
	if _subject is VoxelTexture and _subject.albedo:
		_block.transparency = BlockAdder.transparency_of(_subject.albedo)
	var values := BlockValues.complete(_block, _values)
	_pickers.display(BlockValues.choices_of(_block), values)
	_problem.text = _block._find_problem()
	if _subject is VoxelTexture:
		_problem.text = _problem.text.replace('block "preview": ', "")
	_problem.text = _problem.text.left(1).to_upper() + _problem.text.substr(1)
	_problem.visible = not _problem.text.is_empty()
	if _problem.visible:
		_turntable.display(null, [], false)
		return
	_sample.take(_block, values)
	_turntable.set_dark(_view.get("Dark", false))
	var boxes: Array[AABB] = []
	if _view.get("Collision", false) and _subject is not VoxelTexture:
		boxes = _sample.find_boxes()
	_turntable.display(_sample.create_mesh(), boxes, _sample.is_solid())


func _add_switch(title: String, hint: String) -> void:
	var button := Button.new()
	button.name = title
	button.text = title
	button.tooltip_text = hint
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.toggle_mode = true
	button.button_pressed = _view.get(title, false)
	button.toggled.connect(_on_switched.bind(title))
	_switches.add_child(button)


func _on_switched(is_on: bool, title: String) -> void:
	_view[title] = is_on
	set_process(true)


func _on_chosen(property: StringName, value: Variant) -> void:
	_values[property] = value
	set_process(true)
