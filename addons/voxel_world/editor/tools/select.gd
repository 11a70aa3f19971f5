@tool
extends "tool.gd"
## Selects the box that is dragged out.

var _end: Aim


func drag(aim: Aim) -> void:
	_end = aim
	bench.selection = dragged_box(aim, bench.depth)


## Gives the selection the bench's depth.
func deepen() -> void:
	if bench.selection.has_volume():
		drag(_end)
