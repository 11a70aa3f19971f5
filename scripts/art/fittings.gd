extends RefCounted
## Fences, walls, panes and doors. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")


func _paint_timber(x: int, y: int) -> Color:
	var value := 0.55 * Art.clouds(x, y, 32, 3, 301) + 0.25 * Art.clouds(x, y, 8, 4, 302)
	return Art.shade("85592f", "c99c5e", value + 0.2 * Art.grain(x, y, 303))


func _paint_pane_edge(x: int, y: int) -> Color:
	return Color(Art.shade("bfdde8", "e3f3f8", Art.clouds(x, y, 8, 8, 311), 3), 0.9)


func _paint_wall(x: int, y: int, variation: int) -> Color:
	var stone := _stone(x, y, variation)
	var color := Art.shade("4a4b4e", "5e5e5e", Art.grain(x, y, 321), 3)
	if stone.y > 0.0:
		var value := 0.15 + 0.45 * stone.x + 0.2 * Art.clouds(x, y, 8, 16, 322 + variation)
		color = Art.shade("737476", "b9b5aa", value + 0.18 * Art.grain(x, y, 325))
	# Moss stays clear of the edges, so that any two variations meet without a seam.
	var moss := Art.clouds(x, y, 4, 4, 326 + variation) + 0.2 * Art.grain(x, y, 329)
	moss += minf(Art.inset(x, y) - 4.0, 0.0) * 0.1 - stone.y * 0.07
	if moss > [2.0, 0.82, 0.62][variation]:
		return Art.shade("4b6b33", "7f9c4c", Art.grain(x, y, 330), 4)
	return color


func _paint_wall_normal(x: int, y: int, variation: int) -> Color:
	var height := func(u: int, v: int) -> float:
		return minf(_stone(u, v, variation).y, 2.0) * 0.6 + Art.clouds(u, v, 8, 8, 331 + variation)
	return Art.slope(x, y, height)


## The icon, the lower half and the upper half. The hinges are on the left.
func _paint_doors(x: int, y: int, tile: int) -> Color:
	if tile == 0:
		return _door(x * 2 - 15, y * 2 + 1) if x >= 8 and x < 24 else Color("85592f", 0.0)
	return _door(x, y + (Art.SIZE if tile == 1 else 0))


func _paint_trapdoor(x: int, y: int) -> Color:
	if absf(Vector2(x - 15.5, y - 24.0).length() - 2.6) < 0.7:
		return _iron(x, y)
	if (x in [6, 7, 8] or x in [23, 24, 25]) and y < 15:
		return Color("8b8d92") if x in [7, 24] and y % 5 == 2 else _iron(x, y)
	if Art.inset(x, y) < 3:
		return _wood(x, y, 0.3) if x < 3 or x > 28 else _wood(y, x, 0.3)
	return _wood(y, x, 0.0 if Art.inset(x, y) == 3 or y % 6 == 3 else 0.75)


## The shade of the wall's stone at this point, and the distance in pixels to the mortar.
func _stone(x: int, y: int, variation: int) -> Vector2:
	var row := y >> 3
	var middle := 16 + roundi((Art.grain(row, variation, 332) - 0.5) * 8.0)
	var joints: Array = [0, middle, 32] if row % 2 == 0 else [-8, 8, middle + 6, 40]
	var index := 0
	while joints[index + 1] <= x:
		index += 1
	var across := mini(x - joints[index], joints[index + 1] - x)
	var is_shared := row % 2 == 1 and index != 1
	var own := Art.grain(row, 0 if is_shared else 1 + index + variation * 4, 333)
	return Vector2(own, mini(across, mini(y % 8 + 1, 7 - y % 8)))


## A whole door, which is two textures high.
func _door(x: int, y: int) -> Color:
	if x < 11 and (y in [5, 6] or y in [55, 56]) or x in [26, 27, 28] and y > 31 and y < 39:
		return _iron(x, y)
	var window := mini(mini(x - 6, 25 - x), mini(y - 8, 25 - y))
	if window > 0:
		return Color(_wood(x, y, 0.45), 1.0 if x in [15, 16] or y in [16, 17] else 0.0)
	var panel := mini(mini(x - 6, 25 - x), mini(y - 33, 53 - y))
	if window == 0 or panel == 0 or x in [0, 31] or y in [0, 63]:
		return _wood(x, y, 0.0)
	if panel > 0:
		return _wood(x, y, 0.25 if x % 5 == 0 else 0.85)
	return _wood(x, y, 0.5) if x < 6 or x > 25 else _wood(y, x, 0.55)


func _wood(x: int, y: int, brightness: float) -> Color:
	return Art.shade("5d3b1e", "c4914f", brightness * 0.8 + 0.3 * Art.clouds(x, y, 32, 3, 341), 9)


func _iron(x: int, y: int) -> Color:
	return Art.shade("2f3033", "4f5157", Art.grain(x, y, 342), 3)
