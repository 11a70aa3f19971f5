class_name Hud
extends CanvasLayer
## What lies over the game: the hotbar, the clock, and what the use button would do.

const NAME_SECONDS := 2.0
const SECONDS_BETWEEN_TEXTS := 0.1

@export var game: Game

var _named_item: Item
var _name_seconds := 0.0
var _until_texts := 0.0

@onready var _hotbar: SlotGrid = %Hotbar


func _ready() -> void:
	_hotbar.inventory = game.player.inventory
	game.player.held_changed.connect(_show_held)
	game.noticed.connect(%Notices.add)
	game.outdoors.day.night_fell.connect(_on_night_fell)
	game.outdoors.day.day_broke.connect(func() -> void: game.notify(tr("A new day begins.")))
	game.survival.hurt_felt.connect(_on_hurt_felt)
	_show_held()


func _process(delta: float) -> void:
	%InPlay.visible = game.player.has_control
	_name_seconds -= delta
	%HeldName.modulate.a = clampf(_name_seconds * 2.0, 0.0, 1.0)
	_until_texts -= delta
	if _until_texts <= 0.0:
		_until_texts = SECONDS_BETWEEN_TEXTS
		_write_texts()


func _write_texts() -> void:
	var day := game.outdoors.day
	var minutes := floori(day.hour() * 6.0) * 10
	var time := "%02d:%02d" % [floori(minutes / 60.0), minutes % 60]
	%Clock.text = "%s · %s" % [tr("Day %s") % day.day(), time]
	var use := game.player.hand.describe_use()
	%UseHint.text = "%s: %s" % [Bindings.describe(&"use", Bindings.last_device), use] if use else ""
	%Meters.visible = game.has_stakes()
	%Guide.refresh()


func _show_held() -> void:
	var item := game.player.held()
	_hotbar.mark(game.player.held_slot)
	if item != _named_item:
		_named_item = item
		_name_seconds = NAME_SECONDS
		%HeldName.text = item.title if item else ""


func _on_night_fell() -> void:
	game.notify(tr("Night falls. Lurkers shun the light." if game.has_stakes() else "Night falls."))


func _on_hurt_felt() -> void:
	create_tween().tween_property(%Pain, ^"color:a", 0.0, 0.45).from(0.35)
