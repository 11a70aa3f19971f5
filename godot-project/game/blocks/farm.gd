class_name Farm
extends Node
## Tills the soil, and grows wheat on it.

const WHEAT := &"wheat"
const FARMLAND := &"farmland"
const SOILS: Array[StringName] = [&"grass", &"dirt", &"moss", &"mud"]
const RIPE := 7
## Wheat with no water this near grows half as fast.
const WATER_REACH := 4
const TICKS_PER_SECOND := 20.0
const SEEDS_IN_GRASS := 0.3

@export var game: Game
@export var seeds: Item
@export var wheat: Item


func _ready() -> void:
	game.world.block_ticked.connect(_on_block_ticked)
	game.world.chunk_resumed.connect(_on_chunk_resumed)


func can_till(cell: Vector3i) -> bool:
	var above := game.outdoors.type_at(cell + Vector3i.UP)
	return game.outdoors.block_at(cell) in SOILS and (not above or above.washes_away)


func till(cell: Vector3i) -> void:
	if can_till(cell):
		if game.outdoors.type_at(cell + Vector3i.UP):
			game.quarry.break_block(cell + Vector3i.UP, true)
		game.world.set_block(cell, game.world.get_block_id(FARMLAND))
		game.effects.knock.rpc(FARMLAND, game.outdoors.center_of(cell), 0.9)


## What a broken plant gives, besides itself.
func harvest_of(block: StringName, properties: Dictionary) -> Dictionary[Item, int]:
	if block == WHEAT and properties.age == RIPE:
		return {wheat: 1, seeds: 2}
	if block == WHEAT or block == &"tall_grass" and randf() < SEEDS_IN_GRASS:
		return {seeds: 1}
	return {}


## For time in which the areas had no ticks. They may overlap.
func catch_up(areas: Array[AABB], seconds: float) -> void:
	var cells: Dictionary[Vector3i, bool] = {}
	for area: AABB in areas:
		for cell: Vector3i in game.outdoors.find([WHEAT], area, 4096):
			cells[cell] = true
	for cell: Vector3i in cells:
		_grow(cell, seconds / game.world.random_tick_seconds)


func _grow(cell: Vector3i, ticks: float) -> void:
	var age: int = game.world.get_block_property(cell, &"age")
	if age == RIPE:
		return
	var around := AABB(cell, Vector3.ONE).grow(WATER_REACH)
	var steps := ticks * (1.0 if game.outdoors.find([&"water"], around, 1) else 0.5)
	game.world.set_block_property(cell, &"age", mini(age + floori(steps + randf()), RIPE))


func _on_block_ticked(cell: Vector3i, _id: int) -> void:
	if game.outdoors.block_at(cell) == WHEAT:
		_grow(cell, 1.0)


func _on_chunk_resumed(chunk: Vector3i, ticks_away: int) -> void:
	catch_up([game.world.get_chunk_area(chunk)], ticks_away / TICKS_PER_SECOND)
