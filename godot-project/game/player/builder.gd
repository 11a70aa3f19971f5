class_name Builder
extends Node3D
## Outlines the block that this node points at, breaks it, and places blocks against it.

signal selection_changed(index: int)

@export var player: Player
@export var outline: Node3D
@export var palette: Array[StringName] = []
@export_range(1.0, 16.0, 0.5, "suffix:m") var reach := 6.0

var selected := 0:
	set(index):
		selected = posmod(index, palette.size())
		selection_changed.emit(selected)


func _process(_delta: float) -> void:
	var hit := aim()
	outline.visible = hit != null
	if hit:
		outline.global_position = _center_of(hit.cell)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"dig"):
		_dig()
	elif event.is_action_pressed(&"place"):
		_place()
	elif event.is_action_pressed(&"next_block"):
		selected += 1
	elif event.is_action_pressed(&"previous_block"):
		selected -= 1
	elif event is InputEventKey and event.is_pressed():
		var digit := (event as InputEventKey).physical_keycode - KEY_1
		if digit >= 0 and digit < mini(palette.size(), 9):
			selected = digit


func aim() -> VoxelHit:
	return player.world.raycast(global_position, -global_basis.z, reach)


func _dig() -> void:
	var hit := aim()
	if hit:
		player.world.set_block(hit.cell, VoxelWorld.AIR)


func _place() -> void:
	var world := player.world
	var hit := aim()
	if not hit or hit.inside or world.get_block(hit.adjacent_cell) < 0:
		return
	var space := AABB(_center_of(hit.adjacent_cell) - Vector3.ONE / 2.0, Vector3.ONE)
	if not space.intersects(player.get_bounds()):
		world.set_block(hit.adjacent_cell, world.get_block_id(palette[selected]), _yaw())


## The quarter turns that bring a block's front toward the player, so stairs lead away and up.
func _yaw() -> int:
	return posmod(roundi(player.rotation.y / (PI / 2.0)) + 2, 4)


func _center_of(cell: Vector3i) -> Vector3:
	return player.world.to_global(player.world.map_to_local(cell))
