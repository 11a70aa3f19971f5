extends RefCounted
## What is in houses, barns and shops. Each `_paint_NAME` gives the pixels of NAME.png.
##
## Blocks made of boxes are textured as if carved from the cube, so the pixels here line up with the
## boxes in default_blocks.tres.

enum BedTile { FOOT_TOP, HEAD_TOP, FOOT_LEFT, FOOT_RIGHT, HEAD_LEFT, HEAD_RIGHT, MIDDLE }

const Art := preload("canvas.gd")
const BINDINGS: Array[String] = [
	"9c2f2a", "2f5590", "3c7842", "c29438", "6b3f80", "d6c9a8", "2b7378"
]


func _paint_hay(x: int, y: int) -> Color:
	if y in [7, 8, 23, 24]:
		return Art.shade("6e3d1e", "a3642f", 0.8 if (x + y) % 3 else 0.1, 4)
	var straw := Art.grain(x, ((y + roundi(7.0 * Art.grain(x, 0, 601))) >> 3) % 4, 602)
	var value := 0.2 + 0.6 * straw + 0.2 * Art.grain(x, y, 603)
	return Art.shade("a67c24", "f0d46a", value - (0.25 if y in [6, 9, 22, 25] else 0.0))


func _paint_hay_top(x: int, y: int) -> Color:
	var value := 0.15 + 0.55 * Art.grain(x, y, 604) + 0.3 * Art.clouds(x, y, 8, 8, 605)
	return Art.shade("9c7220", "f0d46a", value - (0.2 if Art.inset(x, y) == 0 else 0.0))


func _paint_bookshelf(x: int, y: int, variation: int) -> Color:
	if x < 2 or x > 29:
		return _wood(x, y, 0.6)
	if y < 2 or y > 29 or y in [15, 16]:
		return _wood(y, x, 0.85 if y in [0, 15, 30] else 0.5)
	var shelf := (y >> 4) + variation * 2
	var up := (14 if y < 16 else 29) - y
	var book := 0
	var start := 2
	while start + _book_width(book, shelf) <= x:
		start += _book_width(book, shelf)
		book += 1
	var height := 8 + roundi(3.4 * Art.grain(book, shelf, 612))
	if up >= height or Art.grain(book, shelf, 613) < 0.1:
		return Color("2e1e12")
	var binding := Color(BINDINGS[(book * 3 + shelf * 2 + (book >> 2)) % BINDINGS.size()])
	if up in [2, height - 3] and Art.grain(book, shelf, 614) > 0.4:
		binding = binding.lerp(Color("f0d68a"), 0.65)
	return binding.darkened(0.3 if x == start + _book_width(book, shelf) - 1 else 0.0)


## The staves narrow and darken toward the edges, so that the cube seems round.
func _paint_barrel(x: int, y: int) -> Color:
	var bulge := 1.0 - absf(x - 15.5) / 16.0
	if y in [5, 6, 7] or y in [24, 25, 26]:
		var is_rivet := y in [6, 25] and x % 8 == 4
		var shine := 0.9 if is_rivet else bulge * 0.35 + (0.3 if y in [5, 24] else 0.0)
		return Art.shade("34353a", "9a9da4", shine)
	if x in [0, 4, 9, 15, 21, 26, 31]:
		return _wood(x, y, -0.1)
	return _wood(x, y, 0.2 + 0.55 * bulge - (0.3 if y in [0, 8, 27, 31] else 0.0))


func _paint_barrel_top(x: int, y: int) -> Color:
	var away := Vector2(x - 15.5, y - 15.5).abs()
	var radius := lerpf(away.length(), maxf(away.x, away.y), 0.45)
	if radius > 15.5:
		return _iron(x, y)
	if radius > 12.0:
		return _wood(x, y, 0.7 if radius > 13.2 else -0.2)
	if Vector2(x - 20.5, y - 15.5).length() < 2.0:
		return Color("3d2714")
	return _wood(x, y, 0.05 if x % 6 == 0 else 0.5)


func _paint_crate(x: int, y: int) -> Color:
	var inset := Art.inset(x, y)
	if x in [2, 29] and y in [2, 29]:
		return _iron(x, y)
	if inset < 4:
		var brightness := 0.45 if inset == 0 else 1.0
		return _wood(y, x, brightness) if y < 4 or y > 27 else _wood(x, y, brightness)
	if absi(x + y - 31) < 3:
		return _wood(x + y, x, 0.95)
	var is_shadow := inset == 4 or absi(x + y - 31) == 3 or y % 6 == 4
	return _wood(y, x, 0.1 if is_shadow else 0.6)


func _paint_bed(x: int, y: int, tile: int) -> Color:
	match tile:
		BedTile.FOOT_TOP, BedTile.HEAD_TOP:
			return _bed_top(x, y + tile * Art.SIZE)
		BedTile.MIDDLE:
			var is_pillow := y >= 14 and y < 17 and x >= 5 and x < 27
			return _linen(x, y, 0.5) if is_pillow else _bed_side(x, y, 16)
	var along := x if tile in [BedTile.FOOT_LEFT, BedTile.HEAD_LEFT] else 31 - x
	return _bed_side(x, y, along + (Art.SIZE if tile >= BedTile.HEAD_LEFT else 0))


## It has no border, so that several make one carpet.
func _paint_rug(x: int, y: int) -> Color:
	var ring := int(absf(x - 15.5) + absf(y - 15.5))
	var color := Color("9c2f2c")
	if ring in [3, 4, 10, 16] or ring > 28:
		color = Color("dfb55e")
	elif ring < 10 or ring > 23:
		color = Color("2d4a70")
	elif ring in [13, 19] and x % 2 == 0:
		color = Color("e8d8b4")
	return color.darkened(0.08 * ((x + y) % 2) + 0.06 * Art.grain(x, y, 621))


## The iron is dark, so it also serves as its own emission map.
func _paint_lantern(x: int, y: int) -> Color:
	if y < 18 or y > 29 or absf(x - 15.5) > 4.0:
		return _paint_lantern_top(x, y)
	var from_flame := Vector2(x - 15.5, (y - 25.0) * 0.65).length()
	return Art.shade("f09a2c", "fffbdc", 1.25 - from_flame / 4.2, 5)


func _paint_lantern_top(x: int, y: int) -> Color:
	return Art.shade("242223", "3f3a38", Art.grain(x, y, 631), 3)


func _paint_awning(x: int, y: int) -> Color:
	var value := 0.35 + 0.4 * sin((x % 8 + 0.5) * PI / 8.0) + 0.2 * Art.grain(x, y >> 1, 641)
	return Art.shade("9e2524", "dc4538", value) if x & 8 else Art.shade("cfc5b2", "fbf6ea", value)


func _paint_shop_sign(x: int, y: int) -> Color:
	if y < 4 or x < 4 or x > 27:
		return _wood(y, x, 0.45)
	if y < 8:
		return _iron(x, y)
	if x < 6 or x > 25 or y < 10 or y > 27:
		return _wood(y, x, 0.8)
	var away := Vector2(x - 15.5, y - 18.5)
	if away.length() > 7.2:
		return Art.shade("1f4238", "2e5c4a", Art.clouds(x, y, 3, 32, 651), 3)
	var is_stamp := away.length() > 4.6 and away.length() < 5.7 or absf(away.x) + absf(away.y) < 3.0
	return Art.shade("b87d18", "ffe873", (0.2 if is_stamp else 0.75) - (away.x + away.y) * 0.03, 5)


func _book_width(book: int, shelf: int) -> int:
	return 2 + roundi(1.6 * Art.grain(book, shelf, 611))


## `along` runs from 0 at the foot to 63 at the head.
func _bed_top(x: int, along: int) -> Color:
	if along < 3 or along > 60 or x < 1 or x > 30:
		return _wood(along, x, 0.6)
	if along < 42:
		return _blanket(x, along)
	var pillow := mini(mini(x - 5, 26 - x), mini(along - 49, 59 - along))
	if pillow >= 0:
		return _linen(x, along, 0.55 + 0.2 * pillow)
	return _linen(x, along, 0.8 if along < 46 else 0.2)


func _bed_side(x: int, y: int, along: int) -> Color:
	if along < 3 or along > 60 or y > 22 or y < (14 if along > 42 else 17):
		return _wood(y, x, 0.5)
	return _blanket(y, along) if along < 42 else _linen(x, y, 0.6)


func _blanket(x: int, along: int) -> Color:
	if along in [7, 9, 37]:
		return Color("e0b968")
	var is_seam := (x + along) % 8 == 0 or posmod(x - along, 8) == 7
	return Art.shade("8c2626", "cc4a3e", (0.2 if is_seam else 0.6) + 0.2 * Art.grain(x, along, 661))


func _linen(x: int, y: int, brightness: float) -> Color:
	return Art.shade("c4bfb6", "fcfaf2", brightness + 0.15 * Art.grain(x, y, 662), 5)


func _wood(x: int, y: int, brightness: float) -> Color:
	return Art.shade("5d3b1e", "c99c5e", brightness * 0.8 + 0.3 * Art.clouds(x, y, 32, 3, 671), 9)


func _iron(x: int, y: int) -> Color:
	return Art.shade("2f3033", "4f5157", Art.grain(x, y, 672), 3)
