class_name Hud
extends CanvasLayer
## What lies over the game: the hotbar, the held item, the clock, and what the use button would do.

const NAME_SECONDS := 2.0

@export var game: Game

## The kind of device that was last used, whose buttons the hints name.
var device := Bindings.Device.KEYBOARD

var _named_item: Item
var _name_seconds := 0.0
var _swing: Tween

@onready var _hotbar: SlotGrid = %Hotbar
@onready var _held: TextureRect = %Held


func _ready() -> void:
	_hotbar.inventory = game.player.inventory
	game.player.held_changed.connect(_show_held)
	game.noticed.connect(%Notices.add)
	game.outdoors.day.night_fell.connect(func() -> void: game.notify(tr("Night falls.")))
	game.outdoors.day.day_broke.connect(func() -> void: game.notify(tr("A new day begins.")))
	game.player.hand.swung.connect(_on_swung)
	_show_held()


func _process(delta: float) -> void:
	var day := game.outdoors.day
	var minutes := floori(day.hour() * 6.0) * 10
	var time := "%02d:%02d" % [floori(minutes / 60.0), minutes % 60]
	%Clock.text = "%s · %s" % [tr("Day %s") % day.day(), time]

	var use := game.player.hand.describe_use()
	%UseHint.text = "%s: %s" % [Bindings.describe(&"use", device), use] if use else ""
	%InPlay.visible = game.player.has_control
	_name_seconds -= delta
	%HeldName.modulate.a = clampf(_name_seconds * 2.0, 0.0, 1.0)
	var light := game.outdoors.light_at(game.player.eyes.global_position)
	_held.modulate = _held.modulate.lerp(light.lightened(0.3), minf(delta * 6.0, 1.0))


func _input(event: InputEvent) -> void:
	if event.is_pressed():
		device = Bindings.device_of(event)


func _show_held() -> void:
	var item := game.player.held()
	_hotbar.mark(game.player.held_slot)
	_held.texture = item.icon if item else null
	if item != _named_item:
		_named_item = item
		_name_seconds = NAME_SECONDS
		%HeldName.text = item.title if item else ""


func _on_swung() -> void:
	if _swing:
		_swing.kill()
	_swing = create_tween()
	_swing.tween_property(_held, ^"rotation", -0.55, 0.08)
	_swing.tween_property(_held, ^"rotation", 0.0, 0.15)
