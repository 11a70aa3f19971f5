@tool
extends "tool.gd"
## Replaces the blocks that the mouse passes over.


func hover(aim: VoxelAim) -> void:
	# A pillar that is painted from the side stays upright, and one stroke has one turn.
	bench.orient(start if bench.is_in_stroke() else aim, Vector3i.UP)
	bench.cursor.mark(area_between(aim.ground, aim.ground), ADDING)
	bench.cursor.caption = describe_turn()


func drag(aim: VoxelAim) -> void:
	if not aim.has_hit:
		return
	hover(aim)
	if bench.world.get_block(aim.ground) > VoxelWorld.AIR:
		bench.put(aim.ground)
