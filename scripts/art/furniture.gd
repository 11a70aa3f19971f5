extends RefCounted
## The game's own blocks. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")


func _paint_door(x: int, y: int) -> Color:
	if x in [25, 26] and y in [2, 3, 4, 5]:
		return Color("d9b44a")
	return _framed(x, y, y > 28 or y < 2)


func _paint_door_top(x: int, y: int) -> Color:
	if absf(x - 15.5) < 9.0 and absf(y - 13.5) < 8.0:
		return Color(_wood(x, y, 0.1), 1.0 if x in [15, 16] or y in [13, 14] else 0.0)
	return _framed(x, y, y < 3)


func _paint_chest_top(x: int, y: int) -> Color:
	if _inset(x, y) < 2:
		return Art.shade("3d2d1e", "57422b", Art.grain(x, y, 211), 3)
	return _wood(y, x, 0.0 if y % 7 == 2 else 0.55)


func _paint_chest_side(x: int, y: int) -> Color:
	return Color("3d2d1e") if y in [10, 11] else _paint_chest_top(x, y)


func _paint_chest_front(x: int, y: int) -> Color:
	if absf(x - 15.5) < 3.0 and y >= 8 and y < 17:
		return (
			Color("33291c")
			if x in [15, 16] and y in [12, 13, 14]
			else Art.shade("b8892c", "f2d06a", 1.0 - (y - 8) / 9.0)
		)
	return _paint_chest_side(x, y)


## It also serves as its own emission map, since only the rune is bright.
func _paint_reliquary(x: int, y: int) -> Color:
	var ring := absf(x - 15.5) + absf(y - 15.5)
	if ring < 3.0 or ring > 5.5 and ring < 7.5:
		return Art.shade("2fc8e8", "c8fbff", 1.0 - ring / 9.0)
	return _paint_reliquary_empty(x, y)


func _paint_reliquary_empty(x: int, y: int) -> Color:
	var ring := absf(x - 15.5) + absf(y - 15.5)
	if _inset(x, y) < 3:
		return Art.shade("5c4a1e", "8a7030", Art.grain(x, y, 221), 3)
	var is_carved := ring < 3.0 or ring > 5.5 and ring < 7.5
	return Art.shade("1c2230", "39435a", 0.0 if is_carved else 0.4 + 0.5 * Art.grain(x, y, 222), 5)


func _paint_altar(x: int, y: int) -> Color:
	if y in [5, 6] or y in [24, 25]:
		return Art.shade("b8892c", "f2d06a", Art.grain(x, y, 223), 3)
	return Art.shade(
		"b9b4a6",
		"f2eee2",
		(0.1 if x % 4 == 0 and y > 6 and y < 24 else 0.6) + 0.3 * Art.grain(x, y, 224)
	)


## It has a socket for each relic.
func _paint_altar_top(x: int, y: int) -> Color:
	for socket: int in 7:
		var away := (
			(Vector2(x - 15.5, y - 15.5) - Vector2.from_angle(socket * TAU / 7.0) * 10.0).length()
		)
		if away < 3.4:
			return Color("2a3040") if away < 2.2 else Color("e0b848")
	return _paint_altar(1, 10 + (x * 7 + y * 3) % 13)


func _paint_workbench_top(x: int, y: int) -> Color:
	var is_ruled := _inset(x, y) > 4 and (x in [5, 12, 19, 26] or y in [5, 12, 19, 26])
	return _wood(y, x, 0.0 if _inset(x, y) < 2 or is_ruled else 0.8)


func _paint_workbench_side(x: int, y: int) -> Color:
	if y < 6 or x < 4 or x > 27 or y in [26, 27]:
		return _wood(y, x, 0.15 if y == 5 else 0.6)
	var is_saw := y > 12 and y < 24 and x >= 18 and x < 24 - (y - 12) / 4.0 + y % 2
	if is_saw or y in [9, 10, 11] and x >= 7 and x < 14:
		return Art.shade("8d949c", "ccd2d8", Art.grain(x, y, 212), 3)
	var is_handle := x in [10, 11] and y > 11 and y < 23 or x >= 18 and x < 23 and y > 8 and y < 13
	return Color("c79655") if is_handle else _wood(x, y, 0.0).darkened(0.45)


func _paint_furnace_front(x: int, y: int) -> Color:
	var from_mouth := Vector2(x - 15.5, minf(y - 19.0, 0.0)).length()
	if from_mouth < 9.0 and y < 28:
		var heat := (y - 15.0) / 11.0 - Art.clouds(x, y, 12, 4, 213) * 0.7
		return Art.shade("d9480f", "ffe38a", heat * 1.4, 4) if heat > 0.0 else Color("1c1614")
	var stone := Art.stones(x, y, 4, 214)
	var is_rim := from_mouth < 11.5 or y >= 28
	return Art.shade(
		"4b4b4f", "9b9b9d", 0.75 if is_rim else (0.0 if stone.y < 1.0 else 0.3 + 0.4 * stone.x)
	)


func _paint_lantern(x: int, y: int) -> Color:
	if _inset(x, y) < 3 or x in [15, 16] or y in [15, 16]:
		return Art.shade("2f2c2b", "55504b", Art.grain(x, y, 215), 3)
	return Art.shade("f0a035", "fff6cf", 1.15 - Vector2(x - 15.5, y - 15.5).length() / 16.0)


func _framed(x: int, y: int, is_rail: bool) -> Color:
	return _wood(x, y, 0.2 if is_rail or x < 3 or x > 28 else (0.0 if x % 7 == 2 else 0.6))


func _wood(x: int, y: int, brightness: float) -> Color:
	return Art.shade("684422", "c4914f", brightness * 0.8 + 0.35 * Art.clouds(x, y, 32, 3, 216))


func _inset(x: int, y: int) -> int:
	return mini(mini(x, y), Art.SIZE - 1 - maxi(x, y))
