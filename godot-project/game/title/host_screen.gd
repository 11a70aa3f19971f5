class_name HostScreen
extends Screen
## Opens one of the player's worlds to others.

var title: Title

@onready var _world: OptionButton = %World


func _ready() -> void:
	%Nickname.text = title.settings.nickname
	%Port.text = str(WorldRequest.DEFAULT_PORT)
	for slot: Dictionary in title.world.list_slots():
		_world.add_item(slot.name)
	_world.add_item(tr("New world"))


func _on_start_pressed() -> void:
	var is_new := _world.selected == _world.item_count - 1
	var slot := title.free_name() if is_new else _world.get_item_text(_world.selected)
	var request := WorldRequest.new(title.save_folder, slot)
	request.world_seed = randi()
	request.role = WorldRequest.Role.HOST
	request.address = title.listen_on
	request.password = %Password.text
	if request.read_port(%Port.text.strip_edges()):
		%Problem.text = title.play_with_others(request, %Nickname.text)
	else:
		%Problem.text = "The port is a number from 1 to 65535."
