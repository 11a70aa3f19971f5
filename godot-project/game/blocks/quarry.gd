class_name Quarry
extends Node
## Breaks blocks, and sees to what falls out of them and what stood on them.

signal broke(cell: Vector3i, block: StringName)

## Where water runs in from.
const INLETS: Array[Vector3i] = [
	Vector3i.UP, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.BACK
]
## These fall with the block above them, not with the one below.
const HANGING: Array[StringName] = [&"vine", &"glow_vine", &"stalactite"]

@export var game: Game


static func needs_ground(type: VoxelBlock) -> bool:
	if type == null or type.name in HANGING:
		return false
	return type.shape in [VoxelBlock.SHAPE_CROSS, VoxelBlock.SHAPE_MESH]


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
	var other_half := _other_half_of_bed(cell) if block == &"bed" else cell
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
	if block == &"bed" and game.outdoors.block_at(other_half) == &"bed":
		break_block(other_half, false)
	if needs_ground(world.get_block_type(world.get_block(cell + Vector3i.UP))):
		break_block(cell + Vector3i.UP, not game.is_creative)
	if game.outdoors.block_at(cell + Vector3i.DOWN) in HANGING:
		break_block(cell + Vector3i.DOWN, not game.is_creative)
	broke.emit(cell, block)


func _other_half_of_bed(cell: Vector3i) -> Vector3i:
	var toward_head := Vector3i(game.world.get_block_basis(cell).z.round())
	var is_foot: bool = game.world.get_block_property(cell, &"part") == &"foot"
	return cell + toward_head if is_foot else cell - toward_head


func _filling(cell: Vector3i) -> int:
	for side: Vector3i in INLETS:
		if game.outdoors.is_water(cell + side):
			return game.world.get_block_id(&"water")
	return VoxelWorld.AIR
