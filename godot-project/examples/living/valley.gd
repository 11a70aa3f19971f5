extends RefCounted
## Builds a cliff with a spring and a lava vent, a sand trap and a field, on ground at y = 0.

const SPRING := Vector3i(-2, 9, -12)
const VENT := Vector3i(7, 6, -10)
## The planks that hold the sand, and the sand itself.
const LID := AABB(Vector3(-13, 7, -4), Vector3(3, 1, 3))
const SAND := AABB(Vector3(-13, 8, -4), Vector3(3, 3, 3))
const FIELD := AABB(Vector3(3, 0, 5), Vector3(9, 1, 5))
const FLOWERS: Array[StringName] = [&"tall_grass", &"tall_grass", &"fern", &"poppy", &"buttercup"]
const ROCKS: Array[StringName] = [&"cobblestone", &"mossy_cobblestone", &"moss", &"coal_ore"]

var _world: VoxelWorld
var _random := RandomNumberGenerator.new()


func _init(world: VoxelWorld) -> void:
	_world = world
	_random.seed = 3


func build() -> void:
	_fill(-32, -4, -32, 64, 3, 64, &"dirt")
	_fill(-32, -1, -32, 64, 1, 64, &"grass")
	_fill(-32, 0, -32, 64, 1, 64, &"air")
	_raise_cliff()
	_dig_stream()
	_build_trap()
	_sow_field()
	for trunk: Vector3i in [Vector3i(-20, 0, -3), Vector3i(16, 0, -3), Vector3i(14, 7, -17)]:
		_plant_tree(trunk)
	for _plant: int in 420:
		var cell := Vector3i(_random.randi_range(-26, 26), 0, _random.randi_range(-8, 20))
		var is_free := _world.get_block(cell) == VoxelWorld.AIR
		if is_free and _world.get_block(cell + Vector3i.DOWN) == _world.get_block_id(&"grass"):
			_put(cell, FLOWERS[_random.randi() % FLOWERS.size()])


func _raise_cliff() -> void:
	for x: int in range(-32, 32):
		var height := 10 - maxi(absi(x + 3) - 8, 0) / 3
		var front := -9 - (0 if absi(x + 2) < 4 or absi(x - 7) < 2 else _random.randi() % 2)
		_fill(x, 0, -32, 1, height - 1, front + 33, &"stone")
		_fill(x, height - 1, -32, 1, 1, front + 32, &"grass")
		for _spot: int in 3:
			_put(Vector3i(x, _random.randi() % (height - 1), front), ROCKS[_random.randi() % 4])
		if x % 3 == 0 and x < -5:
			_put(Vector3i(x, height - 1, front + 1), &"leaves")
			_put(Vector3i(x, height - 1, front), &"leaves")
			_fill(x, height - 4, front + 1, 1, 3, 1, &"vine")
	_fill(-3, 9, -12, 3, 1, 3, &"air")
	_fill(-3, 8, -12, 3, 1, 4, &"mossy_cobblestone")
	_fill(-5, 0, -8, 7, 4, 2, &"mossy_cobblestone")
	_fill(-4, 3, -8, 5, 1, 2, &"air")
	_fill(7, 6, -10, 1, 2, 2, &"air")
	_fill(5, 0, -8, 5, 3, 1, &"cobblestone")
	_fill(7, 2, -8, 1, 1, 1, &"air")
	_fill(2, -2, -7, 9, 2, 5, &"cobblestone")
	_fill(4, -1, -7, 6, 1, 4, &"air")


## A bed that leads from the foot of the fall, past a pane, a slab and a fence, to a pond.
func _dig_stream() -> void:
	_fill(-4, -2, -6, 5, 1, 12, &"gravel")
	_fill(-4, -1, -6, 5, 1, 12, &"air")
	_fill(-7, -3, 1, 8, 2, 9, &"air")
	_fill(-7, -4, 1, 8, 1, 9, &"sand")
	_fill(-7, -1, 1, 8, 1, 9, &"air")
	_fill(-7, -3, 1, 8, 2, 9, &"water")
	_fill(1, -1, -6, 3, 1, 2, &"air")
	_put(Vector3i(-4, -1, -3), &"stone_slab")
	_put(Vector3i(0, -1, -2), &"glass_pane")
	_fill(-2, -1, -1, 1, 2, 1, &"fence")


func _build_trap() -> void:
	for corner: Vector2i in [
		Vector2i(-14, -5), Vector2i(-10, -5), Vector2i(-14, -1), Vector2i(-10, -1)
	]:
		_fill(corner.x, 0, corner.y, 1, 7, 1, &"fence")
		_put(Vector3i(corner.x, 7, corner.y), &"log")
		_put(Vector3i(corner.x, 8, corner.y), &"torch")
	_fill(-13, -3, -4, 3, 3, 3, &"air")
	_world.fill_box(LID, _world.get_block_id(&"planks"))
	_world.fill_box(SAND, _world.get_block_id(&"sand"))


func _sow_field() -> void:
	_world.fill_box(
		AABB(FIELD.position + Vector3.DOWN, FIELD.size), _world.get_block_id(&"farmland")
	)
	_world.fill_box(FIELD, _world.get_block_id(&"wheat"))
	_fill(2, 0, 4, 11, 1, 1, &"fence")
	_fill(12, 0, 4, 1, 1, 6, &"fence")


func _plant_tree(foot: Vector3i) -> void:
	_world.fill_sphere(foot + Vector3i.UP * 5, 2.6, _world.get_block_id(&"leaves"))
	_fill(foot.x, foot.y, foot.z, 1, 5, 1, &"log")


func _fill(x: int, y: int, z: int, wide: int, high: int, deep: int, block: StringName) -> void:
	_world.fill_box(AABB(Vector3(x, y, z), Vector3(wide, high, deep)), _world.get_block_id(block))


func _put(cell: Vector3i, block: StringName) -> void:
	_world.set_block(cell, _world.get_block_id(block))
