class_name Hand
extends Node3D
## Turns the player's buttons into requests about the block or the creature in the crosshair.

signal swung

const SECONDS_BETWEEN_SWINGS := 0.25
const SECONDS_BETWEEN_BLOWS := 0.45

@export var player: Player
## A cube that shows the outline and the cracks.
@export var outline: MeshInstance3D

var hit: VoxelHit
## Nearer than the block, if there is one.
var entity: Entity
## How far the block is mined, from 0 to 1.
var progress := 0.0

var _mined_cell: Vector3i
var _until_swing := 0.0
## A button counts only if it went down here, and not in a menu that it closed.
var _is_mining := false
var _is_placing := false


func _process(delta: float) -> void:
	_aim()
	_until_swing -= delta
	_is_mining = _is_mining and player.has_control and Input.is_action_pressed(&"mine")
	_is_placing = _is_placing and player.has_control and Input.is_action_pressed(&"use")
	if not _is_mining or not hit or hit.cell != _mined_cell:
		progress = 0.0
	if _is_mining:
		_mine(delta)
	elif _is_placing and _until_swing <= 0.0 and _would_build():
		_use()
	_show_outline()


func _unhandled_input(event: InputEvent) -> void:
	# A trigger sends a press with every move, so only the first counts.
	if not player.has_control or _is_mining or _is_placing:
		return
	if event.is_action_pressed(&"mine"):
		_is_mining = true
		# Quick clicks dig faster than holding, but do not strike faster.
		_until_swing = _until_swing if is_instance_valid(entity) else 0.0
		_mine(0.0)
	elif event.is_action_pressed(&"use") and Input.is_action_just_pressed(&"use"):
		_is_placing = _would_build()
		_use()


## What the use button would do, if it is not to place a block.
func describe_use() -> String:
	if _is_entity_usable():
		return entity.describe_use(player)
	return player.game.actions.describe_use(player, hit, player.gait == Character.Gait.SNEAKING)


## Only building repeats while the button is held, or a bucket would pour what it has just scooped.
func _would_build() -> bool:
	var item := player.held()
	return item != null and not item.block.is_empty() and not item.leaves and not describe_use()


func _is_entity_usable() -> bool:
	return is_instance_valid(entity) and not entity.describe_use(player).is_empty()


func _aim() -> void:
	var game := player.game
	var forward := -global_basis.z
	hit = (
		game.world.raycast(global_position, forward, Character.REACH) if player.is_present else null
	)
	entity = null
	var end := hit.position if hit else global_position + forward * Character.REACH
	for near: Entity in game.population.creatures_in(
		AABB(global_position, Vector3.ZERO).expand(end)
	):
		var met: Variant = near.box().intersects_segment(global_position, end)
		if met != null:
			end = met
			entity = near
			hit = null


func _show_outline() -> void:
	outline.visible = hit != null and player.has_control
	if hit:
		var around := hit.boxes[0] if hit.boxes else AABB(Vector3.ZERO, Vector3.ONE)
		for box: AABB in hit.boxes:
			around = around.merge(box)
		outline.position = Vector3(hit.cell) + around.get_center()
		outline.scale = around.size.maxf(0.02)
		outline.material_override.set_shader_parameter(&"progress", progress)


func _mine(seconds: float) -> void:
	var game := player.game
	var is_swing := _until_swing <= 0.0
	if is_swing:
		_swing()
	if is_instance_valid(entity) and is_swing:
		_until_swing = SECONDS_BETWEEN_BLOWS
		game.actions.strike.rpc_id(Game.SERVER, entity.id)
	if not hit:
		return
	_mined_cell = hit.cell
	var block := game.world.get_block_name(hit.block)
	progress += (
		seconds / maxf(game.catalog.substance_of(block).seconds_to_mine(player.held()), 0.001)
	)
	if is_swing if game.is_creative else progress >= 1.0:
		game.actions.mine.rpc_id(Game.SERVER, hit.cell, block)
		progress = 0.0
		hit = null
	elif is_swing:
		game.effects.knock(block, hit.position, 0.45, 1.2)
		game.effects.chip(block, hit.position + Vector3(hit.normal) * 0.1, 4, 0.2)


func _use() -> void:
	var actions := player.game.actions
	_swing()
	if _is_entity_usable():
		actions.use_entity.rpc_id(Game.SERVER, entity.id)
	elif hit or not _is_placing:
		var is_sneaking := player.gait == Character.Gait.SNEAKING
		actions.use.rpc_id(Game.SERVER, global_position, -global_basis.z, is_sneaking)


func _swing() -> void:
	_until_swing = SECONDS_BETWEEN_SWINGS
	player.game.actions.swing.rpc_id(Game.SERVER)
	swung.emit()
