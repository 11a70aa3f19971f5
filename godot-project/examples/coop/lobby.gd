extends CanvasLayer
## The form for hosting and joining, and the connections that it makes.

## ENet would otherwise take half a minute to notice that the other side has gone.
const PATIENCE_MS := 8000
const MESSAGE_SECONDS := 4.0

@export var form: Control
@export var address: LineEdit
@export var port: SpinBox
@export var websocket: CheckBox
@export var message: Label

## Which of this computer's addresses a server listens on.
var bind_address := "*"

var _fading: Tween


func listen() -> Error:
	if websocket.button_pressed:
		var socket := WebSocketMultiplayerPeer.new()
		return _use(socket, socket.create_server(int(port.value), bind_address))
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(bind_address)
	return _use(peer, peer.create_server(int(port.value)))


func call_server() -> Error:
	var host := address.text.strip_edges()
	open("Connecting…")
	if websocket.button_pressed:
		var socket := WebSocketMultiplayerPeer.new()
		return _use(socket, socket.create_client("ws://%s:%d" % [host, port.value]))
	var peer := ENetMultiplayerPeer.new()
	var error := peer.create_client(host, int(port.value))
	if error == OK:
		peer.get_peer(1).set_timeout(0, PATIENCE_MS, PATIENCE_MS)
	return _use(peer, error)


func open(text: String) -> void:
	form.show()
	say(text)
	_fading.kill()


func close() -> void:
	form.hide()
	say("Q drops a crate")


func say(text: String) -> void:
	if _fading:
		_fading.kill()
	message.text = text
	message.modulate.a = 1.0
	_fading = create_tween()
	_fading.tween_property(message, ^"modulate:a", 0.0, 0.5).set_delay(MESSAGE_SECONDS)


func _use(peer: MultiplayerPeer, error: Error) -> Error:
	if error == OK:
		multiplayer.multiplayer_peer = peer
	return error
