extends RefCounted
## Lamps and lava. Each `_paint_NAME` gives the pixels of NAME.png.

const Art := preload("canvas.gd")
## The glass of each lamp at its rim and at its middle: red, green, blue and white.
const GLASS: Array[String] = [
	"b3121a", "ff9a7c", "0f9433", "b4ff9e", "1838c9", "96d4ff", "8f9db8", "ffffff"
]


## The frames are dark, so each tile also serves as its own emission map.
func _paint_lamps(x: int, y: int, lamp: int) -> Color:
	if _is_frame(x, y):
		return Art.shade("1d1c1e", "38363a", Art.grain(x, y, 351) * 0.6 + _relief(x, y) * 0.2, 4)
	var value := 1.15 - Vector2(x - 15.5, y - 15.5).length() / 14.0 + 0.1 * Art.grain(x, y, 352)
	return Art.shade(GLASS[lamp * 2], GLASS[lamp * 2 + 1], value)


## The normal map, and the roughness.
func _paint_lamp_maps(x: int, y: int, tile: int) -> Color:
	if tile == 0:
		return Art.slope(x, y, _relief)
	return Color("a0a0a0") if _is_frame(x, y) else Color("505050")


## The crust sways in circles, so that the last frame leads into the first.
func _paint_lava(x: int, y: int, frame: int) -> Color:
	var phase := TAU * frame / 8.0
	var sway := Vector2(sin(phase + y * TAU / 16.0), cos(phase + x * TAU / 32.0)) * 1.2
	var at := (Vector2(x, y) + sway).round().posmod(Art.SIZE)
	var crust := Art.stones(int(at.x), int(at.y), 3, 361)
	var heat := 0.95 - minf(crust.y, 7.0) * 0.1 + 0.12 * sin(phase + crust.x * TAU)
	heat += 0.3 * (Art.clouds(x, y, 8, 8, 362) - 0.5)
	if heat < 0.55:
		return Art.shade("8f1a08", "e8540f", heat / 0.55, 5)
	return Art.shade("e8540f", "ffd04a", (heat - 0.55) / 0.45, 5)


func _is_frame(x: int, y: int) -> bool:
	return Art.inset(x, y) < 3 or absf(x - 15.5) + absf(y - 15.5) > 20.0


## The frame stands out, and the glass bulges within it.
func _relief(x: int, y: int) -> float:
	if _is_frame(x, y):
		return 1.0 if Art.inset(x, y) == 0 else 2.0
	return 2.0 - Vector2(x - 15.5, y - 15.5).length_squared() / 110.0
