extends RefCounted
## The plants of swamps, shores and sea beds. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")
## The dark and the light shade of each coral.
const CORALS: Array[String] = [
	"c22f5c", "ff9db0", "d95f1c", "ffc96b", "7338b5", "dba2ff", "c9a01c", "fff58f"
]


func _paint_reeds(x: int, y: int) -> Color:
	for stalk: int in 4:
		var height: float = [25.0, 31.0, 22.0, 28.0][stalk]
		var from_tip := height - (31 - y)
		var aside := x - (7 + stalk * 5 + roundi((stalk - 1.5) * (31 - maxi(y, 17)) * 0.08))
		if from_tip > 2.0 and from_tip < 9.0 and aside in [0, 1]:
			return Art.shade("553219", "96622f", 0.9 - aside * 0.5 - from_tip * 0.05, 4)
		if from_tip >= 0.0 and aside == 0:
			return Art.shade("55802f", "b5c066", (31 - y) / height, 5)
	for blade: int in 9:
		var up := (31 - y) / (13.0 + 12.0 * Art.grain(blade, 0, 501))
		var lean := (Art.grain(blade, 1, 501) - 0.5) * 6.0 + (blade - 4) * 0.9
		if up <= 1.0 and absf(x - (6.5 + blade * 2.2 + lean * up * up)) < 1.0 - 0.5 * up:
			return Art.shade("3d6b2c", "93b552", 0.6 * up + 0.35 * Art.grain(blade, 2, 501))
	return Color("66903c", 0.0)


## Each strand winds a whole number of times, so that vines join above each other.
func _paint_vine(x: int, y: int) -> Color:
	for strand: int in 4:
		var middle := 5.0 + strand * 7.0 + 1.3 * sin((y + strand * 11) * TAU / Art.SIZE)
		var down := (y + strand * 3) % 8
		var side := 1 if down < 4 else -1
		var leaf := Vector2(x - middle - side * 1.5, (down % 4 - 1.3) * 1.15)
		var own := Art.grain(strand, ((y + strand * 3) >> 2) % 8, 511)
		if leaf.length() < 1.7 and own > 0.2:
			return Art.shade("446a2a", "a0b857", 0.2 + 0.5 * own - 0.2 * leaf.y, 5)
		if absf(x - middle) <= 0.5:
			return Color("3f5a26")
	return Color("62853a", 0.0)


## One large leaf, two small ones, and one in flower. The border is clear, and so are the sides.
func _paint_lily_pad(x: int, y: int, variation: int) -> Color:
	if variation == 1:
		var larger := _pad(Vector2(x - 11.0, y - 19.0), 9.0, 0.6)
		return larger if larger.a > 0.0 else _pad(Vector2(x - 23.0, y - 8.0), 6.0, -2.2)
	var bloom := Vector2(x - 18.0, y - 14.0)
	if variation == 2 and bloom.length() < 4.8 + 1.4 * cos(bloom.angle() * 8.0):
		if bloom.length() < 1.5:
			return Color("f7cf3e")
		return Art.shade("e889b4", "fff4f8", 1.35 - bloom.length() / 5.0, 4)
	return _pad(Vector2(x - 15.5, y - 15.5), 13.0 - variation * 0.5, variation * 1.9 - 1.0)


func _paint_seagrass(x: int, y: int) -> Color:
	for blade: int in 8:
		var up := (31 - y) / (14.0 + 16.0 * Art.grain(blade, 0, 521))
		var sway := sin(y * 0.3 + blade * 1.7) * 2.2 * up + (blade - 3.5) * up * 0.6
		if up <= 1.0 and absf(x - (6.0 + blade * 2.7 + sway)) < 1.15 - 0.55 * up:
			return Art.shade("23784a", "86dd7c", 0.6 * up + 0.4 * Art.grain(blade, 1, 521))
	return Color("45a35e", 0.0)


## Its fronds wrap from the top to the bottom, so that it joins the kelp above.
func _paint_kelp(x: int, y: int) -> Color:
	var aside := x - 15.5 - 1.5 * sin(y * TAU / Art.SIZE)
	if absf(aside) < 1.0:
		return Art.shade("4c6420", "7d9232", 0.5 - aside * 0.5, 3)
	for frond: int in 4:
		var from_root := Vector2(aside * (1 - frond % 2 * 2), posmod(frond * 8 - y, Art.SIZE))
		var along := from_root.rotated(0.85 - from_root.length() * 0.018)
		var width := 2.6 * sin(along.y / 19.0 * PI) + 0.4 * sin(along.y * 1.6)
		if along.y > 0.0 and along.y < 19.0 and absf(along.x) < width:
			return Art.shade("4a7a26", "b9cc4e", 0.15 + along.y / 28.0 - along.x * 0.12)
	return Color("739632", 0.0)


## Two that branch, a fan, and a bunch of tubes.
func _paint_coral(x: int, y: int, kind: int) -> Color:
	var at := Vector2(x - 15.5, 32.0 - y)
	var value := -1.0
	if kind < 2:
		value = _branch(at, 7.0 - kind, 3, 531 + kind * 40)
	elif kind == 2:
		value = _fan(at)
	else:
		value = _tubes(at)
	var color := Art.shade(
		CORALS[kind * 2], CORALS[kind * 2 + 1], maxf(value, 0.0) + 0.2 * Art.grain(x, y, 532), 5
	)
	return Color(color, 0.0 if value < 0.0 else 1.0)


## `notch` is the direction of the cut in the leaf.
func _pad(away: Vector2, radius: float, notch: float) -> Color:
	var turned := away.rotated(-notch)
	if away.length() > radius or absf(turned.angle()) < 0.24:
		return Color("4c9440", 0.0)
	if away.length() > radius - 1.2:
		return Color("2f7034")
	var is_vein := absf(sin(turned.angle() * 4.5)) * away.length() < 2.0
	var value := 0.2 + 0.3 * Art.grain(int(away.x), int(away.y), 541) - (away.x + away.y) * 0.012
	return Art.shade("3a823a", "86c25a", value + (0.35 if is_vein else 0.0))


## The shade of a limb that rises from the origin and forks, or -1 beside it.
func _branch(at: Vector2, length: float, forks: int, salt: int) -> float:
	var nearest := Vector2(0.0, clampf(at.y, 0.0, length))
	if at.distance_to(nearest) < 0.95 + forks * 0.3:
		return 0.75 - forks * 0.22 - at.x * 0.08 + at.y * 0.02
	if forks == 0:
		return -1.0
	var shade := -1.0
	for side: int in [-1, 1]:
		var turn := side * (0.25 + 0.1 * forks + 0.2 * Art.grain(side, forks, salt))
		var next := length * (0.8 + 0.35 * Art.grain(forks, side, salt))
		var from_fork := (at - Vector2(0.0, length)).rotated(turn)
		shade = maxf(shade, _branch(from_fork, next, forks - 1, salt * 2 + side))
	return shade


func _fan(at: Vector2) -> float:
	var angle := atan2(at.x, at.y)
	var reach := 24.0 * cos(angle * 1.35) + 1.2 * cos(angle * 14.0)
	if at.length() > reach or absf(angle) > 1.1:
		return -1.0
	var is_rib := absf(sin(angle * 11.0)) * at.length() < 8.0
	if is_rib or int(at.length()) % 4 == 0 or at.length() > reach - 1.5:
		return at.length() / 30.0
	return -1.0


func _tubes(at: Vector2) -> float:
	for tube: Vector2 in [
		Vector2(1, 9), Vector2(-8, 12), Vector2(9, 14), Vector2(-3, 22), Vector2(4, 18)
	]:
		var aside := at.x - tube.x * (0.55 + 0.45 * sqrt(at.y / tube.y))
		var from_top := tube.y - at.y
		if from_top >= 0.0 and absf(aside) < (2.6 if from_top < 3.0 else 2.0):
			var is_mouth := from_top >= 1.0 and from_top < 2.0 and absf(aside) < 1.5
			return 0.0 if is_mouth else maxf(0.2 + 0.55 * at.y / tube.y - aside * 0.14, 0.0)
	return -1.0
