class_name Felling
extends Node3D
## Topples a tree whose trunk is cut through. Its wood is dropped at once, and the fall is for show.

const CRASH := preload("../sounds/timber.wav")
const SECONDS := 1.5
## Around the cut.
const SEARCHED := AABB(Vector3(-10, -4, -10), Vector3(21, 40, 21))
const CROWN_REACH := 5
const MAX_LOGS := 200
const SIDES: Array[Vector3i] = [
	Vector3i.UP, Vector3i.DOWN, Vector3i.LEFT, Vector3i.RIGHT, Vector3i.FORWARD, Vector3i.BACK
]

@export var game: Game
## What every tree gives besides its logs.
@export var windfall: Dictionary[Item, int] = {}


func _ready() -> void:
	game.quarry.mined.connect(_on_mined)


func _on_mined(who: Character, cut: Vector3i, block: StringName) -> void:
	if block not in LeafDecay.LOGS or game.is_creative:
		return
	var area := AABB(SEARCHED.position + Vector3(cut), SEARCHED.size)
	var logs := game.outdoors.find(LeafDecay.LOGS, area, 4096)
	var trunk := _logs_above(cut, logs)
	if trunk.is_empty() or trunk.size() > MAX_LOGS or trunk.any(_is_held.bind(trunk)):
		return
	var crown := _crown_of(trunk, logs)
	# Logs with no leaves of their own are somebody's building.
	if crown.is_empty():
		return
	var goods := windfall.merged({game.catalog.drop_of(block): trunk.size()})
	var corner := _around(trunk + crown).position
	var volume := game.world.lift_cells(trunk + crown)
	var stump := game.outdoors.center_of(cut)
	for item: Item in goods:
		game.population.drop(item, goods[item], stump)
	_show_fall.rpc(volume.get_bytes(), corner, stump, stump - who.position)


## Those that are joined to the cut, at a corner at least.
func _logs_above(cut: Vector3i, logs: Array[Vector3i]) -> Array[Vector3i]:
	var joined: Array[Vector3i] = [cut]
	var index := 0
	while index < joined.size() and joined.size() <= MAX_LOGS + 1:
		for cell: Vector3i in logs:
			if (
				cell.y > cut.y
				and cell.distance_squared_to(joined[index]) <= 3
				and cell not in joined
			):
				joined.append(cell)
		index += 1
	return joined.slice(1)


func _is_held(cell: Vector3i, trunk: Array[Vector3i]) -> bool:
	for side: Vector3i in SIDES:
		var type := game.outdoors.type_at(cell + side)
		if (
			type
			and type.collision
			and type.name not in LeafDecay.LEAVES
			and cell + side not in trunk
		):
			return true
	return false


## The wild leaves that are nearer to this tree than to any other.
func _crown_of(trunk: Array[Vector3i], logs: Array[Vector3i]) -> Array[Vector3i]:
	var crown: Array[Vector3i] = []
	for leaf: Vector3i in game.outdoors.find(
		LeafDecay.LEAVES, _around(trunk).grow(CROWN_REACH), 4096
	):
		var nearest := trunk[0]
		for cell: Vector3i in logs:
			if cell.distance_squared_to(leaf) < nearest.distance_squared_to(leaf):
				nearest = cell
		if nearest in trunk and game.world.get_block_state(leaf) & LeafDecay.PLACED == 0:
			crown.append(leaf)
	return crown


func _around(cells: Array[Vector3i]) -> AABB:
	var area := AABB(cells[0], Vector3.ONE)
	for cell: Vector3i in cells:
		area = area.merge(AABB(cell, Vector3.ONE))
	return area


@rpc("call_local")
func _show_fall(bytes: PackedByteArray, corner: Vector3, stump: Vector3, away: Vector3) -> void:
	var tree := VoxelObject.new()
	tree.volume = VoxelVolume.new()
	tree.volume.set_bytes(bytes)
	tree.position = corner - stump
	var hinge := Node3D.new()
	hinge.position = stump
	hinge.add_child(tree)
	add_child(hinge)
	var way := Vector3.BACK.rotated(Vector3.UP, atan2(away.x, away.z))
	var lying := Quaternion(Vector3.UP.cross(way), 1.45)
	var fall := hinge.create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_IN)
	fall.tween_property(hinge, ^"quaternion", lying, SECONDS)
	for distance: float in range(2, tree.volume.size.y + 1, 2):
		fall.tween_callback(game.effects.chip.bind(&"leaves", stump + way * distance, 30, 2.5))
	fall.tween_callback(hinge.queue_free)
	game.effects.play(CRASH, stump)
