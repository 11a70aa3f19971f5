extends SceneTree
## Paints the textures of the built-in blocks. Each `_paint_NAME` gives the pixels of NAME.png.
##
##   godot --headless --script scripts/art/paint_blocks.gd

const Art := preload("canvas.gd")
const FOLDER := "res://addons/voxel_world/blocks/textures"


func _initialize() -> void:
	for method: Dictionary in get_method_list():
		var method_name: String = method.name
		if method_name.begins_with("_paint_"):
			var path := FOLDER.path_join(method_name.trim_prefix("_paint_") + ".png")
			Art.paint(Callable(self, method_name)).save_png(path)
	quit()


func _paint_stone(x: int, y: int) -> Color:
	var slab := Art.stones(x, y * 2 % Art.SIZE, 3, 5)
	var value := 0.15 + 0.3 * Art.clouds(x, y, 4, 8, 1) + 0.25 * Art.clouds(x, y, 8, 16, 2)
	value += 0.16 * Art.grain(x, y, 3) + 0.1 * slab.x
	var is_crack := slab.y < 0.9 and Art.clouds(x, y, 4, 4, 4) > 0.5
	return Art.shade("5f636b", "a3a5a6", value - (0.25 if is_crack else 0.0), 9)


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


func _paint_sand(x: int, y: int) -> Color:
	var ripple := sin((y + 5.0 * Art.clouds(x, y, 2, 2, 41)) * TAU / 8.0)
	return Art.shade("c9b27c", "eddfb0", 0.3 + 0.1 * ripple + 0.45 * Art.grain(x, y, 42))


func _paint_gravel(x: int, y: int) -> Color:
	var pebble := Art.stones(x, y, 8, 51)
	var value := 0.25 + 0.55 * pebble.x + 0.4 * pebble.z - (0.3 if pebble.y < 0.6 else 0.0)
	return Art.shade("5d5955", "b3aaa0", value)


func _paint_snow(x: int, y: int) -> Color:
	var value := 0.25 + 0.45 * Art.clouds(x, y, 4, 8, 61) + 0.35 * Art.grain(x, y, 62)
	return Art.shade("d5e0ee", "f8fbff", value, 5)


func _paint_log_side(x: int, y: int) -> Color:
	var ridge := Art.clouds(x, y, 16, 2, 71)
	var value := 0.6 * ridge + 0.25 * Art.clouds(x, y, 32, 4, 72) + 0.15 * Art.grain(x, y, 73)
	return Art.shade("3d2b1b", "86633c", value - (0.15 if ridge < 0.3 else 0.0))


func _paint_log_top(x: int, y: int) -> Color:
	var away := Vector2(x - 15.5, y - 15.5).abs()
	if maxf(away.x, away.y) > 13.0:
		return _paint_log_side(x, y)
	var radius := lerpf(away.length(), maxf(away.x, away.y), 0.6) + Art.clouds(x, y, 4, 4, 74)
	var value := 0.45 + 0.3 * sin(radius * TAU / 4.0) + 0.2 * Art.grain(x, y, 75)
	return Art.shade("9a7443", "d1ad70", value, 5)


func _paint_leaves(x: int, y: int) -> Color:
	var leaf := Art.stones(x, y, 8, 81)
	var value := 0.2 + 0.5 * leaf.x + 0.5 * leaf.z + 0.12 * Art.grain(x, y, 82)
	var color := Art.shade("28561f", "6aa63c", value)
	color.a = 0.0 if leaf.x < 0.14 or (leaf.y < 0.35 and Art.grain(x, y, 83) > 0.5) else 1.0
	return color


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


func _paint_water(x: int, y: int) -> Color:
	var value := 0.15 + 0.35 * Art.clouds(x, y, 4, 8, 111) + 0.3 * Art.clouds(x, y, 8, 16, 112)
	return Color(Art.shade("2360a8", "4492d0", value), 0.72)
