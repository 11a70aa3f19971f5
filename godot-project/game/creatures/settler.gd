class_name Settler
extends Node
## Puts herds and villagers into the parts of the world that are seen for the first time.

const SAVE_KEY := "settled_villages"

@export var game: Game
@export var villager: Species
@export var trader: Species
@export_range(0.0, 1.0, 0.01) var herds_per_column := 0.06


func _ready() -> void:
	game.population.column_discovered.connect(_on_column_discovered)
	game.world.structure_loaded.connect(_on_structure_loaded)


func _on_column_discovered(column: Vector2i) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = hash([game.world.world_seed, column])
	if random.randf() >= herds_per_column:
		return
	var area := game.world.get_chunk_area(Vector3i(column.x, 0, column.y))
	var biome := game.world.get_biome(area.get_center())
	var natives := game.catalog.species.filter(
		func(kind: Species) -> bool: return biome in kind.biomes
	)
	if natives.is_empty():
		return
	var species: Species = natives[random.randi() % natives.size()]
	for _member: int in species.herd_size:
		var cell := Vector3i(
			area.position + area.size * Vector3(random.randf(), 0.0, random.randf())
		)
		cell.y = game.world.get_surface_height(cell.x, cell.z)
		if _is_pasture(cell):
			var feet := game.outdoors.foot_of(cell)
			game.population.spawn(
				{kind = species.id, position = feet, yaw = random.randf() * TAU}, column
			)


## Not a treetop, a roof or the bed of a pond.
func _is_pasture(cell: Vector3i) -> bool:
	var ground := game.outdoors.block_at(cell + Vector3i.DOWN)
	return (
		ground in [&"grass", &"moss", &"sand", &"snow", &"stone"]
		and not game.outdoors.is_water(cell)
	)


func _on_structure_loaded(id: int, kind: StringName, _area: AABB, markers: Dictionary) -> void:
	var settled: Array = game.world.get_save_value(SAVE_KEY, [])
	if kind != &"village" or id in settled:
		return
	game.world.set_save_value(SAVE_KEY, settled + [id])
	var well: Vector3i = markers.well[0]
	var workplaces: Array = markers.get(&"workplace", [])
	var homes: Array = markers.get(&"home", [])
	var workers := _match_callings(workplaces, well)
	for index: int in homes.size():
		_settle(villager, homes[index], workers[index % workers.size()], well, index)
	for shop: Vector3i in markers.get(&"trader", [well]):
		_settle(trader, shop, shop, well, 0)


## Where each calling works: by its own kind of block, or else at the well.
func _match_callings(workplaces: Array, well: Vector3i) -> Array[Vector3i]:
	var places: Array[Vector3i] = []
	for calling: Calling in villager.callings:
		var suits := func(cell: Vector3i) -> bool:
			return not (
				game.outdoors.find(calling.workplace, AABB(cell, Vector3.ONE).grow(6), 1).is_empty()
			)
		var fitting := workplaces.filter(suits)
		places.append(fitting[places.size() % fitting.size()] if fitting else well)
	return places


func _settle(
	species: Species, home: Vector3i, work: Vector3i, well: Vector3i, calling: int
) -> void:
	var foot_of := game.outdoors.foot_of
	var places := {home = foot_of.call(home), work = foot_of.call(work), well = foot_of.call(well)}
	var column := game.population.column_at(places.home)
	var saved := {kind = species.id, position = places.home, places = places, calling = calling}
	game.population.spawn(saved, column)
