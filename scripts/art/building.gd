extends RefCounted
## What is built with. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")


func _paint_planks(x: int, y: int) -> Color:
	var board := y >> 3
	var along := (x + [0, 13, 24, 7][board] as int) % Art.SIZE
	if y % 8 == 7 or along == 0:
		return Art.shade("654624", "7a572f", Art.grain(x, y, 91), 3)
	if (along == 2 or along == 30) and y % 8 == 3:
		return Color("5c4a38")
	var value := 0.08 + 0.2 * Art.grain(board, 0, 92) + 0.5 * Art.clouds(along, y, 3, 32, 93)
	return Art.shade("9a7040", "d0a566", value + (0.2 if y % 8 == 0 else 0.1 * Art.grain(x, y, 94)))


func _paint_bricks(x: int, y: int) -> Color:
	var row := y >> 3
	var along := (x + 8 * (row % 2)) % Art.SIZE
	if y % 8 == 7 or along % 16 == 0:
		return Art.shade("a39a8c", "c2b9aa", Art.grain(x, y, 101), 3)
	var value := 0.1 + 0.35 * Art.grain(along >> 4, row, 102) + 0.3 * Art.grain(x, y, 103)
	value += 0.25 if y % 8 == 0 else (-0.2 if y % 8 == 6 else 0.0)
	return Art.shade("833a2b", "c26c4d", value)


func _paint_glass(x: int, y: int) -> Color:
	var inset := mini(mini(x, y), Art.SIZE - 1 - maxi(x, y))
	if inset == 0:
		return Color("d9eef5", 0.95)
	var is_glint := inset > 3 and (x + y) in [14, 15, 16, 20, 47, 48]
	return Color("c6e6f2", 0.55 if is_glint or inset == 1 else 0.14)


func _paint_plaster(x: int, y: int) -> Color:
	return Art.shade(
		"d8cdb4", "f2ead6", 0.2 + 0.4 * Art.clouds(x, y, 8, 8, 171) + 0.3 * Art.grain(x, y, 172), 5
	)


func _paint_roof(x: int, y: int) -> Color:
	var row := y >> 3
	var along := (x + 4 * (row % 2)) % Art.SIZE
	var is_gap := along % 8 == 0 or y % 8 == 7 or (y % 8 == 6 and along % 8 in [1, 7])
	var value := (
		0.2 + 0.3 * Art.grain(along >> 3, row, 181) + y % 8 * 0.05 + 0.12 * Art.grain(x, y, 182)
	)
	return Art.shade("74402f", "bf7550", 0.0 if is_gap else value)


## The flame is in the top quarter. The model uses only the four columns in the middle.
func _paint_torch(x: int, y: int) -> Color:
	var flame := Art.shade("ff8a1e", "fff6c8", 1.1 - absf(x - 15.5) * 0.22 - y * 0.09, 5)
	var wood := Art.shade(
		"4a331d", "8a6538", 0.0 if y < 11 else 0.3 + 0.6 * Art.grain(x, y >> 2, 191), 4
	)
	return Color(flame if y < 8 else wood, 1.0 if absf(x - 15.5) < 3.0 else 0.0)
