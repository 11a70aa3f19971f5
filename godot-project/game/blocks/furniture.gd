class_name Furniture
extends Node
## The blocks that do something when they are used: doors, gates, chests and crafting stations.

const DOOR := &"door"
const DOOR_TOP := &"door_top"
const CHEST := &"chest"
const CHEST_SLOTS := 27
## The bit of a door's state.
const OPEN := 8
const STATION_REACH := 6
const CREAK := preload("../sounds/creak.wav")

@export var game: Game


func describe_use(cell: Vector3i) -> String:
	var block := game.outdoors.block_at(cell)
	if block in [DOOR, DOOR_TOP]:
		return tr("Close") if game.world.get_block_state(cell) & OPEN else tr("Open")
	var is_open: Variant = game.world.get_block_property(cell, &"open")
	if is_open is bool:
		return tr("Close") if is_open else tr("Open")
	if block == CHEST:
		return tr("Open")
	var is_station := func(recipe: Recipe) -> bool:
		return recipe.station and recipe.station.block == block
	return tr("Craft") if game.catalog.recipes.any(is_station) else ""


func use(cell: Vector3i) -> void:
	match game.outdoors.block_at(cell):
		DOOR:
			_swing_door(cell)
		DOOR_TOP:
			_swing_door(cell + Vector3i.DOWN)
		CHEST:
			_open_chest(cell)
		_ when game.world.get_block_property(cell, &"open") is bool:
			_swing_fitting(cell)
		_:
			game.crafting_requested.emit()


## A copy of what a chest holds. For any other block it is empty.
func contents_of(cell: Vector3i) -> Inventory:
	var contents := Inventory.new(CHEST_SLOTS)
	var saved: Variant = game.world.get_block_data(cell)
	if saved is Dictionary:
		contents.restore(saved, game.catalog)
	return contents


func is_near_player(station: Item) -> bool:
	var id := game.world.get_block_id(station.block)
	var middle := game.outdoors.cell_at(game.player.position)
	var span := range(-STATION_REACH, STATION_REACH + 1)
	for x: int in span:
		for y: int in span:
			for z: int in span:
				if game.world.get_block(middle + Vector3i(x, y, z)) == id:
					return true
	return false


## An open door is the closed one, turned a quarter about its cell.
func _swing_door(foot: Vector3i) -> void:
	var state := game.world.get_block_state(foot)
	var swung := (state - 1) & 3 if state & OPEN else (state + 1) & 3 | OPEN
	for cell: Vector3i in [foot, foot + Vector3i.UP]:
		game.world.set_block(cell, game.world.get_block(cell), swung)
	game.effects.play(CREAK, game.outdoors.center_of(foot), 0.6, 1.2 if swung & OPEN else 1.0)


## The addon's doors, gates and trapdoors, which villages have.
func _swing_fitting(cell: Vector3i) -> void:
	var opens: bool = not game.world.get_block_property(cell, &"open")
	game.world.set_block_property(cell, &"open", opens)
	game.effects.play(CREAK, game.outdoors.center_of(cell), 0.6, 1.2 if opens else 1.0)


func _open_chest(cell: Vector3i) -> void:
	var contents := contents_of(cell)
	# Weak, or the inventory would keep itself alive through its own signal.
	contents.changed.connect(_store_chest.bind(cell, weakref(contents)))
	game.effects.play(CREAK, game.outdoors.center_of(cell), 0.6, 0.8)
	game.chest_opened.emit(contents)


func _store_chest(cell: Vector3i, contents: WeakRef) -> void:
	game.world.set_block_data(cell, contents.get_ref().to_save())
