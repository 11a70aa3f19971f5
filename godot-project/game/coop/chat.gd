class_name Chat
extends Node
## Words for players: their own, a villager's, and the game's, which each reads in their language.

signal spoken(speaker: Body, text: String)

const MAX_LENGTH := 160
const MAX_HISTORY := 12
const MIN_GAP_MS := 300

@export var game: Game

var history: Array[String] = []

var _last_ms: Dictionary[int, int]


## `text` is English, with a blank for each of `values`. A StringName among them is translated too.
func tell(who: Character, text: String, values := []) -> void:
	_show_notice.rpc_id(who.peer_id, text, values)


func announce(text: String, values := []) -> void:
	_show_notice.rpc(text, values)


func speak_to(who: Character, speaker: Entity, text: String) -> void:
	_show_speech.rpc_id(who.peer_id, speaker.id, text)


@rpc("any_peer", "call_local")
func say(typed: String) -> void:
	var who := game.roster.caller()
	var text := typed.left(MAX_LENGTH).strip_escapes().strip_edges()
	if who and text and Time.get_ticks_msec() >= _last_ms.get(who.peer_id, 0) + MIN_GAP_MS:
		_last_ms[who.peer_id] = Time.get_ticks_msec()
		_show_line.rpc(who.peer_id, who.nickname, text)


@rpc("call_local")
func _show_notice(text: String, values: Array) -> void:
	var translate := func(value: Variant) -> Variant:
		return tr(value) if value is StringName else value
	game.notify(tr(text) % values.map(translate))


@rpc("call_local")
func _show_speech(entity_id: int, text: String) -> void:
	if game.population.find(entity_id):
		spoken.emit(game.population.find(entity_id), tr(text))


@rpc("call_local")
func _show_line(peer_id: int, nickname: String, text: String) -> void:
	history.append("%s: %s" % [nickname, text])
	history = history.slice(-MAX_HISTORY)
	game.notify(history[-1])
	if game.roster.characters.get(peer_id) is Companion:
		spoken.emit(game.roster.characters[peer_id], text)
