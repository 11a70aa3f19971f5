class_name Storage
extends Node
## Moves stacks within a player's inventory, and to and from chests.
##
## Each move reads the chest, changes it and writes it back, so two players never get one stack.

enum Move {
	## Takes the stack up, puts it down, or swaps the two.
	WHOLE,
	## Takes half up, or puts one down.
	PART,
	## Sends it to the chest and back, or else between the hotbar and the pack.
	ACROSS,
}

const SLOTS := 27
const CONTAINERS: Array[StringName] = [&"chest", &"barrel"]
const CREAK := preload("../sounds/creak.wav")

@export var game: Game
## The most of each item that a village's barrel holds.
@export var barrel_goods: Dictionary[Item, int] = {}

## What this computer's player sees in the open chest.
var shown := Inventory.new(SLOTS)

## The chest that each player has open.
var _open: Dictionary[Character, Vector3i]


func _ready() -> void:
	game.roster.arrived.connect(put_away)
	game.roster.departing.connect(func(who: Character) -> void: _open.erase(who))


## A copy of what a chest or a barrel holds. For any other block it is empty.
func contents_of(cell: Vector3i) -> Inventory:
	var contents := Inventory.new(SLOTS)
	var block := game.outdoors.block_at(cell)
	var saved: Variant = game.world.get_block_data(cell)
	if block in CONTAINERS and saved is Dictionary:
		contents.restore(saved, game.catalog)
	elif block == &"barrel":
		var random := RandomNumberGenerator.new()
		random.seed = hash([game.world.world_seed, cell])
		for item: Item in barrel_goods:
			contents.add(item, random.randi_range(-barrel_goods[item], barrel_goods[item]))
	return contents


func open(who: Character, cell: Vector3i) -> void:
	_open[who] = cell
	_show.rpc_id(who.peer_id, contents_of(cell).to_save())
	game.effects.play_for_all(CREAK, game.outdoors.center_of(cell), 0.6, 0.8)
	game.show_screen.rpc_id(who.peer_id, &"chest", 0)


## For a chest that has been broken.
func shut(cell: Vector3i) -> void:
	for who: Character in _viewers_of(cell):
		_open.erase(who)
		game.show_screen.rpc_id(who.peer_id, &"none", 0)


func put_away(who: Character) -> void:
	_open.erase(who)
	if who.carried.item_in(0):
		who.receive(who.carried.item_in(0), who.carried.count_in(0))
		who.carried.take(0, who.carried.count_in(0))


@rpc("any_peer", "call_local")
func move(is_in_chest: bool, slot: int, how: Move) -> void:
	var who := game.roster.actor()
	if not who:
		return
	var has_chest := who in _open and game.outdoors.block_at(_open[who]) in CONTAINERS
	var chest := contents_of(_open[who]) if has_chest else null
	var own := chest if is_in_chest else who.inventory
	if not own or slot < 0 or slot >= own.size():
		return
	if how != Move.ACROSS:
		own.press(slot, who.carried, how == Move.PART)
	elif chest:
		own.give(slot, who.inventory if is_in_chest else chest)
	elif slot < Character.HOTBAR_SLOTS:
		own.give(slot, own, range(Character.HOTBAR_SLOTS, own.size()))
	else:
		own.give(slot, own, range(Character.HOTBAR_SLOTS))
	if chest:
		var contents := chest.to_save()
		game.world.set_block_data(_open[who], contents)
		for viewer: Character in _viewers_of(_open[who]):
			_show.rpc_id(viewer.peer_id, contents)


@rpc("any_peer", "call_local")
func throw_carried() -> void:
	var who := game.roster.actor()
	if who and who.carried.item_in(0):
		game.population.throw(who, who.carried.item_in(0), who.carried.count_in(0))
		who.carried.take(0, who.carried.count_in(0))


## The player's screen has closed.
@rpc("any_peer", "call_local")
func finish() -> void:
	var who := game.roster.caller()
	if who:
		put_away(who)


@rpc("call_local")
func _show(contents: Dictionary) -> void:
	shown.restore(contents, game.catalog)


func _viewers_of(cell: Vector3i) -> Array:
	return _open.keys().filter(func(who: Character) -> bool: return _open[who] == cell)
