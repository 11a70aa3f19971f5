class_name Compass
extends Control
## A strip of the four directions, with the way and the distance to the nearest village.

const HOUSE := preload("../items/icons/house.png")
## North is -Z.
const POINTS: Array[String] = ["N", "E", "S", "W"]
## How far the player goes before it looks for a nearer village.
const SEARCH_STEP := 48.0

@export var hud: Hud

## The middle of the nearest village, or null.
var village: Variant

var _searched_from := Vector3.INF


func _process(_delta: float) -> void:
	var game := hud.game
	if game.player.position.distance_to(_searched_from) > SEARCH_STEP:
		_searched_from = game.player.position
		var found := game.world.find_structure(&"village", game.outdoors.cell_at(_searched_from))
		village = game.outdoors.center_of(found.markers.well[0]) if found else null
	queue_redraw()


func _draw() -> void:
	draw_style_box(get_theme_stylebox(&"normal", &"Note"), Rect2(Vector2.ZERO, size))
	for index: int in 16:
		var x := _x_of(index * TAU / 16.0)
		if x < 12.0 or x > size.x - 12.0:
			continue
		if index % 4 == 0:
			_draw_text(tr(POINTS[index >> 2], &"compass"), Vector2(x, 22.0))
		else:
			draw_line(Vector2(x, 11.0), Vector2(x, 21.0), Color(1.0, 1.0, 1.0, 0.45), 2.0)
	if village != null:
		var way: Vector3 = village - hud.game.player.position
		var x := clampf(_x_of(atan2(way.x, -way.z)), 16.0, size.x - 16.0)
		draw_texture_rect(HOUSE, Rect2(x - 16.0, 0.0, 32.0, 32.0), false)
		_draw_text(tr("%d m") % Vector2(way.x, way.z).length(), Vector2(x, size.y + 20.0))


## The strip shows half of the circle.
func _x_of(bearing: float) -> float:
	return size.x * (0.5 + angle_difference(-hud.game.player.rotation.y, bearing) / PI)


func _draw_text(text: String, middle: Vector2) -> void:
	var font := get_theme_default_font()
	var start := middle - Vector2(50.0, 0.0)
	draw_string_outline(
		font, start, text, HORIZONTAL_ALIGNMENT_CENTER, 100.0, 17, 5, Color(0, 0, 0, 0.7)
	)
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_CENTER, 100.0, 17)
