class_name Quarry
extends Node
## Breaks blocks, and sees to what falls out of them and what stood on them.

signal broke(cell: Vector3i, block: StringName)

## Where water runs in from.
const INLETS: Array[Vector3i] = [
	Vector3i.UP, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.BACK
]

@export var game: Game


static func needs_ground(type: VoxelBlock) -> bool:
	return type != null and type.shape in [VoxelBlock.SHAPE_CROSS, VoxelBlock.SHAPE_MESH]


func break_block(cell: Vector3i, drops: bool) -> void:
	var world := game.world
	var block := game.outdoors.block_at(cell)
	# The bottom layer keeps the player in the world.
	if cell.y <= world.bounds_min.y:
		return
	if (
		block == Furniture.DOOR_TOP
		and game.outdoors.block_at(cell + Vector3i.DOWN) == Furniture.DOOR
	):
		break_block(cell + Vector3i.DOWN, drops)
		return
	var contents := game.furniture.contents_of(cell)
	if world.set_block(cell, _filling(cell)) != OK:
		return

	var center := game.outdoors.center_of(cell)
	game.effects.knock(block, center, 1.0)
	game.effects.chip(block, center, 20, 0.8)
	if drops and game.catalog.drop_of(block):
		game.population.drop(game.catalog.drop_of(block), 1, center)
	for slot: int in contents.size():
		if contents.item_in(slot):
			game.population.drop(contents.item_in(slot), contents.count_in(slot), center)
	if needs_ground(world.get_block_type(world.get_block(cell + Vector3i.UP))):
		break_block(cell + Vector3i.UP, not game.is_creative)
	broke.emit(cell, block)


func _filling(cell: Vector3i) -> int:
	var water := game.world.get_block_id(&"water")
	for side: Vector3i in INLETS:
		if game.world.get_block(cell + side) == water:
			return water
	return VoxelWorld.AIR
