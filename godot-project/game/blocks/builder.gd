class_name Builder
extends Node
## Places blocks for the player, where there is room for them.

const UPSIDE_DOWN := 4

@export var game: Game


## Tells whether the block was placed.
func place(block: StringName, hit: VoxelHit) -> bool:
	var type := game.world.get_block_type(game.world.get_block_id(block))
	var cell := hit.cell if _gives_way(hit.cell) else hit.adjacent_cell
	var cells: Array[Vector3i] = [cell]
	if block == Furniture.DOOR:
		cells.append(cell + Vector3i.UP)
	if not cells.all(_has_room.bind(type)):
		return false
	if Quarry.needs_ground(type) and not _is_solid(cell + Vector3i.DOWN):
		game.notify(tr("That needs solid ground under it."))
		return false
	if game.world.set_block(cell, game.world.get_block_id(block), _state_for(type, hit)) != OK:
		return false
	if block == Furniture.DOOR:
		game.world.set_block(cells[1], game.world.get_block_id(Furniture.DOOR_TOP), _yaw())
	game.effects.knock(block, game.outdoors.center_of(cell), 0.8, 0.9)
	return true


func _has_room(cell: Vector3i, type: VoxelBlock) -> bool:
	if not _gives_way(cell):
		return false
	# A little small, so that touching is allowed.
	var space := AABB(game.outdoors.center_of(cell), Vector3.ZERO).grow(0.495)
	var is_taken := space.intersects(game.player.box()) or game.population.creatures_in(space)
	return not (type.collision and is_taken)


## Air, water and plants are built over.
func _gives_way(cell: Vector3i) -> bool:
	var id := game.world.get_block(cell)
	var type := game.world.get_block_type(id)
	return id == VoxelWorld.AIR or type and (type.liquid or type.shape == VoxelBlock.SHAPE_CROSS)


func _is_solid(cell: Vector3i) -> bool:
	var type := game.world.get_block_type(game.world.get_block(cell))
	return type != null and type.collision


func _state_for(type: VoxelBlock, hit: VoxelHit) -> int:
	if type.shape not in [VoxelBlock.SHAPE_SLAB, VoxelBlock.SHAPE_STAIRS]:
		return _yaw() | (LeafDecay.PLACED if type.name in LeafDecay.LEAVES else 0)
	var is_high := hit.position.y > game.outdoors.center_of(hit.cell).y
	var hangs := hit.normal == Vector3i.DOWN or hit.normal.y == 0 and is_high
	return _yaw() | (UPSIDE_DOWN if hangs else 0)


## The quarter turns that bring a block's front toward the player, so stairs lead away and up.
func _yaw() -> int:
	return posmod(roundi(game.player.rotation.y / (PI / 2.0)) + 2, 4)
