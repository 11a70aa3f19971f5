class_name GameScreens
extends Node
## Opens the game's screens, and gives the controls to them or to the player.

const SCREENS: Dictionary[StringName, PackedScene] = {
	&"loading": preload("loading_screen.tscn"),
	&"joining": preload("joining_screen.tscn"),
	&"pause": preload("pause_screen.tscn"),
	&"inventory": preload("crafting_screen.tscn"),
	&"chest": preload("chest_screen.tscn"),
	&"trade": preload("trade_screen.tscn"),
	&"journal": preload("journal_screen.tscn"),
	&"map": preload("map_screen.tscn"),
	&"chat": preload("chat_screen.tscn"),
	&"sleep": preload("sleep_screen.tscn"),
	&"death": preload("death_screen.tscn"),
	&"ending": preload("ending_screen.tscn"),
}
## Those that the input action of the same name opens.
const ON_KEYS: Array[StringName] = [&"pause", &"inventory", &"journal", &"map", &"chat"]

@export var game: Game
@export var menus: Menus


func _ready() -> void:
	menus.changed.connect(_hand_over_controls)
	game.screen_requested.connect(_on_screen_requested)
	var first := _open(&"loading" if game.is_server else &"joining")
	first.closed.connect(game.player.set.bind(&"is_present", true))


func _process(_delta: float) -> void:
	if game.player.is_present and not game.player.vitals.is_alive():
		_insist_on(&"death")
	elif game.player.is_sleeping:
		_insist_on(&"sleep")


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and is_node_ready() and not menus.top():
		_open(&"pause")


func _unhandled_input(event: InputEvent) -> void:
	for title: StringName in ON_KEYS:
		if (
			not menus.top()
			and event.is_action_pressed(title)
			and (title != &"chat" or game.link.peer)
		):
			get_viewport().set_input_as_handled()
			_open(title)


func _open(title: StringName, entity: Entity = null) -> Screen:
	var screen: Screen = SCREENS[title].instantiate()
	screen.set(&"game", game)
	screen.set(&"world", game.world)
	screen.set(&"entity", entity)
	if screen.has_node(^"%Bag"):
		screen.closed.connect(func() -> void: game.storage.finish.rpc_id(Game.SERVER))
	menus.open(screen)
	return screen


func _insist_on(title: StringName) -> void:
	if not menus.has(SCREENS[title]):
		_on_screen_requested(title, null)


## It takes the place of whatever is open. An unknown title only closes that.
func _on_screen_requested(title: StringName, entity: Entity) -> void:
	if not game.player.is_present:
		return
	while menus.top():
		menus.top().close()
	if title in SCREENS:
		_open(title, entity)


func _hand_over_controls() -> void:
	var screen := menus.top()
	game.player.has_control = screen == null
	# Other players go on.
	get_tree().paused = screen != null and screen.pauses_the_game and not game.link.peer
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if screen else Input.MOUSE_MODE_CAPTURED
