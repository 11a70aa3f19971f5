class_name Prompt
extends Screen
## A message, which may ask for a yes or for a line of text.

signal accepted(answer: String)

@onready var _answer: LineEdit = %Answer
@onready var _accept: Button = %Accept
@onready var _cancel: Button = %Cancel


func say(heading: String, message: String) -> void:
	%Heading.text = heading
	%Message.text = message
	%Message.visible = not message.is_empty()


## Makes it a question, with the focus on the harmless answer.
func ask(yes: String) -> Signal:
	_accept.text = yes
	_cancel.show()
	_cancel.grab_focus()
	return accepted


func ask_for_text(yes: String, suggestion: String) -> Signal:
	ask(yes)
	_answer.show()
	_answer.text = suggestion
	_answer.grab_focus()
	return accepted


func _on_accepted() -> void:
	close()
	accepted.emit(_answer.text.strip_edges())
