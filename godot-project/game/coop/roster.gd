class_name Roster
extends Node3D
## Who is in the world. It keeps their things between visits, and shows them to each other.

## These are emitted on the server.
signal arrived(who: Character)
signal departing(who: Character)

const SECONDS_BETWEEN_POSES := 0.05

@export var game: Game

## By peer id.
var characters: Dictionary[int, Character]

var _until_poses := 0.0
## The guests who have yet to be sent a change to their things.
var _outdated: Dictionary[int, bool]


func _ready() -> void:
	if game.is_server:
		multiplayer.peer_disconnected.connect(_dismiss)
		for who: Character in characters.values():
			arrived.emit.call_deferred(who)


func _process(delta: float) -> void:
	for peer_id: int in _outdated:
		_take_belongings.rpc_id(peer_id, characters[peer_id].belongings())
	_outdated.clear()
	_until_poses -= delta
	if _until_poses > 0.0 or multiplayer.get_peers().is_empty():
		return
	_until_poses = SECONDS_BETWEEN_POSES
	if game.is_server:
		var poses := {}
		for who: Character in characters.values():
			if who.is_present:
				poses[who.peer_id] = who.appearance()
		_show_others.rpc(poses)
	elif game.player.is_present:
		var own := game.player
		_report.rpc_id(
			Game.SERVER, own.position, own.rotation.y, own.pitch, own.gait, own.teleports
		)


## Takes the world's owner from the slot that has just been opened.
func open() -> void:
	game.world.saving.connect(func() -> void: characters.values().map(_store))
	if game.player:
		var first_goals := game.catalog.goals.slice(0, game.world.get_save_value("guide_step", 0))
		var done := first_goals.map(func(goal: Goal) -> StringName: return goal.id)
		var saved: Dictionary = game.world.get_save_value("player", {})
		game.player.restore(saved.merged({done = done}))
		characters[Game.SERVER] = game.player


## Whoever sent the request that is being handled. It is null on a guest's computer.
func caller() -> Character:
	return characters.get(multiplayer.get_remote_sender_id()) if game.is_server else null


## The same, if they are alive and awake.
func actor() -> Character:
	var who := caller()
	return who if who and who.vitals.is_alive() and not who.is_sleeping else null


func nearest(point: Vector3) -> Character:
	var found: Character
	for who: Character in characters.values():
		if not found or who.position.distance_to(point) < found.position.distance_to(point):
			found = who
	return found


## How a figure is lit at a point: by the world, and by the lamps that players hold.
func light_at(point: Vector3) -> Color:
	var light := game.outdoors.light_at(point)
	for who: Character in characters.values():
		if who.held() and who.held().glow != Color.BLACK:
			var held := who.held().glow * (1.0 - who.position.distance_to(point) / 11.0)
			light = light.clamp(Color(held, 1.0), Color.WHITE)
	return light


func find(nickname: String) -> Character:
	for who: Character in characters.values():
		if who.nickname.nocasecmp_to(nickname) == 0:
			return who
	return null


## What a guest had on last leaving.
func record_of(nickname: String) -> Dictionary:
	return game.world.get_save_value(_save_key(nickname), {})


func admit(peer_id: int, nickname: String, key: String) -> void:
	var who := _add_companion(peer_id, nickname)
	who.key = key
	who.restore(record_of(nickname))
	who.changed.connect(func() -> void: _outdated[peer_id] = true)
	_welcome.rpc_id(peer_id, who.to_save())
	arrived.emit(who)
	game.chat.announce("%s has joined.", [nickname])


func teleport(who: Character, feet: Vector3) -> void:
	who.position = feet
	who.teleports += 1
	_take_place.rpc_id(who.peer_id, feet, who.teleports)


@rpc("any_peer")
func hold(slot: int) -> void:
	if caller():
		caller().held_slot = slot


@rpc("any_peer", "unreliable_ordered")
func _report(feet: Vector3, yaw: float, pitch: float, gait: Character.Gait, teleports: int) -> void:
	var who := caller()
	var bounds := AABB(game.world.bounds_min, game.world.bounds_max - game.world.bounds_min)
	var is_sound := feet.is_finite() and is_finite(yaw + pitch) and bounds.grow(256).has_point(feet)
	# One that was sent before a teleport would undo it.
	if who and is_sound and gait in Character.Gait.values() and teleports == who.teleports:
		who.is_present = true
		who.position = feet
		who.gait = gait
		who.look(yaw, pitch)


@rpc
func _welcome(saved: Dictionary) -> void:
	game.player.peer_id = multiplayer.get_unique_id()
	game.player.restore(saved)
	characters[game.player.peer_id] = game.player


@rpc
func _take_belongings(belongings: Dictionary) -> void:
	game.player.restore_belongings(belongings)


@rpc("call_local")
func _take_place(feet: Vector3, teleports: int) -> void:
	game.player.position = feet
	game.player.velocity = Vector3.ZERO
	game.player.teleports = teleports


@rpc("unreliable_ordered")
func _show_others(poses: Dictionary) -> void:
	for peer_id: int in characters.keys():
		if peer_id not in poses and characters[peer_id] is Companion:
			characters[peer_id].queue_free()
			characters.erase(peer_id)
	poses.erase(multiplayer.get_unique_id())
	for peer_id: int in poses:
		if peer_id not in characters:
			_add_companion(peer_id, poses[peer_id][0])
		characters[peer_id].show_appearance(poses[peer_id])


func _add_companion(peer_id: int, nickname: String) -> Companion:
	var who := Companion.new()
	who.game = game
	who.peer_id = peer_id
	who.nickname = nickname
	characters[peer_id] = who
	add_child(who)
	return who


func _dismiss(peer_id: int) -> void:
	var who: Character = characters.get(peer_id)
	if who:
		departing.emit(who)
		_store(who)
		characters.erase(peer_id)
		_outdated.erase(peer_id)
		who.queue_free()
		game.chat.announce.call_deferred("%s has left.", [who.nickname])


func _store(who: Character) -> void:
	game.world.set_save_value("player" if who is Player else _save_key(who.nickname), who.to_save())


func _save_key(nickname: String) -> String:
	return "guest " + nickname.to_lower()
