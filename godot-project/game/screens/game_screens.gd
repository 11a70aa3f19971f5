class_name GameScreens
extends Node
## Opens the game's screens, and gives the controls to them or to the player.

const LOADING := preload("loading_screen.tscn")
const PAUSE := preload("pause_screen.tscn")
const CRAFTING := preload("crafting_screen.tscn")
const CHEST := preload("chest_screen.tscn")
const TRADE := preload("trade_screen.tscn")

@export var game: Game
@export var menus: Menus


func _ready() -> void:
	menus.changed.connect(_hand_over_controls)
	game.crafting_requested.connect(_open.bind(CRAFTING, {game = game}))
	game.chest_opened.connect(_on_chest_opened)
	game.trade_requested.connect(func(trader: Trader) -> void: _open(TRADE, {trader = trader}))
	_open(LOADING, {world = game.world})


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and not menus.top():
		_open(PAUSE, {game = game})


func _unhandled_input(event: InputEvent) -> void:
	if menus.top():
		return
	if event.is_action_pressed(&"pause"):
		_open(PAUSE, {game = game})
	elif event.is_action_pressed(&"inventory"):
		_open(CRAFTING, {game = game})


func _open(scene: PackedScene, properties: Dictionary) -> void:
	var screen: Screen = scene.instantiate()
	for property: StringName in properties:
		screen.set(property, properties[property])
	menus.open(screen)


func _on_chest_opened(contents: Inventory) -> void:
	_open(CHEST, {player = game.player.inventory, chest = contents})


func _hand_over_controls() -> void:
	var screen := menus.top()
	game.player.has_control = screen == null
	get_tree().paused = screen != null and screen.pauses_the_game
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if screen else Input.MOUSE_MODE_CAPTURED
