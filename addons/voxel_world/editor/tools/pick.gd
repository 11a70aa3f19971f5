@tool
extends "tool.gd"
## Chooses the block under the mouse, with its values and its turn.


func _init() -> void:
	settings = []


func hover(aim: VoxelAim) -> void:
	var block := bench.world.get_block_name(bench.world.get_block(aim.cell))
	bench.cursor.caption = BlockValues.spell(block, bench.world.get_block_properties(aim.cell))
	bench.cursor.mark(area_between(aim.cell, aim.cell), Color.WHITE)


func release(_aim: VoxelAim) -> void:
	var id := bench.world.get_block(start.cell)
	if id > VoxelWorld.AIR:
		bench.block = bench.world.get_block_name(id)
		bench.turns_itself = false
		bench.values = bench.world.get_block_properties(start.cell)
		bench.state = bench.world.get_block_state(start.cell)
