@tool
extends "tool.gd"
## Stands what was copied on the block under the mouse.


func hover(aim: VoxelAim) -> void:
	if not bench.clipboard:
		bench.cursor.caption = "Select and copy some blocks first"
		return
	var is_mirrored := bench.is_paste_mirrored
	bench.cursor.mark_blocks(bench.clipboard, _area(aim), ADDING, bench.paste_turns, is_mirrored)
	bench.cursor.caption = Cursor.describe_size(_area(aim)) + (" · Mirrored" if is_mirrored else "")


## The copy can be dragged into place, and lands where the button is let go.
func drag(aim: VoxelAim) -> void:
	if aim.has_hit:
		hover(aim)


func release(aim: VoxelAim) -> void:
	if bench.clipboard and aim.has_hit:
		var corner := _area(aim).position
		bench.world.paste(bench.clipboard, corner, bench.paste_turns, true, bench.is_paste_mirrored)


func _area(aim: VoxelAim) -> AABB:
	var size := bench.clipboard.size
	if bench.paste_turns & 1:
		size = Vector3i(size.z, size.y, size.x)
	return AABB(aim.free_cell - Vector3i(size.x >> 1, 0, size.z >> 1), size)
