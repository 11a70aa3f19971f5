class_name Quarry
extends Node
## Breaks blocks, and sees to what falls out of them. The simulation breaks what stood on them.

signal mined(who: Character, cell: Vector3i, block: StringName)

const SPLASH := preload("../sounds/splash.wav")

@export var game: Game


func _ready() -> void:
	game.world.block_dislodged.connect(_on_block_dislodged)


func mine(who: Character, cell: Vector3i) -> void:
	var block := game.outdoors.block_at(cell)
	var type := game.outdoors.type_at(cell)
	# The bottom layer keeps the player in the world.
	if block == &"air" or type and type.liquid or cell.y <= game.world.bounds_min.y:
		return
	if block in [Ruins.RELIQUARY, Beacon.ALTAR]:
		game.chat.tell(who, "Nothing can break that.")
		return
	var yields := game.catalog.substance_of(block).yields_to(who.held())
	if not yields and not game.is_creative:
		game.chat.tell(who, "That block needs a better pickaxe to give anything.")
	break_block(cell, yields and not game.is_creative)
	mined.emit(who, cell, block)


func break_block(cell: Vector3i, drops: bool) -> void:
	var block := game.outdoors.block_at(cell)
	var below := cell + Vector3i.DOWN
	if block == Furniture.DOOR_TOP and game.outdoors.block_at(below) == Furniture.DOOR:
		break_block(below, drops)
	var contents := game.storage.contents_of(cell)
	var properties := game.world.get_block_properties(cell)
	var other_half := _other_half_of_bed(cell) if block == Beds.BED else cell
	if game.world.set_block(cell, VoxelWorld.AIR) != OK:
		return
	game.storage.shut(cell)
	_scatter(cell, block, properties, drops)
	for slot: int in contents.size():
		if contents.item_in(slot):
			var center := game.outdoors.center_of(cell)
			game.population.drop(contents.item_in(slot), contents.count_in(slot), center)
	if game.outdoors.block_at(other_half) == Beds.BED:
		game.world.set_block(other_half, VoxelWorld.AIR)


## Fills the bucket in the player's hand, if the ray has met the source of a liquid.
func scoop(who: Character, hit: VoxelHit) -> void:
	var full := game.catalog.drop_of(game.world.get_block_name(hit.block)) if hit else null
	if not full or full.leaves != who.held():
		return
	if is_same(game.world.get_block_property(hit.cell, &"flow"), 0):
		game.world.set_block(hit.cell, VoxelWorld.AIR)
		game.effects.play_for_all(SPLASH, hit.position, 0.6, 1.3)
		who.use_up_held(full)
	else:
		game.chat.tell(who, "A bucket fills only from a still source.")


func _on_block_dislodged(cell: Vector3i, id: int, properties: Dictionary) -> void:
	_scatter(cell, game.world.get_block_name(id), properties, not game.is_creative)


func _scatter(cell: Vector3i, block: StringName, properties: Dictionary, drops: bool) -> void:
	var center := game.outdoors.center_of(cell)
	game.effects.knock.rpc(block, center, 1.0)
	game.effects.chip.rpc(block, center, 20, 0.8)
	if not drops:
		return
	var goods := game.farm.harvest_of(block, properties)
	if game.catalog.drop_of(block):
		goods[game.catalog.drop_of(block)] = 1
	for item: Item in goods:
		game.population.drop(item, goods[item], center)


func _other_half_of_bed(cell: Vector3i) -> Vector3i:
	var toward_head := Vector3i(game.world.get_block_basis(cell).z.round())
	var is_foot: bool = game.world.get_block_property(cell, &"part") == &"foot"
	return cell + toward_head if is_foot else cell - toward_head
