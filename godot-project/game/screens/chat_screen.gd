class_name ChatScreen
extends Screen
## A line to type, and a few phrases for those who have no keyboard.

const PHRASES: Array[String] = ["Yes!", "No.", "Come here!", "Help!"]

var game: Game


func _ready() -> void:
	%Line.max_length = Chat.MAX_LENGTH
	for phrase: String in PHRASES:
		var button := Button.new()
		button.text = phrase
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.pressed.connect(_say.bind(tr(phrase)))
		%Phrases.add_child(button)
	if Bindings.last_device == Bindings.Device.GAMEPAD:
		first_focus = %Phrases.get_child(0)


func _process(_delta: float) -> void:
	%History.text = "\n".join(game.chat.history)
	%History.lines_skipped = maxi(%History.get_line_count() - %History.max_lines_visible, 0)
	%History.visible = not game.chat.history.is_empty()


## Or the first Escape would only stop the typing.
func _input(event: InputEvent) -> void:
	if visible and is_closed_by(event):
		get_viewport().set_input_as_handled()
		close()


func _say(text: String) -> void:
	game.chat.say.rpc_id(Game.SERVER, text)
	close()
