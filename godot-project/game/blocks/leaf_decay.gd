class_name LeafDecay
extends Timer
## Lets the leaves of a felled tree fall, one with each tick.

const LOGS: Array[StringName] = [&"log", &"birch_log"]
const LEAVES: Array[StringName] = [
	&"leaves",
	&"birch_leaves",
	&"pine_leaves",
	&"snowy_leaves",
	&"autumn_leaves",
	&"blossom_leaves",
	&"willow_leaves"
]
## The bit in the state of leaves that the player placed. They never fall.
const PLACED := 8
## How far a log keeps leaves alive.
const REACH := 4

@export var game: Game

var _withering: Array[Vector3i] = []


func _ready() -> void:
	game.quarry.broke.connect(_on_broke)
	timeout.connect(_drop_a_leaf)


func _on_broke(cell: Vector3i, block: StringName) -> void:
	if block not in LOGS:
		return
	var around := AABB(cell, Vector3.ONE).grow(REACH)
	var logs := _find(LOGS, around.grow(REACH))
	for leaf: Vector3i in _find(LEAVES, around):
		var keeps := func(wood: Vector3i) -> bool:
			return AABB(wood, Vector3.ZERO).grow(REACH).has_point(leaf)
		if not logs.any(keeps) and leaf not in _withering:
			_withering.append(leaf)
	_withering.shuffle()


func _drop_a_leaf() -> void:
	if _withering.is_empty():
		return
	var cell: Vector3i = _withering.pop_back()
	var block := game.outdoors.block_at(cell)
	if block in LEAVES and game.world.get_block_state(cell) & PLACED == 0:
		game.world.set_block(cell, VoxelWorld.AIR)
		game.effects.chip(block, game.outdoors.center_of(cell), 4, 0.8)
		if game.outdoors.block_at(cell + Vector3i.DOWN) in Quarry.HANGING:
			game.quarry.break_block(cell + Vector3i.DOWN, false)


func _find(blocks: Array[StringName], area: AABB) -> Array[Vector3i]:
	var ids := blocks.map(game.world.get_block_id)
	var found: Array[Vector3i] = []
	for x: int in range(area.position.x, area.end.x):
		for y: int in range(area.position.y, area.end.y):
			for z: int in range(area.position.z, area.end.z):
				if game.world.get_block(Vector3i(x, y, z)) in ids:
					found.append(Vector3i(x, y, z))
	return found
