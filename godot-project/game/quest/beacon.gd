class_name Beacon
extends Node3D
## The fallen tower near the world's beginning. Each relic raises a storey, and the last lights it.

const ALTAR := &"altar"
const RISEN := preload("../sounds/relic.wav")
## Where the search for its ground begins: ahead of a new player.
const AHEAD := Vector3(10.0, 0.0, -34.0)
## It keeps this far from where players begin.
const ROOM := 24.0

@export var game: Game
@export var beam: Node3D

## The ids of the relics that it has.
var restored: Array[StringName] = []

var _stands := false


func _ready() -> void:
	if not game.is_server:
		return
	game.roster.arrived.connect(_share.unbind(1))
	var saved: Dictionary = game.world.get_save_value("beacon", {})
	if saved:
		_show(saved.position, saved.restored)
	elif game.world.find_structure(&"ruin", Vector3i.ZERO):
		reveal()


func is_lit() -> bool:
	return restored.size() >= game.catalog.relics.size()


## A world from before there were ruins stays as it is until a relic is found.
func reveal() -> void:
	if not _stands:
		var spawn := game.world.find_spawn()
		var village := game.world.find_structure(&"village", spawn)
		var is_apart := func(point: Vector3i) -> bool:
			return (
				spawn.distance_to(point) > ROOM and not (village and _is_over(village.area, point))
			)
		var points: Array[Vector3i] = Sites.spiral(spawn + AHEAD, 9.0, 900).filter(is_apart)
		var cell := Sites.find_clearing(game.outdoors, points, BeaconTower.RADIUS + 1)
		BeaconTower.new(game.world, cell).build_ruin()
		_show(game.outdoors.foot_of(cell), [])
		game.atlas.mark(Atlas.BEACON, position)
		_share()


func doorstep() -> Vector3:
	reveal()
	return position + Vector3.BACK * BeaconTower.RADIUS


func offer(who: Character) -> void:
	var before := restored.size()
	var tower := BeaconTower.new(game.world, game.outdoors.cell_at(position + Vector3.UP * 0.5))
	for relic: Item in game.catalog.relics:
		if relic.id not in restored and who.inventory.exchange({relic: 1}, relic, 0):
			tower.build_storey(restored.size())
			restored.append(relic.id)
	var counts := [restored.size(), game.catalog.relics.size()]
	if restored.size() == before:
		game.chat.tell(who, "The beacon has %d of its %d relics. They lie in ruins.", counts)
		return
	game.effects.play_for_all(RISEN, position, 1.0, 0.75)
	game.chat.announce("The beacon rises. It has %d of its %d relics.", counts)
	_share()
	if is_lit():
		tower.build_lantern(restored.size())
		game.show_screen.rpc(&"ending", 0)


func _is_over(area: AABB, point: Vector3) -> bool:
	return area.has_point(Vector3(point.x, area.get_center().y, point.z))


func _share() -> void:
	if not _stands:
		return
	game.world.set_save_value("beacon", {position = position, restored = restored})
	_show.rpc(position, restored.duplicate())
	for who: Character in game.roster.characters.values() if restored else []:
		who.journal.note(&"relic")
		who.journal.note(&"offering")
		if is_lit():
			who.journal.note(&"beacon")


@rpc("call_local")
func _show(foot: Vector3, relics: Array) -> void:
	_stands = true
	position = foot
	restored.assign(relics)
	beam.visible = is_lit()
