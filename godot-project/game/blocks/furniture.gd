class_name Furniture
extends Node
## The blocks that do something when they are used: doors, chests, beds and crafting stations.

const DOOR := &"door"
const DOOR_TOP := &"door_top"
## The bit of a door's state.
const OPEN := 8
const CREAK := preload("../sounds/creak.wav")

@export var game: Game


func describe_use(cell: Vector3i) -> String:
	var verb := ""
	match game.outdoors.block_at(cell):
		DOOR, DOOR_TOP:
			verb = "Close" if game.world.get_block_state(cell) & OPEN else "Open"
		Beds.BED:
			verb = "Sleep" if game.outdoors.day.is_night() else "Make this your bed"
		Ruins.RELIQUARY:
			verb = "Open" if game.ruins.is_full(cell) else "Return to the beacon"
		Beacon.ALTAR:
			verb = "Offer relics"
		var block when block in Storage.CONTAINERS:
			verb = "Open"
		var block when block in game.catalog.stations:
			verb = "Craft"
		_ when game.world.get_block_property(cell, &"open") is bool:
			verb = "Close" if game.world.get_block_property(cell, &"open") else "Open"
	return tr(verb)


func use(who: Character, cell: Vector3i) -> void:
	match game.outdoors.block_at(cell):
		DOOR:
			_swing_door(cell)
		DOOR_TOP:
			_swing_door(cell + Vector3i.DOWN)
		Beds.BED:
			game.beds.use(who, cell)
		Ruins.RELIQUARY:
			game.ruins.use(who, cell)
		Beacon.ALTAR:
			game.beacon.offer(who)
		var block when block in Storage.CONTAINERS:
			game.storage.open(who, cell)
		var block when block in game.catalog.stations:
			game.show_screen.rpc_id(who.peer_id, &"inventory", 0)
		_:
			_swing_fitting(cell)


## An open door is the closed one, turned a quarter about its cell.
func _swing_door(foot: Vector3i) -> void:
	var state := game.world.get_block_state(foot)
	var swung := (state - 1) & 3 if state & OPEN else (state + 1) & 3 | OPEN
	for cell: Vector3i in [foot, foot + Vector3i.UP]:
		game.world.set_block(cell, game.world.get_block(cell), swung)
	_creak(foot, swung & OPEN)


## The addon's doors, gates and trapdoors.
func _swing_fitting(cell: Vector3i) -> void:
	var opens: bool = not game.world.get_block_property(cell, &"open")
	game.world.set_block_property(cell, &"open", opens)
	_creak(cell, opens)


func _creak(cell: Vector3i, opens: bool) -> void:
	game.effects.play_for_all(CREAK, game.outdoors.center_of(cell), 0.6, 1.2 if opens else 1.0)
