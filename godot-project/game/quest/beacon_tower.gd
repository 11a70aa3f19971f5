class_name BeaconTower
extends RefCounted
## Builds the beacon's blocks around its altar. Its ladder is on the wall toward -Z.

const RADIUS := 3
const STOREY := 4
const LAMPS: Array[StringName] = [&"green_lamp", &"blue_lamp", &"red_lamp"]
const SIDES: Array[Vector3i] = [Vector3i.BACK, Vector3i.LEFT, Vector3i.RIGHT]

var _world: VoxelWorld
var _altar: Vector3i


func _init(world: VoxelWorld, altar: Vector3i) -> void:
	_world = world
	_altar = altar


func build_ruin() -> void:
	_fill(RADIUS + 1, 0, STOREY * 9, &"air")
	_fill(RADIUS + 1, -4, 4, &"mossy_cobblestone")
	_fill(RADIUS - 1, -1, 1, &"stone_bricks")
	for place: Vector3i in _ring():
		# What is left of the wall falls away from its back toward the front.
		var height := 3 - place.z + posmod(hash(place), 3) - 1
		for y: int in 0 if _is_doorway(place) else height:
			var is_mossy := posmod(hash(place + Vector3i.UP * y), 3) > 0
			_put(place + Vector3i.UP * y, &"mossy_stone_bricks" if is_mossy else &"stone_bricks")
	_put(Vector3i.ZERO, Beacon.ALTAR)


## The lowest is number 0.
func build_storey(number: int) -> void:
	for y: int in range(number * STOREY, (number + 1) * STOREY):
		for place: Vector3i in _ring():
			if y > 2 or not _is_doorway(place):
				var is_band := y % STOREY == STOREY - 1
				_put(
					place + Vector3i.UP * y,
					&"stone_bricks" if is_band or number == 0 else &"plaster"
				)
		_put(Vector3i(0, y, 1 - RADIUS), &"ladder", 2)
	for side: Vector3i in SIDES:
		var top := Vector3i.UP * ((number + 1) * STOREY - 1)
		_put(side * RADIUS + top, LAMPS[number % LAMPS.size()])


func build_lantern(storeys: int) -> void:
	var top := storeys * STOREY
	_fill(RADIUS + 1, top, 1, &"stone_bricks")
	_put(Vector3i(0, top, 1 - RADIUS), &"ladder", 2)
	for x: int in range(-RADIUS - 1, RADIUS + 2):
		for z: int in range(-RADIUS - 1, RADIUS + 2):
			if maxi(absi(x), absi(z)) > RADIUS:
				_put(Vector3i(x, top + 1, z), &"fence")
	_fill(1, top + 1, 3, &"white_lamp")
	_fill(2, top + 4, 1, &"roof_slab")


## The cells of the wall on the ground.
func _ring() -> Array[Vector3i]:
	var places: Array[Vector3i] = []
	for x: int in range(-RADIUS, RADIUS + 1):
		for z: int in range(-RADIUS, RADIUS + 1):
			if roundi(Vector2(x, z).length()) == RADIUS:
				places.append(Vector3i(x, 0, z))
	return places


func _is_doorway(place: Vector3i) -> bool:
	return place.z == RADIUS or place.z == 0


## A player's chest in the way is built around.
func _put(place: Vector3i, block: StringName, state := 0) -> void:
	var cell := _altar + place
	var id := _world.get_block_id(block)
	if _world.get_block_data(cell) == null and (id or _world.get_block(cell)):
		_world.set_block(cell, id, state)


func _fill(radius: int, bottom: int, height: int, block: StringName) -> void:
	for y: int in range(bottom, bottom + height):
		for x: int in range(-radius, radius + 1):
			for z: int in range(-radius, radius + 1):
				_put(Vector3i(x, y, z), block)
