class_name MapView
extends Control
## Draws the land around the player, with north up, and the markers and players on it.

signal place_clicked(place: Vector3)

const PIXELS := 256
## How many blocks a pixel covers. Above 4, the land need not be generated.
const STEPS: Array[int] = [1, 5, 12]
const ICON_SIZE := 28.0
const ARROW: Array[Vector2] = [Vector2(0, -12), Vector2(8, 9), Vector2(0, 4), Vector2(-8, 9)]

var game: Game

var _level := 1
var _area: Rect2
var _picture: ImageTexture


func _process(_delta: float) -> void:
	queue_redraw()


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouseButton or not event.is_pressed():
		return
	if event.button_index == MOUSE_BUTTON_LEFT:
		var flat: Vector2 = _area.position + event.position / size * _area.size
		place_clicked.emit(
			Vector3(flat.x, game.world.get_surface_height(int(flat.x), int(flat.y)), flat.y)
		)
	elif event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		zoom(1 if event.button_index == MOUSE_BUTTON_WHEEL_DOWN else -1)


func _draw() -> void:
	draw_texture_rect(_picture, Rect2(Vector2.ZERO, size), false)
	for marker: Dictionary in game.atlas.markers():
		var middle := _point_of(marker.position)
		if marker == game.atlas.followed:
			draw_circle(middle, ICON_SIZE * 0.65, Color(1.0, 1.0, 1.0, 0.8))
		draw_texture_rect(
			Atlas.ICONS[marker.kind], Rect2(middle, Vector2.ZERO).grow(ICON_SIZE / 2.0), false
		)
	for who: Character in game.roster.characters.values():
		var arrow := (
			Transform2D(-who.rotation.y, _point_of(who.position)) * PackedVector2Array(ARROW)
		)
		draw_colored_polygon(arrow, Color.WHITE if who is Player else Color.GOLD)
		draw_polyline(arrow + arrow.slice(0, 1), Color.BLACK, 1.5, true)
	var font := get_theme_default_font()
	var width := "%s · %s" % [tr("North is up"), tr("%d m across") % _area.size.x]
	draw_string_outline(
		font, Vector2(10, size.y - 10), width, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, 6, Color.BLACK
	)
	draw_string(font, Vector2(10, size.y - 10), width, HORIZONTAL_ALIGNMENT_LEFT, -1, 16)


## Outward by so many levels.
func zoom(change: int) -> void:
	_level = clampi(_level + change, 0, STEPS.size() - 1)
	var side := Vector2.ONE * PIXELS * STEPS[_level]
	var middle := Vector2(game.player.position.x, game.player.position.z).floor()
	_area = Rect2(middle - side / 2.0, side)
	_picture = ImageTexture.create_from_image(game.world.create_map(_area, STEPS[_level]))


## What lies beyond the map is shown at its edge.
func _point_of(place: Vector3) -> Vector2:
	var away := (Vector2(place.x, place.z) - _area.get_center()) / _area.size
	away /= maxf(maxf(absf(away.x), absf(away.y)) / 0.47, 1.0)
	return size * (away + Vector2(0.5, 0.5))
