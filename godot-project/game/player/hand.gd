class_name Hand
extends Node3D
## What the player does to the block or the creature in the crosshair: mines, places and uses.

signal swung

const REACH := 5.0
const SECONDS_BETWEEN_SWINGS := 0.25

@export var player: Player
## A cube that shows the outline and the cracks.
@export var outline: MeshInstance3D

var hit: VoxelHit
## Nearer than the block, if there is one.
var creature: Creature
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
	elif _is_placing and _until_swing <= 0.0:
		_place()

	outline.visible = hit != null and player.has_control
	if hit:
		outline.position = player.game.outdoors.center_of(hit.cell)
		outline.material_override.set_shader_parameter(&"progress", progress)


func _unhandled_input(event: InputEvent) -> void:
	# A trigger sends a press with every move, so only the first counts.
	if not player.has_control or _is_mining or _is_placing:
		return
	if event.is_action_pressed(&"mine"):
		_is_mining = true
		_until_swing = 0.0
		_mine(0.0)
	elif event.is_action_pressed(&"use") and Input.is_action_just_pressed(&"use"):
		_use()


## What the use button would do, if it is not to place a block.
func describe_use() -> String:
	if is_instance_valid(creature):
		return creature.describe_use()
	# Sneaking builds against what would otherwise be used.
	if hit and not Input.is_action_pressed(&"descend"):
		return player.game.furniture.describe_use(hit.cell)
	return ""


func _aim() -> void:
	var game := player.game
	var forward := -global_basis.z
	hit = game.world.raycast(global_position, forward, REACH)
	creature = null
	var end := hit.position if hit else global_position + forward * REACH
	for near: Creature in game.population.creatures_in(
		AABB(global_position, Vector3.ZERO).expand(end)
	):
		var met: Variant = near.box().intersects_segment(global_position, end)
		if met != null:
			end = met
			creature = near
			hit = null


func _mine(seconds: float) -> void:
	var game := player.game
	var is_swing := _until_swing <= 0.0
	if is_swing:
		_swing()
	if is_instance_valid(creature) and is_swing:
		creature.startle()
	if not hit:
		return
	_mined_cell = hit.cell
	var block := game.world.get_block_name(hit.block)
	var substance := game.catalog.substance_of(block)
	progress += seconds / maxf(substance.seconds_to_mine(player.held()), 0.001)
	if is_swing if game.is_creative else progress >= 1.0:
		_break(substance)
	elif is_swing:
		game.effects.knock(block, hit.position, 0.45, 1.2)
		game.effects.chip(block, hit.position + Vector3(hit.normal) * 0.1, 4, 0.2)


func _break(substance: Substance) -> void:
	var game := player.game
	var yields := substance.yields_to(player.held())
	if not yields and not game.is_creative:
		game.notify(tr("That block needs a better pickaxe to give anything."))
	game.quarry.break_block(hit.cell, yields and not game.is_creative)
	progress = 0.0
	hit = null


func _use() -> void:
	if describe_use().is_empty():
		_is_placing = true
		_place()
	elif creature:
		creature.use()
	else:
		_swing()
		player.game.furniture.use(hit.cell)


func _place() -> void:
	var item := player.held()
	if hit and item and item.block and player.game.builder.place(item.block, hit):
		_swing()
		if not player.game.is_creative:
			player.inventory.take(player.held_slot, 1)


func _swing() -> void:
	_until_swing = SECONDS_BETWEEN_SWINGS
	swung.emit()
