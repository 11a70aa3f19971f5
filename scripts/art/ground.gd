extends RefCounted
## Rock, soil and water. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")


func _paint_stone(x: int, y: int) -> Color:
	var slab := Art.stones(x, y * 2 % Art.SIZE, 3, 5)
	var value := 0.15 + 0.3 * Art.clouds(x, y, 4, 8, 1) + 0.25 * Art.clouds(x, y, 8, 16, 2)
	value += 0.16 * Art.grain(x, y, 3) + 0.1 * slab.x
	var is_crack := slab.y < 0.9 and Art.clouds(x, y, 4, 4, 4) > 0.5
	return Art.shade("686a6e", "aeaca8", value - (0.25 if is_crack else 0.0), 9)


func _paint_cobblestone(x: int, y: int) -> Color:
	var stone := Art.stones(x, y, 4, 11)
	if stone.y < 1.1:
		return Art.shade("44464d", "5a5c61", Art.grain(x, y, 12), 3)
	var value := 0.3 + 0.35 * stone.x + 0.4 * stone.z + 0.18 * Art.grain(x, y, 13)
	return Art.shade("62656c", "b0b0ad", value)


func _paint_dirt(x: int, y: int) -> Color:
	var clod := Art.stones(x, y, 8, 21)
	if clod.x > 0.93 and clod.y > 1.2:
		return Art.shade("7d7265", "a0937f", 0.5 + clod.z, 3)
	var value := 0.1 + 0.3 * Art.clouds(x, y, 8, 8, 22) + 0.3 * Art.grain(x, y, 23)
	return Art.shade("5e412b", "9a7049", value + 0.2 * clod.x + 0.25 * clod.z)


func _paint_grass_top(x: int, y: int) -> Color:
	var blade := Art.grain(x, ((y + x % 2) % Art.SIZE) >> 1, 31)
	var value := 0.12 + 0.22 * Art.clouds(x, y, 8, 8, 32) + 0.45 * blade
	return Art.shade("487f2e", "84b54a", value + (0.3 if Art.grain(x, y, 33) > 0.95 else 0.0))


func _paint_grass_side(x: int, y: int) -> Color:
	var fringe := 5 + roundi(4.0 * Art.clouds(x, 0, 8, 1, 34) + 2.5 * Art.grain(x, 0, 35))
	if y < fringe:
		return _paint_grass_top(x, y).darkened(0.16 if y == fringe - 1 else 0.0)
	return _paint_dirt(x, y).darkened(0.3 if y < fringe + 2 else 0.0)


## The turf hangs in rows of blades, each darker at its root.
func _paint_grass_lush(x: int, y: int) -> Color:
	var down := y + roundi(7.0 * Art.grain(x, 0, 36))
	var blade := Art.grain(x, (down >> 2) % 8, 37)
	var value := 0.06 + 0.22 * Art.clouds(x, y, 8, 8, 38) + 0.4 * blade + 0.06 * (down % 4)
	return Art.shade("487f2e", "84b54a", value)


func _paint_moss(x: int, y: int) -> Color:
	var cushion := Art.stones(x, y, 5, 401)
	var value := 0.12 + 0.2 * cushion.x + 0.25 * cushion.z + 0.35 * Art.grain(x, y, 404)
	value += 0.3 if Art.grain(x, y, 405) > 0.96 else 0.0
	return Art.shade("2f5429", "6a9140", value + 0.15 * Art.clouds(x, y, 4, 4, 406))


func _paint_mud(x: int, y: int) -> Color:
	var height := 0.65 * Art.clouds(x, y, 4, 8, 411) + 0.35 * Art.clouds(x, y, 8, 16, 412)
	if height < 0.28:
		return Art.shade("3d352e", "58524a", Art.grain(x >> 2, y, 413), 3)
	return Art.shade("43342a", "77604a", height * 0.85 - 0.15 + 0.3 * Art.grain(x, y, 414))


func _paint_farmland(x: int, y: int) -> Color:
	var across := (x + roundi(1.4 * Art.clouds(x & 24, y, 4, 8, 421))) % 8
	var ridge: float = [0.0, 0.25, 0.55, 0.65, 0.55, 0.4, 0.2, 0.0][across]
	return Art.shade("33221a", "7a5638", ridge + 0.35 * Art.grain(x, y, 422))


func _paint_mossy_cobblestone(x: int, y: int) -> Color:
	return _overgrow(_paint_cobblestone(x, y), x, y, Art.stones(x, y, 4, 11).y < 1.6, 431)


func _paint_stone_bricks(x: int, y: int) -> Color:
	var row := y >> 3
	var along := (x + 8 * (row % 2) + 3) % Art.SIZE
	if _is_joint(x, y):
		return Art.shade("4b4d53", "5e6064", Art.grain(x, y, 441), 3)
	var value := 0.15 + 0.25 * Art.grain(along >> 4, row, 442) + 0.2 * Art.grain(x, y, 443)
	value += 0.2 * Art.clouds(x, y, 8, 8, 444)
	if y % 8 == 0 or along % 16 == 1:
		value += 0.25
	elif y % 8 == 6 or along % 16 == 15:
		value -= 0.2
	return Art.shade("6c6f75", "b6b5b0", value, 9)


func _paint_mossy_stone_bricks(x: int, y: int) -> Color:
	var is_damp := _is_joint(x, y) or y % 8 == 0
	return _overgrow(_paint_stone_bricks(x, y), x, y, is_damp, 451)


func _paint_sand(x: int, y: int) -> Color:
	var ripple := sin((y + 5.0 * Art.clouds(x, y, 2, 2, 41)) * TAU / 8.0)
	return Art.shade("b99d66", "dcc892", 0.3 + 0.1 * ripple + 0.45 * Art.grain(x, y, 42))


func _paint_gravel(x: int, y: int) -> Color:
	var pebble := Art.stones(x, y, 8, 51)
	var value := 0.25 + 0.55 * pebble.x + 0.4 * pebble.z - (0.3 if pebble.y < 0.6 else 0.0)
	return Art.shade("5d5955", "b3aaa0", value)


func _paint_snow(x: int, y: int) -> Color:
	var value := 0.25 + 0.45 * Art.clouds(x, y, 4, 8, 61) + 0.35 * Art.grain(x, y, 62)
	return Art.shade("d0daea", "f2f6fc", value, 5)


func _paint_water(x: int, y: int) -> Color:
	var value := 0.15 + 0.35 * Art.clouds(x, y, 4, 8, 111) + 0.3 * Art.clouds(x, y, 8, 16, 112)
	return Color(Art.shade("2360a8", "4492d0", value), 0.72)


func _paint_sandstone(x: int, y: int) -> Color:
	var value := 0.15 + 0.5 * Art.clouds(x, y, 2, 8, 121) + 0.25 * Art.grain(x >> 1, y, 122)
	var is_seam := (y + roundi(2.0 * Art.clouds(x, 0, 4, 1, 123))) % 16 == 0
	return Art.shade("a9834e", "d3b67c", value - (0.35 if is_seam else 0.0))


func _paint_path(x: int, y: int) -> Color:
	var pebble := Art.stones(x, y, 8, 131)
	if pebble.x > 0.85 and pebble.y > 0.8:
		return Art.shade("91897c", "b9b1a2", 0.5 + pebble.z, 3)
	return Art.shade(
		"8f7048", "b99a68", 0.15 + 0.35 * Art.clouds(x, y, 8, 8, 132) + 0.4 * Art.grain(x, y, 133)
	)


func _paint_coal_ore(x: int, y: int) -> Color:
	return _ore(x, y, "17181c", "43454d", 141)


func _paint_iron_ore(x: int, y: int) -> Color:
	return _ore(x, y, "9c6244", "e3b592", 151)


func _paint_gold_ore(x: int, y: int) -> Color:
	return _ore(x, y, "bd861b", "ffe66e", 161)


func _ore(x: int, y: int, dark: String, light: String, salt: int) -> Color:
	var nugget := Art.stones(x, y, 5, salt)
	if nugget.x < 0.55 or nugget.y < 1.0:
		return _paint_stone(x, y)
	if nugget.y < 1.9:
		return _paint_stone(x, y).darkened(0.25)
	return Art.shade(dark, light, 0.4 + 1.2 * nugget.z + 0.25 * Art.grain(x, y, salt), 4)


## The mortar between stone bricks.
func _is_joint(x: int, y: int) -> bool:
	return y % 8 == 7 or (x + 8 * ((y >> 3) % 2) + 3) % 16 == 0


## Moss grows in patches, and spreads farther where it is damp.
func _overgrow(stone: Color, x: int, y: int, is_damp: bool, salt: int) -> Color:
	var growth := 0.6 * Art.clouds(x, y, 4, 4, salt) + 0.25 * Art.clouds(x, y, 8, 8, salt + 1)
	growth += 0.15 * Art.grain(x, y, salt + 2) + (0.14 if is_damp else 0.0)
	if growth < 0.58:
		return stone
	return Art.shade("3b5e2c", "7fa24a", stone.v * 1.2 - 0.35 + 0.45 * Art.grain(x, y, salt), 5)
