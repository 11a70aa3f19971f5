extends RefCounted
## The gallery's own blocks. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")
const Ground := preload("ground.gd")

var _ground := Ground.new()


## It has no colour of its own, and takes the biome's.
func _paint_pale_grass(x: int, y: int, variation: int) -> Color:
	var blade := Art.grain(x, ((y + x % 2) % Art.SIZE) >> 1, 401 + variation)
	return Art.shade("a4a49c", "fafaf0", 0.15 + 0.22 * Art.clouds(x, y, 8, 8, 405) + 0.5 * blade)


func _paint_pale_grass_side(x: int, y: int) -> Color:
	if y < _fringe(x):
		return _paint_pale_grass(x, y, 0)
	return _ground._paint_dirt(x, y).darkened(0.3 if y == _fringe(x) else 0.0)


func _paint_grass_side_mask(x: int, y: int) -> Color:
	return Color.WHITE if y < _fringe(x) else Color.BLACK


func _paint_flagstones(x: int, y: int, variation: int) -> Color:
	var size := Vector2i(32 >> (variation & 1), 32 >> (variation >> 1))
	var within := Vector2i(x % size.x, y % size.y)
	if within.x == size.x - 1 or within.y == size.y - 1:
		return Art.shade("5b564c", "6d7050", Art.grain(x, y, 411), 3)
	var value := 0.45 * Art.grain(x - within.x, y - within.y, 412 + variation)
	value += 0.3 * Art.clouds(x, y, 4, 4, 416 + variation) + 0.15 * Art.grain(x, y, 420)
	return Art.shade("8e8677", "cbc2ac", value + (0.2 if mini(within.x, within.y) == 0 else 0.0), 9)


func _paint_arrow(x: int, y: int) -> Color:
	return _arrow(x, y, "ece4d0", "45423e")


func _paint_arrow_front(x: int, y: int) -> Color:
	return _arrow(x, y, "cf4a38", "fff4e0")


func _paint_arrow_top(x: int, y: int) -> Color:
	return _arrow(x, y, "3c78c8", "fff4e0")


func _paint_copper(x: int, y: int) -> Color:
	if _is_tarnished(x, y):
		return Art.shade("4c8f7c", "6fb59c", Art.grain(x, y, 431), 3)
	return Art.shade("a85a32", "d98a55", 0.3 + 0.4 * Art.clouds(x, y, 2, 16, 432))


func _paint_copper_normal(x: int, y: int) -> Color:
	var height := func(u: int, v: int) -> float:
		var rivet := 2.6 - Vector2(absf(u - 15.5) - 10.0, absf(v - 15.5) - 10.0).length()
		var boss := (8.0 - absf(u - 15.5) - absf(v - 15.5)) * 0.5
		return mini(Art.inset(u, v), 2) + maxf(maxf(rivet, boss), 0.0)
	return Art.slope(x, y, height)


func _paint_copper_roughness(x: int, y: int) -> Color:
	return Color.WHITE if _is_tarnished(x, y) else Color("666666")


func _paint_rune(x: int, y: int, _frame: int) -> Color:
	var value := 0.5 * Art.clouds(x, y, 4, 4, 441) + 0.3 * Art.grain(x, y, 442)
	return Color("1b2433") if _is_carved(x, y) else Art.shade("3a3f4d", "656b7c", value)


## A spark runs round the carving.
func _paint_rune_glow(x: int, y: int, frame: int) -> Color:
	var behind := fposmod(frame / 8.0 - Vector2(x - 15.5, y - 15.5).angle() / TAU, 1.0)
	return Art.shade("b8ffff", "0c6f9c", behind) if _is_carved(x, y) else Color.BLACK


func _paint_wool(x: int, y: int) -> Color:
	return Art.shade(
		"c4beb2", "fffdf6", 0.6 * Art.clouds(x, y, 16, 16, 461) + 0.4 * Art.grain(x, y, 462)
	)


func _fringe(x: int) -> int:
	return 5 + roundi(4.0 * Art.clouds(x, 0, 8, 1, 34) + 2.5 * Art.grain(x, 0, 35))


## The arrow has one barb, so that a mirrored face would show.
func _arrow(x: int, y: int, ground: String, ink: String) -> Color:
	var is_shaft := x >= 12 and x < 16 and y >= 5 and y < 27
	var is_barb := x >= 16 and y < 16 and x - 10 <= y
	var color := Color(ink if is_shaft or is_barb else ground)
	return color.darkened(0.3 if Art.inset(x, y) == 0 else 0.08 * Art.grain(x, y, 451))


func _is_tarnished(x: int, y: int) -> bool:
	return Art.clouds(x, y, 8, 8, 433) - Art.inset(x, y) * 0.08 > 0.55


func _is_carved(x: int, y: int) -> bool:
	var away := Vector2(x - 15.5, y - 15.5).abs()
	return absf(away.length() - 11.5) < 1.0 or absf(away.x + away.y - 6.5) < 1.0
