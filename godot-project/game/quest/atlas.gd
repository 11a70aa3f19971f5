class_name Atlas
extends Node
## The places on the map and the compass. Each is a dictionary of `kind`, `position` and `text`.

signal changed

const VILLAGE := &"house"
const BEACON := &"beacon"
const RUIN := &"ruin"
const PACK := &"pack"
const BED := &"bed"
const PIN := &"pin"
const ICONS: Dictionary[StringName, Texture2D] = {
	VILLAGE: preload("../items/icons/house.png"),
	BEACON: preload("../items/icons/beacon.png"),
	RUIN: preload("../items/icons/ruin.png"),
	PACK: preload("../items/icons/pack.png"),
	BED: preload("../items/icons/bed.png"),
	PIN: preload("../items/icons/pin.png"),
}
const TITLES: Dictionary[StringName, String] = {
	VILLAGE: "Village", BEACON: "The beacon", PACK: "Your pack", BED: "Your bed", PIN: "Marker"
}
const MAX_OWN := 24
const MAX_TEXT_LENGTH := 24
## How far the player goes before it looks for a nearer village.
const SEARCH_STEP := 48.0

@export var game: Game

## Those that every player sees.
var shared: Array[Dictionary] = []
## The one that the player has chosen for the compass, if any.
var followed := {}

var _village: Array[Dictionary] = []
var _searched_from := Vector3.INF


func _ready() -> void:
	if game.is_server:
		shared.assign(game.world.get_save_value("markers", []))
		game.roster.arrived.connect(func(who: Character) -> void: _show.rpc_id(who.peer_id, shared))


## All that this computer's player sees, with the nearest village.
func markers() -> Array[Dictionary]:
	if game.player.is_present and game.player.position.distance_to(_searched_from) > SEARCH_STEP:
		_searched_from = game.player.position
		var found := game.world.find_structure(&"village", game.outdoors.cell_at(_searched_from))
		_village.clear()
		if found:
			var well := game.outdoors.center_of(found.markers.well[0])
			_village.append({kind = VILLAGE, position = well, text = ""})
	return _village + shared + game.player.markers


## The nearest of a kind to this computer's player. It is empty if there is none.
func nearest(kind: StringName) -> Dictionary:
	var found := {}
	for marker: Dictionary in markers():
		if marker.kind == kind and (not found or distance_to(marker) < distance_to(found)):
			found = marker
	return found


func distance_to(marker: Dictionary) -> float:
	return game.player.position.distance_to(marker.position)


## A ruin's text is its relic's id, a pack's is its owner's name in co-op, and a pin's was typed.
func title_of(marker: Dictionary) -> String:
	if marker.kind == RUIN:
		return tr(game.catalog.item(marker.text).title)
	if marker.kind == PACK and marker.text:
		return tr("Pack of %s") % marker.text
	return marker.text if marker.text else tr(TITLES[marker.kind])


func mark(kind: StringName, position: Vector3, text := "") -> void:
	_share(shared + [{kind = kind, position = position, text = text}])


func unmark(kind: StringName, position: Vector3) -> void:
	var index := _index_of(kind, position)
	if index >= 0:
		_share(shared.slice(0, index) + shared.slice(index + 1))


func move(kind: StringName, from: Vector3, to: Vector3) -> void:
	var index := _index_of(kind, from)
	if index >= 0:
		shared[index].position = to
		_share(shared)


@rpc("any_peer", "call_local")
func add_pin(position: Vector3, typed: String) -> void:
	var who := game.roster.caller()
	if who and who.markers.size() >= MAX_OWN:
		game.chat.tell(who, "Your map has no room for more markers.")
	elif who and position.length() < game.world.bounds_max.length():
		var text := typed.left(MAX_TEXT_LENGTH).strip_escapes()
		who.markers.append({kind = PIN, position = position, text = text})
		who.changed.emit()


@rpc("any_peer", "call_local")
func remove_pin(marker: Dictionary) -> void:
	var who := game.roster.caller()
	if who:
		who.markers.erase(marker)
		who.changed.emit()


func _index_of(kind: StringName, position: Vector3) -> int:
	return shared.find_custom(
		func(own: Dictionary) -> bool: return own.kind == kind and own.position == position
	)


func _share(all: Array) -> void:
	game.world.set_save_value("markers", all)
	_show.rpc(all)


@rpc("call_local")
func _show(all: Array) -> void:
	shared.assign(all.duplicate())
	changed.emit()
