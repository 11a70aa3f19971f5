extends RefCounted
## Noise and palettes for painting square textures that tile.

const SIZE := 32


## A value from 0 to 1 for each whole point.
static func grain(x: int, y: int, salt: int) -> float:
	var bits := (x * 374761393 + y * 668265263 + salt * 2246822519) & 0xffffffff
	bits = ((bits ^ (bits >> 13)) * 1274126177) & 0xffffffff
	return ((bits ^ (bits >> 16)) & 0xffff) / 65535.0


## Smooth noise from 0 to 1, with this many bumps across and down the texture.
static func clouds(x: int, y: int, across: int, down: int, salt: int) -> float:
	var at := Vector2((x + 0.5) * across, (y + 0.5) * down) / SIZE
	var corner := Vector2i(at.floor())
	var rows: Array[float] = []
	for row: int in [corner.y % down, (corner.y + 1) % down]:
		var left := grain(corner.x % across, row, salt)
		var right := grain((corner.x + 1) % across, row, salt)
		rows.append(lerpf(left, right, smoothstep(0.0, 1.0, at.x - corner.x)))
	return lerpf(rows[0], rows[1], smoothstep(0.0, 1.0, at.y - corner.y))


## Splits the texture into about `count` by `count` stones. Returns the stone's own shade, the
## distance in pixels to its edge, and how far the point lies toward its lit, upper left side.
static func stones(x: int, y: int, count: int, salt: int) -> Vector3:
	var at := Vector2(x + 0.5, y + 0.5) * count / SIZE
	var nearest := INF
	var second := INF
	var result := Vector3.ZERO
	for step: int in 9:
		var cell := Vector2i(at.floor()) + Vector2i(step % 3 - 1, floori(step / 3.0) - 1)
		var own := Vector2i(posmod(cell.x, count), posmod(cell.y, count))
		var jitter := Vector2(grain(own.x, own.y, salt), grain(own.x, own.y, salt + 1))
		var toward := Vector2(cell) + Vector2(0.15, 0.15) + jitter * 0.7 - at
		if toward.length() < nearest:
			result = Vector3(grain(own.x, own.y, salt + 2), 0.0, toward.x + toward.y)
		second = minf(second, maxf(nearest, toward.length()))
		nearest = minf(nearest, toward.length())
	result.y = (second - nearest) * SIZE / count
	return result


## One of `steps` shades from `dark` to `light`.
static func shade(dark: String, light: String, value: float, steps: int = 7) -> Color:
	return Color(dark).lerp(
		Color(light), roundf(clampf(value, 0.0, 1.0) * (steps - 1)) / (steps - 1)
	)


## How many pixels lie between the point and the nearest edge of the texture.
static func inset(x: int, y: int) -> int:
	return mini(mini(x, y), SIZE - 1 - maxi(x, y))


## The pixel of a normal map, with green up. `height` gives the relief of a point, in pixels.
static func slope(x: int, y: int, height: Callable) -> Color:
	var across: float = height.call(posmod(x - 1, SIZE), y) - height.call((x + 1) % SIZE, y)
	var up: float = height.call(x, (y + 1) % SIZE) - height.call(x, posmod(y - 1, SIZE))
	var normal := Vector3(across, up, 2.0).normalized() * 0.5 + Vector3.ONE * 128.0 / 255.0
	return Color(normal.x, normal.y, normal.z)


## With several tiles it paints a row of them, and `painter` also gets the tile's number.
static func paint(painter: Callable, tiles: int = 1) -> Image:
	var image := Image.create(SIZE * tiles, SIZE, false, Image.FORMAT_RGBA8)
	for tile: int in tiles:
		var own := painter.bind(tile) if tiles > 1 else painter
		for y: int in SIZE:
			for x: int in SIZE:
				image.set_pixel(tile * SIZE + x, y, own.call(x, y))
	return image
