extends RefCounted
## What grows in the dark. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")
## For each variation, the x, the length and the half width of each spike, from the front one back.
const SPIKES: Array[Array] = [
	[Vector3(7, 11, 3), Vector3(24, 15, 3.5), Vector3(15.5, 31, 6)],
	[Vector3(22, 12, 3.5), Vector3(15.5, 23, 5.5)],
	[Vector3(9, 18, 4), Vector3(25, 8, 2.5), Vector3(15.5, 28, 5)],
]
const BERRIES: Array[Vector2] = [
	Vector2(19, 6),
	Vector2(12, 14),
	Vector2(19, 21),
	Vector2(14, 28),
	Vector2(6, 17),
	Vector2(26, 13)
]


func _paint_mushroom(x: int, y: int) -> Color:
	var caps: Array[Vector3] = [Vector3(24, 26, 3.8), Vector3(7, 27, 3.0), Vector3(15.5, 21, 6.5)]
	return _mushrooms(x, y, ["9c2019", "ea5136", "fbefdb", "b8a686"], caps)


## It also serves as its own emission map.
func _paint_glow_mushroom(x: int, y: int) -> Color:
	var caps: Array[Vector3] = [Vector3(24, 22, 4.4), Vector3(7, 25, 3.6), Vector3(15.5, 15, 6.5)]
	return _mushrooms(x, y, ["0f8f9c", "4ff0d8", "d8fff4", "3d7f84"], caps)


func _paint_glow_vine(x: int, y: int) -> Color:
	var berry := _paint_glow_vine_berries(x, y)
	if berry != Color.BLACK:
		return berry
	# The middle strand is as long as the cell, so that it joins a vine below.
	for strand: Vector2 in [Vector2(15.5, 32), Vector2(7, 16), Vector2(25, 12)]:
		var middle := strand.x + 1.2 * sin((y + strand.x) * TAU / 16.0)
		var leaf := Vector2(x - middle - (1.8 if y % 8 < 4 else -1.8), (y % 4 - 1.3) * 1.2)
		if y < strand.y and leaf.length() < 1.9:
			return Art.shade(
				"35632c", "86ad48", 0.5 - 0.25 * leaf.y + 0.2 * Art.grain(x, y, 551), 5
			)
		if y < strand.y and absf(x - middle) < 0.7:
			return Color("4a5527")
	return Color("567f36", 0.0)


## The emission map.
func _paint_glow_vine_berries(x: int, y: int) -> Color:
	for berry: Vector2 in BERRIES:
		var away := Vector2(x, y) - berry
		if away.length() < 2.3:
			return Art.shade("e8801a", "ffe9a0", 1.0 - (away + Vector2(0.6, 0.6)).length() / 2.8, 4)
	return Color.BLACK


func _paint_stalactite(x: int, y: int, variation: int) -> Color:
	return _spikes(x, y, variation, 1.0)


func _paint_stalagmite(x: int, y: int, variation: int) -> Color:
	return _spikes(31 - x, 31 - y, variation, -1.0)


## `from_base` counts from the rock. The light comes from the left if `lit_side` is 1.
func _spikes(x: int, from_base: int, variation: int, lit_side: float) -> Color:
	for spike: Vector3 in SPIKES[variation]:
		var ring := Art.grain(int(spike.x), from_base >> 2, 561 + variation)
		var width := (
			0.6 + spike.z * pow(maxf(1.0 - from_base / spike.y, 0.0), 1.15) * (0.8 + 0.3 * ring)
		)
		if from_base < spike.y and absf(x - spike.x) < width:
			var value := 0.3 - 0.3 * lit_side * (x - spike.x) / width + 0.25 * from_base / spike.y
			value += 0.2 * Art.grain(x, from_base >> 1, 564) - (0.12 if from_base % 4 == 3 else 0.0)
			return Art.shade("66666a", "c2bbae", value, 9)
	return Color("908e8a", 0.0)


## The colours are the cap's dark and light, the spots' and the stem's. Each cap is its x, the y of
## its rim, and its radius.
func _mushrooms(x: int, y: int, colors: Array[String], caps: Array[Vector3]) -> Color:
	for cap: Vector3 in caps:
		var away := Vector2(x - cap.x, (y - cap.y) * 1.1)
		if away.y <= 0.0 and away.length() < cap.z:
			if away.y < -0.5 and (x * 2 + y * 3) % 7 == 0 and Art.grain(x, y, 571) > 0.25:
				return Color(colors[2])
			return Art.shade(colors[0], colors[1], 0.2 - (away.y + away.x * 0.4) / cap.z, 4)
		if y == cap.y + 1 and absf(away.x) < cap.z - 1.0:
			return Color(colors[3]).darkened(0.25)
		if away.y > 0.0 and absf(away.x) < cap.z * 0.26:
			return Art.shade(colors[3], colors[2], 0.45 - away.x * 0.25, 4)
	return Color(colors[0], 0.0)
