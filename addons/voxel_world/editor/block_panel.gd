@tool
extends ScrollContainer
## Beside the palette: how the chosen block is turned, and the values of its properties.

const BlockValues := preload("block_values.gd")
const VoxelButtonBar := preload("button_bar.gd")
const VoxelValuePickers := preload("value_pickers.gd")
const VoxelWorkbench := preload("workbench.gd")

## It has this width whatever the block, so that the palette's items stay where they are.
const WIDTH := 176
## The first choice of pose, which leaves it to the face that the block is placed on.
const AUTOMATIC := &"auto"

var _bench: VoxelWorkbench
var _orient: Button
var _pickers := VoxelValuePickers.new()


func _init(bench: VoxelWorkbench, bar: VoxelButtonBar) -> void:
	name = "BlockPanel"
	_bench = bench
	custom_minimum_size = Vector2(WIDTH, 64) * EditorInterface.get_editor_scale()
	horizontal_scroll_mode = SCROLL_MODE_SHOW_NEVER
	var rows := VBoxContainer.new()
	rows.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(rows)
	var hint := "Turn each block to suit the face that it is placed on, and the view."
	_orient = bar.add_button("Auto turn", &"ToolRotate", KEY_O, hint)
	_orient.reparent(rows, false)
	_orient.text = _orient.name
	_orient.alignment = HORIZONTAL_ALIGNMENT_LEFT
	_orient.toggle_mode = true
	_orient.pressed.connect(func() -> void: bench.turns_itself = not bench.turns_itself)
	rows.add_child(_pickers)
	_pickers.chosen.connect(_on_chosen)
	bench.changed.connect(_show_bench)
	_show_bench()


func _show_bench() -> void:
	_orient.set_pressed_no_signal(_bench.turns_itself)
	var choices := BlockValues.choices_of(_bench.block_type())
	var values := _bench.full_values()
	if &"pose" in choices:
		choices[&"pose"].push_front(AUTOMATIC)
		values[&"pose"] = AUTOMATIC if _bench.turns_itself else values[&"pose"]
	_pickers.display(choices, values)


func _on_chosen(property: StringName, value: Variant) -> void:
	if property == &"pose":
		_bench.turns_itself = value == AUTOMATIC
	_bench.values = _bench.values.merged({property: value}, true)
