class_name Beds
extends Timer
## Beds set where a player wakes after a death, and skip the night once everyone is in one.

const BED := &"bed"
const MORNING := 6.5
const TICKS_TO_FALL_ASLEEP := 4

@export var game: Game

var _ticks_asleep := 0


func _ready() -> void:
	if game.is_server:
		timeout.connect(_watch_the_sleepers)


func use(who: Character, cell: Vector3i) -> void:
	who.markers = who.markers.filter(func(own: Dictionary) -> bool: return own.kind != Atlas.BED)
	who.markers.append({kind = Atlas.BED, position = game.outdoors.center_of(cell), text = ""})
	who.changed.emit()
	if not game.outdoors.day.is_night():
		game.chat.tell(who, "This is your bed now. You can sleep in it at night.")
	elif game.haunt.is_near(who):
		game.chat.tell(who, Haunt.TOO_NEAR)
	else:
		who.is_sleeping = true


## On their bed if it still stands and has room, or else where the world begins.
func waking_place(who: Character) -> Vector3:
	for marker: Dictionary in who.markers:
		var cell := game.outdoors.cell_at(marker.position)
		if marker.kind == Atlas.BED and game.outdoors.block_at(cell) == BED:
			if not game.outdoors.is_solid(cell + Vector3i.UP):
				return marker.position + Vector3.UP * 0.15
	return game.world.find_spawn()


@rpc("any_peer", "call_local")
func get_up() -> void:
	var who := game.roster.caller()
	if who:
		who.is_sleeping = false


func _watch_the_sleepers() -> void:
	var everyone := game.roster.characters.values()
	var sleepers := everyone.filter(func(who: Character) -> bool: return who.is_sleeping)
	var is_up := func(who: Character) -> bool: return who.is_present and not who.is_sleeping
	_ticks_asleep = _ticks_asleep + 1 if sleepers and not everyone.any(is_up) else 0
	if _ticks_asleep >= TICKS_TO_FALL_ASLEEP and game.outdoors.day.is_night():
		_skip_the_night()
	if not game.outdoors.day.is_night():
		for who: Character in sleepers:
			who.is_sleeping = false
			who.journal.note(&"sleep")


func _skip_the_night() -> void:
	var day := game.outdoors.day
	var hours := fposmod(MORNING - day.hour(), 24.0)
	day.hours += hours
	game.share_conditions()
	var areas: Array[AABB] = []
	for who: Character in game.roster.characters.values():
		areas.append(AABB(who.position, Vector3.ZERO).grow(game.world.simulation_distance))
	game.farm.catch_up(areas, hours / 24.0 * day.day_length * 60.0)
