class_name JoinScreen
extends Screen
## Asks where another's game is.

var title: Title


func _ready() -> void:
	%Nickname.text = title.settings.nickname
	%Address.text = title.settings.last_address
	first_focus = %Start if title.settings.last_address else %Address


func _on_start_pressed() -> void:
	var request := WorldRequest.new(title.save_folder, "")
	request.role = WorldRequest.Role.GUEST
	request.password = %Password.text
	if request.read_address(%Address.text.strip_edges()):
		title.settings.last_address = %Address.text.strip_edges()
		%Problem.text = title.play_with_others(request, %Nickname.text)
	else:
		%Problem.text = "Type the address that the host's pause menu shows."
