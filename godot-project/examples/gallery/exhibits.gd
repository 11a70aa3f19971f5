extends RefCounted
## Builds the gallery's street. It runs along X, with the farm to the north and the samples to the
## south. Cells count from the middle of the street, just above the ground.

## The quarter turns that bring a block's front to each side.
enum { NORTH, WEST, SOUTH, EAST }

var _world: VoxelWorld
var _origin: Vector3i


func _init(world: VoxelWorld, origin: Vector3i) -> void:
	_world = world
	_origin = origin


func build() -> void:
	_fill(Vector3i(-24, 0, -17), Vector3i(24, 24, 16), &"air")
	_fill(Vector3i(-24, -8, -17), Vector3i(24, -2, 16), &"dirt")
	_fill(Vector3i(-24, -1, -17), Vector3i(24, -1, 16), &"grass")
	_fill(Vector3i(-24, -1, -1), Vector3i(24, -1, 1), &"flagstones")
	_build_cottage()
	_build_roof()
	_build_field()
	_build_forge()
	_build_lookout()
	_build_arrows()
	_build_samples()
	_build_lamp_court()


func _build_cottage() -> void:
	_fill(Vector3i(-4, -1, -11), Vector3i(3, -1, -5), &"planks")
	_fill(Vector3i(-4, 0, -11), Vector3i(3, 0, -5), &"cobblestone")
	_fill(Vector3i(-4, 1, -11), Vector3i(3, 2, -5), &"plaster")
	for z: int in [-11, -5]:
		_fill(Vector3i(-4, 3, z), Vector3i(3, 3, z), &"log", {pose = &"sideways"}, WEST)
	for x: int in [-4, 3]:
		_fill(Vector3i(x, 3, -10), Vector3i(x, 3, -6), &"log", {pose = &"sideways"})
		_fill(Vector3i(x, 1, -9), Vector3i(x, 2, -7), &"glass_pane")
		for z: int in [-11, -5]:
			_fill(Vector3i(x, 0, z), Vector3i(x, 2, z), &"log")
	_fill(Vector3i(-3, 0, -10), Vector3i(2, 3, -6), &"air")
	_fill(Vector3i(-1, 0, -5), Vector3i(0, 1, -5), &"air")
	_put(Vector3i(-1, 0, -5), &"door", {}, SOUTH)
	_put(Vector3i(0, 0, -5), &"door", {hinge = &"right", open = true}, SOUTH)
	for x: int in [-3, 2]:
		_put(Vector3i(x, 1, -5), &"glass_pane")
	for x: int in [-2, 1]:
		_put(Vector3i(x, 2, -4), &"torch", {pose = &"sideways"}, SOUTH)
		_put(Vector3i(x, 0, -9), &"chair", {}, SOUTH)
	_put(Vector3i(0, 2, -10), &"torch", {pose = &"sideways"}, SOUTH)
	_fill(Vector3i(-1, -1, -4), Vector3i(0, -1, -2), &"path")
	_fill(Vector3i(-4, 0, -4), Vector3i(-3, 0, -4), &"poppy")
	_put(Vector3i(2, 0, -4), &"chair", {}, SOUTH)
	_put(Vector3i(3, 0, -4), &"buttercup")
	for row: int in 2:
		var from := Vector3i(5, row, -8)
		_fill(from, from + Vector3i(2 - row, 0, 2), &"birch_log", {pose = &"sideways"})


func _build_roof() -> void:
	for step: int in 5:
		var y := 3 + step
		_fill(Vector3i(step - 5, y, -12), Vector3i(step - 5, y, -4), &"roof_stairs", {}, WEST)
		_fill(Vector3i(4 - step, y, -12), Vector3i(4 - step, y, -4), &"roof_stairs", {}, EAST)
		if step in [1, 2, 3]:
			for z: int in [-11, -5]:
				_fill(Vector3i(step - 4, y, z), Vector3i(3 - step, y, z), &"planks")
	_fill(Vector3i(-1, 4, -5), Vector3i(0, 5, -5), &"glass_pane")
	_fill(Vector3i(1, 5, -9), Vector3i(1, 8, -9), &"bricks")


func _build_field() -> void:
	_fill(Vector3i(-18, 0, -12), Vector3i(-7, 0, -3), &"fence")
	_fill(Vector3i(-17, 0, -11), Vector3i(-8, 0, -4), &"air")
	_put(Vector3i(-12, 0, -3), &"gate", {}, SOUTH)
	_put(Vector3i(-12, -1, -2), &"path")
	_fill(Vector3i(-16, -1, -10), Vector3i(-9, -1, -5), &"dirt")
	for age: int in 8:
		_fill(Vector3i(-9 - age, 0, -10), Vector3i(-9 - age, 0, -5), &"wheat", {age = age})
	_fill(Vector3i(-16, -1, -8), Vector3i(-9, -1, -8), &"water")
	_fill(Vector3i(-16, 0, -8), Vector3i(-9, 0, -8), &"air")
	for x: int in [-18, -7]:
		_put(Vector3i(x, 1, -3), &"torch")


func _build_forge() -> void:
	_fill(Vector3i(9, -1, -11), Vector3i(17, -1, -3), &"gravel")
	_fill(Vector3i(9, 0, -11), Vector3i(17, 0, -3), &"wall")
	_fill(Vector3i(10, 0, -10), Vector3i(16, 0, -4), &"air")
	_put(Vector3i(12, 0, -3), &"gate", {open = true}, SOUTH)
	_put(Vector3i(12, -1, -2), &"path")
	_fill(Vector3i(11, -2, -10), Vector3i(15, -1, -6), &"cobblestone")
	_fill(Vector3i(11, 0, -10), Vector3i(15, 2, -10), &"bricks")
	_fill(Vector3i(12, 3, -10), Vector3i(14, 3, -10), &"bricks")
	_fill(Vector3i(12, -1, -9), Vector3i(14, -1, -7), &"lava")
	_fill(Vector3i(13, 0, -10), Vector3i(13, 2, -10), &"lava")
	_fill(Vector3i(17, 0, -8), Vector3i(17, 0, -6), &"glass_pane")
	_fill(Vector3i(17, 1, -3), Vector3i(17, 1, -3), &"wall")
	_put(Vector3i(17, 2, -3), &"white_lamp")


func _build_lookout() -> void:
	_fill(Vector3i(19, 4, -8), Vector3i(23, 4, -4), &"planks")
	_fill(Vector3i(19, 5, -8), Vector3i(23, 5, -4), &"fence")
	_fill(Vector3i(20, 5, -7), Vector3i(22, 5, -5), &"air")
	_fill(Vector3i(21, 0, -6), Vector3i(21, 3, -6), &"log")
	_fill(Vector3i(21, 0, -5), Vector3i(21, 3, -5), &"ladder", {}, SOUTH)
	_put(Vector3i(21, 4, -5), &"trapdoor", {}, SOUTH)
	_put(Vector3i(23, 3, -4), &"torch", {pose = &"upside_down"})


## A column for each pose, and a row for each of its four turns.
func _build_arrows() -> void:
	var poses := [&"upright", &"sideways", &"upside_down", &"face_down", &"left", &"right"]
	for column: int in poses.size():
		for turn: int in 4:
			var cell := Vector3i(column * 2 - 21, 0, turn * 2 + 5)
			_put(cell, &"arrow", {pose = poses[column]}, turn)


func _build_samples() -> void:
	_fill(Vector3i(-7, -1, 2), Vector3i(3, -1, 10), &"flagstones")
	_fill(Vector3i(0, 0, 8), Vector3i(2, 1, 9), &"copper")
	_fill(Vector3i(-6, 0, 8), Vector3i(-5, 2, 8), &"rune")
	_fill(Vector3i(-3, 0, 8), Vector3i(-1, 0, 8), &"pipe")
	_fill(Vector3i(-2, 0, 6), Vector3i(-2, 0, 7), &"pipe")
	_fill(Vector3i(-1, 0, 6), Vector3i(1, 0, 6), &"pipe")
	_put(Vector3i(1, 0, 7), &"pipe")
	_put(Vector3i(-4, 0, 6), &"chair")
	_put(Vector3i(-6, 0, 5), &"trapdoor", {open = true})
	_put(Vector3i(1, 2, 8), &"torch")


## Roofed, so that the lamps show by day too.
func _build_lamp_court() -> void:
	_fill(Vector3i(6, -1, 4), Vector3i(22, 4, 13), &"plaster")
	_fill(Vector3i(7, 0, 4), Vector3i(21, 3, 12), &"air")
	_fill(Vector3i(6, 4, 4), Vector3i(22, 4, 4), &"log", {pose = &"sideways"}, WEST)
	_fill(Vector3i(5, 5, 3), Vector3i(23, 5, 14), &"roof_slab")
	for x: int in [6, 22]:
		_fill(Vector3i(x, 0, 4), Vector3i(x, 3, 4), &"log")
	_put(Vector3i(20, 1, 12), &"red_lamp")
	_put(Vector3i(14, 1, 12), &"green_lamp")
	_put(Vector3i(8, 1, 12), &"blue_lamp")
	for x: int in [8, 14, 20]:
		_put(Vector3i(x, 0, 12), &"wall")


## Both corners are within the box.
func _fill(from: Vector3i, to: Vector3i, block: StringName, values := {}, turns := 0) -> void:
	var area := AABB(_origin + from, to - from + Vector3i.ONE)
	_world.fill_box(area, _world.get_block_id(block), values)
	if turns == 0:
		return
	var turn := Basis(Vector3.UP, turns * PI / 2.0)
	for cell: Vector3i in _world.find_blocks(area, [_world.get_block_id(block)], 1024):
		_world.set_block_basis(cell, turn * _world.get_block_basis(cell))


func _put(cell: Vector3i, block: StringName, values := {}, turns := 0) -> void:
	_fill(cell, cell, block, values, turns)
