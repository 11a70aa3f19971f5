class_name Actions
extends Node
## What players ask to do with their hands. The server checks each request, and passes it on.

const BARE_HANDED_DAMAGE := 2.0
## The ray layers of solid blocks and of liquids.
const WITH_LIQUIDS := 3

@export var game: Game


## What `use` would do, if it is not to place a block. Sneaking builds against furniture.
func describe_use(who: Character, hit: VoxelHit, is_sneaking: bool) -> String:
	var on_block := game.furniture.describe_use(hit.cell) if hit and not is_sneaking else ""
	var item := who.held()
	if on_block or not item:
		return on_block
	if who.vitals.wants(item):
		return tr("Drink") if item.leaves else tr("Eat")
	if item.tool == Item.Tool.MAP:
		return tr("Read")
	var tills := item.tool == Item.Tool.HOE and hit and game.farm.can_till(hit.cell)
	return tr("Till") if tills else ""


@rpc("any_peer", "call_local")
func use(origin: Vector3, direction: Vector3, is_sneaking: bool) -> void:
	var who := game.roster.actor()
	var is_near := who and who.eye_position().distance_to(origin) < Character.SLACK
	if not is_near or not direction.is_normalized():
		return
	var hit := game.world.raycast(origin, direction, Character.REACH)
	if hit and not is_sneaking and game.furniture.describe_use(hit.cell):
		game.furniture.use(who, hit.cell)
	elif not who.held():
		return
	elif who.vitals.wants(who.held()):
		game.survival.eat(who)
	elif who.holds(Item.Tool.MAP):
		game.ruins.read_map(who)
	elif who.holds(Item.Tool.BUCKET):
		var wet := game.world.raycast(origin, direction, Character.REACH, WITH_LIQUIDS)
		game.quarry.scoop(who, wet)
	elif hit and who.holds(Item.Tool.HOE):
		game.farm.till(hit.cell)
	elif hit and who.held().block and game.builder.place(who, hit, direction):
		who.use_up_held(who.held().leaves)


## `block` is what the player saw there, which another may have mined first.
@rpc("any_peer", "call_local")
func mine(cell: Vector3i, block: StringName) -> void:
	var who := game.roster.actor()
	if who and who.can_reach(Vector3(cell)) and game.outdoors.block_at(cell) == block:
		game.quarry.mine(who, cell)


@rpc("any_peer", "call_local")
func use_entity(id: int) -> void:
	var who := game.roster.actor()
	var entity := game.population.find(id)
	if who and entity and who.can_reach(entity.position) and entity.describe_use(who):
		entity.use(who)


@rpc("any_peer", "call_local")
func strike(id: int) -> void:
	var who := game.roster.actor()
	var creature := game.population.find(id) as Creature
	if who and creature and who.can_reach(creature.position):
		creature.take_blow(who, maxf(who.held().damage if who.held() else 0.0, BARE_HANDED_DAMAGE))


@rpc("any_peer", "call_local")
func throw() -> void:
	var who := game.roster.actor()
	if who and who.held():
		game.population.throw(who, who.held(), 1)
		who.inventory.take(who.held_slot, 1)


@rpc("any_peer", "call_local")
func swing() -> void:
	var who := game.roster.actor()
	if who:
		who.swings += 1
