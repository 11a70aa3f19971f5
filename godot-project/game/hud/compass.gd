class_name Compass
extends Control
## A strip of the four directions and the markers. The one that is followed never leaves it.

## North is -Z.
const POINTS: Array[String] = ["N", "E", "S", "W"]
const MARGIN := 18.0
## Nearer than this, it also tells how far down a marker is.
const DIGGING_DISTANCE := 40.0

@export var hud: Hud


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_style_box(get_theme_stylebox(&"normal", &"Note"), Rect2(Vector2.ZERO, size))
	for index: int in 16:
		var x := _x_of(index * TAU / 16.0)
		if x < MARGIN or x > size.x - MARGIN:
			continue
		if index % 4 == 0:
			_draw_text(tr(POINTS[index >> 2], &"compass"), Vector2(x, 22.0))
		else:
			draw_line(Vector2(x, 11.0), Vector2(x, 21.0), Color(1.0, 1.0, 1.0, 0.6), 2.0)
	var followed := _followed()
	for marker: Dictionary in hud.game.atlas.markers():
		var x := _x_toward(marker)
		if marker != followed and x > MARGIN and x < size.x - MARGIN:
			draw_texture_rect(Atlas.ICONS[marker.kind], Rect2(x - 11.0, 5.0, 22.0, 22.0), false)
	if followed:
		_draw_followed(followed)


## The player's choice, or else their pack, or else where their goal is.
func _followed() -> Dictionary:
	var game := hud.game
	if game.atlas.followed in game.atlas.markers():
		return game.atlas.followed
	var goal := game.player.journal.current(game.catalog.goals)
	var pack := game.atlas.nearest(Atlas.PACK)
	if pack and pack.text in ["", game.player.nickname]:
		return pack
	for kind: StringName in [goal.marker if goal else &"", Atlas.VILLAGE]:
		var marker := game.atlas.nearest(kind)
		if marker:
			return marker
	return {}


func _draw_followed(marker: Dictionary) -> void:
	var way: Vector3 = marker.position - hud.game.player.position
	var distance := Vector2(way.x, way.z).length()
	var text := "%s · %s" % [hud.game.atlas.title_of(marker), tr("%d m") % distance]
	if distance < DIGGING_DISTANCE and way.y < -6.0:
		text += " · " + tr("%d m down") % -way.y
	var x := clampf(_x_toward(marker), MARGIN, size.x - MARGIN)
	draw_texture_rect(Atlas.ICONS[marker.kind], Rect2(x - 16.0, 0.0, 32.0, 32.0), false)
	var half := (
		get_theme_default_font().get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 17).x / 2.0
		+ 10.0
	)
	var middle := clampf(x, half, size.x - half)
	draw_style_box(
		get_theme_stylebox(&"normal", &"Note"), Rect2(middle - half, size.y + 3.0, half * 2.0, 26.0)
	)
	_draw_text(text, Vector2(middle, size.y + 22.0))


func _x_toward(marker: Dictionary) -> float:
	var way: Vector3 = marker.position - hud.game.player.position
	return _x_of(atan2(way.x, -way.z))


## The strip shows half of the circle.
func _x_of(bearing: float) -> float:
	return size.x * (0.5 + angle_difference(-hud.game.player.rotation.y, bearing) / PI)


func _draw_text(text: String, middle: Vector2) -> void:
	var start := middle - Vector2(size.x, 0.0)
	draw_string(
		get_theme_default_font(), start, text, HORIZONTAL_ALIGNMENT_CENTER, size.x * 2.0, 17
	)
