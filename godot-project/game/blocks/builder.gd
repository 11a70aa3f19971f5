class_name Builder
extends Node
## Places blocks for players, where there is room for them.

@export var game: Game


## Places the block in the player's hand, and tells whether it did.
func place(who: Character, hit: VoxelHit, direction: Vector3) -> bool:
	var block := who.held().block
	var id := game.world.get_block_id(block)
	var type := game.world.get_block_type(id)
	if _gives_way(hit.cell):
		hit.adjacent_cell = hit.cell
		hit.normal = Vector3i.UP
	var cell := hit.adjacent_cell
	var ahead := Vector3.FORWARD.rotated(Vector3.UP, snappedf(_yaw_of(direction), PI / 2.0))
	var second: Vector3i = {Furniture.DOOR: Vector3i.UP, Beds.BED: Vector3i(ahead.round())}.get(
		block, Vector3i.ZERO
	)
	if not _has_room(cell, type) or not _has_room(cell + second, type):
		return false
	var lack := _lack_of_ground(type, cell)
	if lack:
		game.chat.tell(who, lack)
	if lack or game.world.place_block(hit, id, direction) != OK:
		return false
	_finish(cell, cell + second, id)
	game.effects.knock.rpc(block, game.outdoors.center_of(cell), 0.8, 0.9)
	return true


func _finish(cell: Vector3i, second: Vector3i, id: int) -> void:
	var world := game.world
	var state := world.get_block_state(cell)
	match world.get_block_name(id):
		Furniture.DOOR:
			world.set_block(second, world.get_block_id(Furniture.DOOR_TOP), state)
		Beds.BED:
			world.set_block(second, id, state)
			world.set_block_property(second, &"part", &"head")
		var block when block in Storage.CONTAINERS:
			# A barrel with no data is one of a village's, and has goods in it.
			world.set_block_data(cell, {})
		var block when block in LeafDecay.LEAVES:
			world.set_block(cell, id, state | LeafDecay.PLACED)


func _lack_of_ground(type: VoxelBlock, cell: Vector3i) -> String:
	var below := cell + Vector3i.DOWN
	var ground := game.outdoors.type_at(below)
	if type.name == Farm.WHEAT and (not ground or ground.name != Farm.FARMLAND):
		return "Seeds need soil that is tilled with a hoe."
	# Torches and ladders hold on to the face that they are put on.
	var stands := type.orientation == VoxelBlock.ORIENTATION_UPRIGHT
	if (
		stands
		and type.supported_by == VoxelBlock.SUPPORT_BASE
		and not game.outdoors.is_solid(below)
	):
		return "That needs solid ground under it."
	return ""


func _has_room(cell: Vector3i, type: VoxelBlock) -> bool:
	if not _gives_way(cell):
		return false
	# A little small, so that touching is allowed.
	var space := AABB(game.outdoors.center_of(cell), Vector3.ZERO).grow(0.495)
	var is_in_it := func(who: Character) -> bool: return space.intersects(who.box())
	var is_taken := (
		game.roster.characters.values().any(is_in_it) or game.population.creatures_in(space)
	)
	return not (type.collision and not type.climbable and is_taken)


## Air, liquids and wild plants are built over.
func _gives_way(cell: Vector3i) -> bool:
	var type := game.outdoors.type_at(cell)
	if not type:
		return game.world.get_block(cell) == VoxelWorld.AIR
	return type.liquid or type.shape == VoxelBlock.SHAPE_CROSS and type.name != Farm.WHEAT


func _yaw_of(direction: Vector3) -> float:
	return atan2(-direction.x, -direction.z)
