class_name Doorman
extends Node
## Decides who may join, before anything else is sent.
##
## The server sends a challenge. The guest answers with its name, proof of the password, and a key
## that shows that the name is its own. The server then sends a refusal, which is empty for a yes.

const MAX_NAME_LENGTH := 20

@export var game: Game

var password: String

var _challenges: Dictionary[int, String]
var _answers: Dictionary[int, Dictionary]


## A name as it is shown and saved.
static func tidy(nickname: String) -> String:
	return nickname.strip_escapes().left(MAX_NAME_LENGTH).strip_edges()


func take_post() -> void:
	multiplayer.auth_timeout = Link.PATIENCE_MS * 4 / 1000.0
	multiplayer.auth_callback = _on_message
	if game.is_server:
		multiplayer.peer_authenticating.connect(_challenge)
		multiplayer.peer_authentication_failed.connect(_forget)
		multiplayer.peer_connected.connect(_admit)
	else:
		var give_up := game.link.end.bind("No game answered at that address.")
		multiplayer.peer_authentication_failed.connect(give_up.unbind(1))


func _on_message(peer_id: int, bytes: PackedByteArray) -> void:
	var message: Variant = bytes_to_var(bytes)
	if message is not Dictionary:
		return
	if game.is_server:
		_judge(peer_id, message)
	elif "challenge" in message:
		_answer(str(message.challenge), str(message.get("salt")))
	elif message.get("refusal"):
		game.link.end(str(message.refusal))
	else:
		multiplayer.complete_auth(peer_id)


func _challenge(peer_id: int) -> void:
	_challenges[peer_id] = Crypto.new().generate_random_bytes(16).hex_encode()
	_send(peer_id, {challenge = _challenges[peer_id], salt = game.world.world_seed})


func _answer(challenge: String, salt: String) -> void:
	var answer := {
		version = Link.VERSION,
		nickname = game.settings.nickname,
		proof = (challenge + password).sha256_text(),
		key = (salt + game.settings.secret()).sha256_text(),
	}
	_send(Game.SERVER, answer)


func _judge(peer_id: int, message: Dictionary) -> void:
	if peer_id not in _challenges:
		return
	var answer := {
		nickname = tidy(str(message.get("nickname", ""))),
		key = str(message.get("key")).sha256_text(),
		is_current = is_same(message.get("version"), Link.VERSION),
		knows = str(message.get("proof")) == (_challenges[peer_id] + password).sha256_text(),
	}
	# Each connection has one try.
	_challenges.erase(peer_id)
	_answers[peer_id] = answer
	# One who comes straight back after a crash is still here until the old connection times out.
	# ENet looks only when it sends again, at ever longer gaps, so that can take twice its patience.
	var deadline := Time.get_ticks_msec() + Link.PATIENCE_MS * 3
	while _is_returning(answer) and Time.get_ticks_msec() < deadline and is_inside_tree():
		await get_tree().process_frame
	if peer_id in _answers and is_inside_tree():
		var refusal := _refusal_of(answer)
		_send(peer_id, {refusal = refusal})
		if not refusal:
			multiplayer.complete_auth(peer_id)


func _is_returning(answer: Dictionary) -> bool:
	var present := game.roster.find(answer.nickname)
	return answer.knows and present != null and present.key == answer.key


func _refusal_of(answer: Dictionary) -> String:
	if not answer.is_current:
		return "The host has another version of the game."
	if not answer.knows:
		return "The password is wrong."
	var key: String = game.roster.record_of(answer.nickname).get("key", answer.key)
	if not answer.nickname or game.roster.find(answer.nickname) or key != answer.key:
		return "That name is taken in this world. Choose another."
	return "The game is full." if multiplayer.get_peers().size() > Link.MAX_GUESTS - 1 else ""


func _admit(peer_id: int) -> void:
	var answer := _answers[peer_id]
	_forget(peer_id)
	# Two may have asked for one name at the same moment.
	if game.roster.find(answer.nickname):
		game.link.peer.disconnect_peer(peer_id)
	else:
		game.roster.admit(peer_id, answer.nickname, answer.key)


func _forget(peer_id: int) -> void:
	_challenges.erase(peer_id)
	_answers.erase(peer_id)


func _send(peer_id: int, message: Dictionary) -> void:
	multiplayer.send_auth(peer_id, var_to_bytes(message))
