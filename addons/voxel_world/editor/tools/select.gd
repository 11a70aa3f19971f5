@tool
extends "tool.gd"
## Selects the box that is dragged out.

var _end: VoxelAim


func _init() -> void:
	settings.append(&"depth")


func hover(aim: VoxelAim) -> void:
	super(aim)
	if bench.selection.has_volume():
		bench.cursor.caption = Cursor.describe_size(bench.selection) + " selected"


func drag(aim: VoxelAim) -> void:
	_end = aim
	bench.selection = dragged_box(aim, bench.depth)
	bench.cursor.caption = Cursor.describe_size(bench.selection)


## Gives the selection the bench's depth.
func deepen() -> void:
	if bench.selection.has_volume():
		bench.selection = dragged_box(_end, bench.depth)
