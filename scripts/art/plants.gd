extends RefCounted
## Trees and plants. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")


func _paint_log_side(x: int, y: int) -> Color:
	var ridge := Art.clouds(x, y, 16, 2, 71)
	var value := 0.6 * ridge + 0.25 * Art.clouds(x, y, 32, 4, 72) + 0.15 * Art.grain(x, y, 73)
	return Art.shade("4d3722", "96714a", value - (0.15 if ridge < 0.3 else 0.0))


func _paint_log_top(x: int, y: int) -> Color:
	var away := Vector2(x - 15.5, y - 15.5).abs()
	if maxf(away.x, away.y) > 13.0:
		return _paint_log_side(x, y)
	var radius := lerpf(away.length(), maxf(away.x, away.y), 0.6) + Art.clouds(x, y, 4, 4, 74)
	var value := 0.45 + 0.3 * sin(radius * TAU / 4.0) + 0.2 * Art.grain(x, y, 75)
	return Art.shade("9a7443", "d1ad70", value, 5)


func _paint_birch_side(x: int, y: int) -> Color:
	var is_scar := Art.clouds(x, y, 4, 16, 201) > 0.78
	if is_scar:
		return Art.shade("2e2b28", "57524b", Art.grain(x, y, 202), 3)
	return Art.shade(
		"c6c2b4", "f0eee4", 0.5 * Art.clouds(x, y, 8, 8, 203) + 0.5 * Art.grain(x >> 1, y, 204), 5
	)


func _paint_leaves(x: int, y: int) -> Color:
	return _foliage(x, y, "2c5f22", "74b040", 81)


func _paint_birch_leaves(x: int, y: int) -> Color:
	return _foliage(x, y, "56802a", "b0cc55", 211)


func _paint_pine_leaves(x: int, y: int) -> Color:
	var needle := Art.grain((x + (y if x & 8 else -y)) & 31, y >> 2, 221)
	var color := Art.shade("1d4630", "4a8757", 0.75 * needle + 0.25 * Art.clouds(x, y, 4, 4, 222))
	return Color(color, 0.0 if needle < 0.13 else 1.0)


func _paint_autumn_leaves(x: int, y: int) -> Color:
	return _foliage(x, y, "a8401a", "f7b23c", 461)


func _paint_blossom_leaves(x: int, y: int) -> Color:
	var petals := _foliage(x, y, "cf6f9b", "ffd9e6", 471)
	return Color("fff6f0", petals.a) if Art.grain(x, y, 474) > 0.96 else petals


## Long, narrow leaves that hang straight down.
func _paint_willow_leaves(x: int, y: int) -> Color:
	var down := (y + roundi(31.0 * Art.grain(x >> 1, 0, 481))) % Art.SIZE
	var leaf := Art.grain(x >> 1, down >> 3, 482)
	var value := 0.45 * leaf + 0.05 * (down % 8) + 0.15 * (1 - x % 2) + 0.1 * Art.grain(x, y, 483)
	var is_gap := leaf < 0.12 or down % 8 == 7 and x % 2 == 1
	return Color(Art.shade("44582a", "a0b055", value), 0.0 if is_gap else 1.0)


func _paint_snowy_leaves(x: int, y: int) -> Color:
	var depth := 7 + roundi(8.0 * Art.clouds(x, 0, 6, 1, 491) + 2.0 * Art.grain(x, 0, 492))
	if y < depth:
		return Color("bccbe0") if y == depth - 1 else _snow(x, y)
	var needles := _paint_pine_leaves(x, y)
	if y > depth + 2 and Art.clouds(x, y, 8, 16, 493) > 0.84:
		return _snow(x, y)
	return needles.darkened(0.25 if y < depth + 2 else 0.0)


func _paint_snowy_leaves_top(x: int, y: int) -> Color:
	var is_bare := Art.clouds(x, y, 8, 8, 494) + 0.3 * Art.grain(x, y, 495) > 1.0
	return Color(_paint_pine_leaves(x, y).lightened(0.15), 1.0) if is_bare else _snow(x, y)


func _paint_cactus(x: int, y: int) -> Color:
	if x % 8 == 4 and (y + (x >> 3) * 3) % 8 == 0:
		return Color("efe6b0")
	return Art.shade(
		"2f6b35", "67a84f", 0.85 - absf(x % 8 - 4.0) * 0.19 + 0.15 * Art.grain(x, y, 231)
	)


func _paint_tall_grass(x: int, y: int) -> Color:
	for blade: int in 15:
		var height := 9.0 + 15.0 * Art.grain(blade, 0, 241)
		var up := (31 - y) / height
		var lean := (Art.grain(blade, 1, 241) - 0.5) * 8.0 + (blade - 7) * 0.5
		if up <= 1.0 and absf(x - (5.0 + blade * 1.5 + lean * up * up)) < 0.95 - 0.45 * up:
			return Art.shade("4a8530", "9ccb58", 0.15 + 0.6 * up + 0.25 * Art.grain(blade, 2, 241))
	return Color("69a23e", 0.0)


func _paint_fern(x: int, y: int) -> Color:
	var from_root := Vector2(x - 15.5, 32.0 - y)
	for frond: int in 5:
		var along := from_root.rotated((frond - 2) * (0.3 + from_root.length() * 0.012))
		var length := 27.0 - absi(frond - 2) * 4.5
		var width := 3.0 * sin(along.y / length * PI) if int(along.y) % 3 != 0 else 0.0
		if along.y > 0.0 and along.y < length and absf(along.x) < maxf(width, 0.6):
			return Art.shade("2f6b2e", "7ab552", along.y / length + 0.2 * Art.grain(x, y, 251))
	return Color("4f8c3c", 0.0)


func _paint_dry_bush(x: int, y: int) -> Color:
	var from_root := Vector2(x - 15.5, 32.0 - y)
	for twig: int in 7:
		var along := from_root.rotated((twig - 3) * (0.42 - from_root.length() * 0.008))
		var crook := 1.5 * (Art.clouds(twig * 4, y, 8, 8, 261) - 0.5)
		if (
			along.y > 0.0
			and along.y < 12.0 + 9.0 * Art.grain(twig, 0, 262)
			and absf(along.x + crook) < 0.6
		):
			return Art.shade("6b4c28", "a67f47", along.y / 20.0, 4)
	return Color("86643a", 0.0)


func _paint_poppy(x: int, y: int) -> Color:
	return _flowers(x, y, ["a8171c", "f4493a"], [Vector3(12, 13, 3.8), Vector3(21, 19, 3.0)])


func _paint_buttercup(x: int, y: int) -> Color:
	return _flowers(
		x,
		y,
		["e0a712", "ffee62"],
		[Vector3(9, 21, 2.4), Vector3(16, 15, 2.9), Vector3(23, 20, 2.4)]
	)


func _paint_cornflower(x: int, y: int) -> Color:
	return _flowers(
		x, y, ["2c48c4", "86b4ff"], [Vector3(9, 16, 2.9), Vector3(17, 9, 3.4), Vector3(23, 18, 2.6)]
	)


## It grows taller with each age, then forms ears, and turns from green to gold.
func _paint_wheat(x: int, y: int, age: int) -> Color:
	var ripeness := smoothstep(3.0, 7.0, age)
	var dark := Color("3f7d2c").lerp(Color("9c7428"), ripeness).to_html()
	var light := Color("9ad155").lerp(Color("f4d878"), ripeness).to_html()
	# The short stalks stand in front of the tall ones.
	for stalk: int in 13:
		var is_short := stalk < 6
		var height := (
			(6.0 + 3.4 * age) * ((0.55 if is_short else 0.8) + 0.2 * Art.grain(stalk, 0, 281))
		)
		var root := 5.5 + stalk * 4.0 if is_short else 3.5 + (stalk - 6) * 4.0
		var from_tip := height - (31 - y)
		var up := (31 - y) / height
		var lean := (Art.grain(stalk, 1, 281) - 0.5) * 4.0
		var aside := x - roundi(root + lean * up * up)
		if from_tip < 0.0:
			continue
		if from_tip > 1.5 and from_tip < (age - 3) * 2.2 and absi(aside) <= 1:
			return Art.shade(dark, light, 0.95 if (y + aside) % 2 == 0 else 0.6 - aside * 0.15)
		var leaf := roundi(31 - y - height * (0.15 + 0.3 * Art.grain(stalk, 2, 281)))
		if aside == 0 or leaf in [1, 2] and aside == leaf * (1 - stalk % 2 * 2):
			return Art.shade(dark, light, 0.1 + 0.5 * up + 0.25 * Art.grain(stalk, 3, 281))
	return Color(Color(dark).lerp(Color(light), 0.5), 0.0)


func _snow(x: int, y: int) -> Color:
	var value := 0.3 + 0.45 * Art.clouds(x, y, 4, 8, 496) + 0.35 * Art.grain(x, y, 497)
	return Art.shade("d0daea", "f2f6fc", value, 5)


func _foliage(x: int, y: int, dark: String, light: String, salt: int) -> Color:
	var leaf := Art.stones(x, y, 8, salt)
	var color := Art.shade(
		dark, light, 0.2 + 0.5 * leaf.x + 0.5 * leaf.z + 0.12 * Art.grain(x, y, salt)
	)
	var is_gap := leaf.x < 0.14 or (leaf.y < 0.35 and Art.grain(x, y, salt + 2) > 0.5)
	return Color(color, 0.0 if is_gap else 1.0)


## Each head is its x, its y and its radius.
func _flowers(x: int, y: int, petals: Array[String], heads: Array[Vector3]) -> Color:
	for head: Vector3 in heads:
		var away := Vector2(x - head.x, (y - head.y) * 1.2)
		if away.length() < 0.9:
			return Color(petals[0]).darkened(0.55)
		if away.length() < head.z:
			return Art.shade(
				petals[0], petals[1], 0.55 - away.y * 0.16 + 0.2 * Art.grain(x, y, 271), 4
			)
	for head: Vector3 in heads:
		var down := (y - head.y) / (32.0 - head.y)
		var is_leaf := absf(down - 0.62) < 0.07
		if (
			down > 0.0
			and absf(x - lerpf(head.x, 16.0, down * down * 0.7)) < (2.6 if is_leaf else 0.6)
		):
			return Color("4c8a32")
	return Color(petals[0], 0.0)
