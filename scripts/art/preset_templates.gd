extends RefCounted
## Draws the presets' own palms, mushrooms and spires.

const WAYS: Array[Vector3i] = [Vector3i.RIGHT, Vector3i.BACK, Vector3i.LEFT, Vector3i.FORWARD]


## Its trunk leans by `lean` blocks, most of it near the top.
static func palm(height: int, lean: int) -> VoxelTemplate:
	var blocks: Dictionary[Vector3i, StringName] = {}
	var top := Vector3i(lean, height, 0)
	for way in WAYS:
		var across := Vector3i(way.z, 0, -way.x)
		for step: Vector2i in [
			Vector2i(1, 0), Vector2i(2, 0), Vector2i(3, 0), Vector2i(3, -1), Vector2i(4, -1)
		]:
			blocks[top + way * step.x + Vector3i.UP * step.y] = &"leaves"
		blocks[top + way * 4 + Vector3i.DOWN * 2] = &"leaves"
		for step: Vector2i in [Vector2i(1, 0), Vector2i(1, 1), Vector2i(2, 1), Vector2i(3, 0)]:
			blocks[top + (way + across) * step.x + Vector3i.UP * step.y] = &"leaves"
	blocks[top + Vector3i.UP] = &"leaves"
	var x := 0
	for y in height + 1:
		blocks[Vector3i(x, y, 0)] = &"log"
		x = floori(lean * pow(float(y) / (height - 1), 1.6)) if y < height else x
		blocks[Vector3i(x, y, 0)] = &"log"
	return _template(blocks)


## Lamps are hidden in its cap, and glowing vines hang from the rim.
static func mushroom(height: int, radius: int, cap: StringName) -> VoxelTemplate:
	var blocks: Dictionary[Vector3i, StringName] = {}
	for y in height:
		blocks[Vector3i(0, y, 0)] = &"plaster"
	for x in range(-radius, radius + 1):
		for z in range(-radius, radius + 1):
			var away := Vector2(x, z).length()
			if away > radius + 0.4:
				continue
			var is_rim := away > radius - 0.7
			var cell := Vector3i(x, height - int(is_rim), z)
			blocks[cell] = cap
			if not is_rim:
				blocks[cell + Vector3i.DOWN] = &"plaster" if away == 0.0 else cap
			if away < radius - 1.4:
				blocks[cell + Vector3i.UP] = cap
			if absi(x) + absi(z) == radius - 2 and x * z == 0:
				blocks[cell] = &"white_lamp"
			if is_rim and posmod(x * 3 + z, 4) == 0:
				for drop in range(1, 2 + posmod(x + z * 2, 3)):
					blocks[cell + Vector3i.DOWN * drop] = &"glow_vine"
	return _template(blocks)


## A cluster of pillars, with the tallest in the middle.
static func spire(height: int, body: StringName, tip: StringName) -> VoxelTemplate:
	var blocks: Dictionary[Vector3i, StringName] = {}
	var heights: Dictionary[Vector3i, int] = {Vector3i.ZERO: height}
	for index in 3:
		heights[WAYS[index]] = maxi(1, floori(height * (0.6 - index * 0.18)))
	for foot in heights:
		for y in range(-1, heights[foot]):
			blocks[foot + Vector3i.UP * y] = body
		blocks[foot + Vector3i.UP * heights[foot]] = tip
	return _template(blocks)


## The cell (0, 0, 0) stands on the ground, in the middle of the template.
static func _template(blocks: Dictionary[Vector3i, StringName]) -> VoxelTemplate:
	var low := Vector3i.ZERO
	var high := Vector3i.ZERO
	for cell in blocks:
		low = low.min(Vector3i(-absi(cell.x), cell.y, -absi(cell.z)))
		high = high.max(Vector3i(absi(cell.x), cell.y, absi(cell.z)))
	var template := VoxelTemplate.new()
	template.depth = -low.y
	template.volume = VoxelVolume.new()
	template.volume.size = high - low + Vector3i.ONE
	for cell in blocks:
		template.volume.set_block(cell - low, template.volume.get_block_type(blocks[cell]))
	return template
