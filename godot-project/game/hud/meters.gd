class_name Meters
extends Control
## The player's health, food and breath, each as a row of ten pictures.

const HEART := preload("../items/icons/heart.png")
const FOOD := preload("../items/icons/bread.png")
const BUBBLE := preload("../items/icons/bubble.png")
const STEP := 24.0
const ICON_SIZE := Vector2(26.0, 26.0)

@export var hud: Hud


func _ready() -> void:
	hud.game.player.vitals.changed.connect(queue_redraw)


func _draw() -> void:
	var vitals := hud.game.player.vitals
	var right := size.x - STEP * 9.0 - ICON_SIZE.x
	_draw_row(HEART, Vector2(0.0, STEP), vitals.health)
	_draw_row(FOOD, Vector2(right, STEP), vitals.food)
	if ceilf(vitals.breath) < Vitals.FULL:
		_draw_row(BUBBLE, Vector2(right, 0.0), vitals.breath)


## Each picture stands for two points.
func _draw_row(icon: Texture2D, start: Vector2, points: float) -> void:
	for index: int in 10:
		var corner := start + Vector2.RIGHT * STEP * index
		var part := Vector2(clampf(ceilf(points) / 2.0 - index, 0.0, 1.0), 1.0)
		draw_texture_rect(icon, Rect2(corner, ICON_SIZE), false, Color(0.12, 0.12, 0.14, 0.75))
		if part.x > 0.0:
			draw_texture_rect_region(
				icon, Rect2(corner, ICON_SIZE * part), Rect2(Vector2.ZERO, icon.get_size() * part)
			)
