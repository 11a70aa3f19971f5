class_name LeafDecay
extends Timer
## Lets leaves fall that have lost their last log, one with each tick.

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
	game.quarry.mined.connect(_on_mined)
	timeout.connect(_drop_a_leaf)


func _on_mined(_who: Character, cell: Vector3i, block: StringName) -> void:
	if block not in LOGS:
		return
	var around := AABB(cell, Vector3.ONE).grow(REACH)
	var logs := game.outdoors.find(LOGS, around.grow(REACH), 4096)
	for leaf: Vector3i in game.outdoors.find(LEAVES, around, 4096):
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
		game.effects.chip.rpc(block, game.outdoors.center_of(cell), 4, 0.8)
