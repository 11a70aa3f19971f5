class_name Ruins
extends Node
## Puts a reliquary in each ruin, and leads to those whose relics the beacon lacks.
##
## Every ruin of a biome has that biome's relic until the beacon does, so none is lost for good.

const RELIQUARY := &"reliquary"
const DEEP := &"deep"
const GUARDIANS := 2
const DEEP_SHRINE_HEIGHT := -40
const OPENED := preload("../sounds/relic.wav")

@export var game: Game
## The most of each item that a reliquary holds.
@export var treasure: Dictionary[Item, int] = {}


func _ready() -> void:
	if game.is_server:
		game.world.structure_loaded.connect(_on_structure_loaded)


func is_full(cell: Vector3i) -> bool:
	return is_same(game.world.get_block_property(cell, &"is_full"), true)


func use(who: Character, cell: Vector3i) -> void:
	if is_full(cell):
		_open(who, cell)
	elif game.haunt.is_near(who):
		game.chat.tell(who, Haunt.TOO_NEAR)
	else:
		game.roster.teleport(who, game.beacon.doorstep())


## Marks the nearest ruin whose relic is still to be found. The one deep down comes last.
func read_map(who: Character) -> void:
	var wanted: Dictionary[StringName, Item]
	for relic: Item in _lacking(who):
		if _markers_of(relic).is_empty():
			wanted[relic.relic_of] = relic
	if wanted.is_empty():
		game.chat.tell(who, "It shows no ruin that you still need.")
		return
	if wanted.size() > 1:
		wanted.erase(DEEP)
	var cell := _find_reliquary(wanted.keys(), who.position)
	var relic := wanted[game.world.get_block_data(cell)]
	game.atlas.mark(Atlas.RUIN, game.outdoors.center_of(cell), relic.id)
	game.chat.announce("A ruin is now on the map. It holds: %s", [StringName(relic.title)])
	who.use_up_held(null)
	who.journal.note(&"map")


func _open(who: Character, cell: Vector3i) -> void:
	var center := game.outdoors.center_of(cell)
	game.world.set_block_property(cell, &"is_full", false)
	game.effects.play_for_all(OPENED, center)
	game.atlas.unmark(Atlas.RUIN, center)
	for relic: Item in _lacking(who):
		if is_same(game.world.get_block_data(cell), relic.relic_of):
			_hand_over(who, relic, center)
	for item: Item in treasure:
		who.receive(item, randi_range(1, treasure[item]))


func _hand_over(who: Character, relic: Item, center: Vector3) -> void:
	who.receive(relic, 1)
	for marker: Dictionary in _markers_of(relic):
		game.atlas.unmark(Atlas.RUIN, marker.position)
	game.beacon.reveal()
	game.chat.announce("A relic is found: %s", [StringName(relic.title)])
	for _guardian: int in GUARDIANS if game.has_stakes() else 0:
		game.haunt.summon(center, 3.0, 7.0, true)


func _lacking(who: Character) -> Array[Item]:
	return game.catalog.relics.filter(
		func(relic: Item) -> bool:
			return relic.id not in game.beacon.restored and who.inventory.count_of(relic) == 0
	)


func _markers_of(relic: Item) -> Array[Dictionary]:
	return game.atlas.shared.filter(
		func(own: Dictionary) -> bool: return own.kind == Atlas.RUIN and own.text == relic.id
	)


## A full one in any of `biomes`.
func _find_reliquary(biomes: Array, near: Vector3) -> Vector3i:
	var is_deep := DEEP in biomes
	var points := Sites.spiral(near, 160.0, 1200)
	var fitting := points.filter(
		func(point: Vector3i) -> bool: return is_deep or game.world.get_biome(point) in biomes
	)
	for point: Vector3i in fitting:
		var ruin := game.world.find_structure(&"buried_ruin" if is_deep else &"ruin", point)
		if not ruin:
			break
		var cell: Vector3i = ruin.markers.treasure[0]
		if is_deep or game.world.get_biome(cell) in biomes:
			_furnish(cell, DEEP if is_deep else game.world.get_biome(cell))
			if is_full(cell):
				return cell
	var site: Vector3i = (
		fitting[mini(4, fitting.size() - 1)] if fitting else points.slice(8, 40).pick_random()
	)
	var biome := game.world.get_biome(site)
	return _raise_shrine(site, biome if biome in biomes else biomes[0])


## For a landscape that has no such ruin, as that of version 0.1.0.
func _raise_shrine(near: Vector3i, biome: StringName) -> Vector3i:
	var world := game.world
	var cell := Sites.find_clearing(game.outdoors, Sites.spiral(near, 16.0, 300), 3)
	cell.y = DEEP_SHRINE_HEIGHT if biome == DEEP else cell.y
	var bricks := world.get_block_id(&"mossy_stone_bricks")
	world.fill_box(AABB(cell - Vector3i(3, 2, 3), Vector3(7, 2, 7)), bricks)
	world.fill_box(AABB(cell - Vector3i(3, 0, 3), Vector3(7, 5, 7)), VoxelWorld.AIR)
	for corner: int in 4:
		var foot := cell + Vector3i(3 if corner & 1 else -3, 0, 3 if corner & 2 else -3)
		world.fill_box(AABB(foot, Vector3(1, 2 + corner, 1)), bricks)
	_furnish(cell, biome)
	return cell


func _furnish(cell: Vector3i, biome: StringName) -> void:
	if game.outdoors.block_at(cell) != RELIQUARY:
		game.world.set_block(cell, game.world.get_block_id(RELIQUARY))
		game.world.set_block_data(cell, biome)


func _on_structure_loaded(_id: int, kind: StringName, _area: AABB, markers: Dictionary) -> void:
	for cell: Vector3i in markers.get(&"treasure", []):
		_furnish(cell, DEEP if kind == &"buried_ruin" else game.world.get_biome(cell))
