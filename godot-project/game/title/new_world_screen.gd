class_name NewWorldScreen
extends Screen
## Asks for a new world's name, seed and mode. None of them has to be typed.

var title: Title

@onready var _name: LineEdit = %WorldName
@onready var _seed: LineEdit = %Seed


## A number is itself, any other text has one of its own, and no text is a surprise.
static func seed_of(text: String) -> int:
	if text.is_empty():
		return randi()
	return text.to_int() if text.is_valid_int() and text.length() < 19 else text.hash()


func _ready() -> void:
	_name.text = title.free_name()


func _on_create_pressed() -> void:
	var request := WorldRequest.new(title.save_folder, _name.text.strip_edges())
	if request.slot.is_empty():
		%Problem.text = "The world needs a name."
	elif title.has_slot(request.slot):
		%Problem.text = "There is already a world of that name."
	else:
		request.world_seed = seed_of(_seed.text.strip_edges())
		request.is_creative = %Creative.button_pressed
		request.is_peaceful = %Peaceful.button_pressed
		title.world_chosen.emit(request)
