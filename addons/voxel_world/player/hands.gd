extends MeshInstance3D
## Digs, builds and picks the block that the player aims at. Its mesh is that block's outline.

signal picked(block: StringName)

const REACH := 6.0
const REPEAT_SECONDS := 0.25
const UPSIDE_DOWN := 4

var _block: StringName
var _button := MOUSE_BUTTON_NONE
var _seconds_to_wait := 0.0


func press(button: MouseButton) -> void:
	if button in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		_button = button
		_seconds_to_wait = 0.0


func hold(block: StringName) -> void:
	_block = block


func rest() -> void:
	_button = MOUSE_BUTTON_NONE
	hide()


## Nothing solid is built within `body`, which is in global space.
func work(world: VoxelWorld, eye: Transform3D, body: AABB, delta: float) -> void:
	var reach := REACH * maxf(world.cell_size, 1.0)
	var hit := world.raycast(eye.origin, -eye.basis.z, reach)
	_seconds_to_wait -= delta
	if hit and _button and _seconds_to_wait <= 0.0:
		_seconds_to_wait = REPEAT_SECONDS
		match _button:
			MOUSE_BUTTON_LEFT:
				world.set_block(hit.cell, VoxelWorld.AIR)
			MOUSE_BUTTON_RIGHT:
				_build(world, hit, -eye.basis.z, body)
			MOUSE_BUTTON_MIDDLE:
				picked.emit(world.get_block_name(hit.block))
		hit = world.raycast(eye.origin, -eye.basis.z, reach)
	if _button and not Input.is_mouse_button_pressed(_button):
		_button = MOUSE_BUTTON_NONE
	visible = hit != null
	if hit:
		_outline(world, hit)


func _build(world: VoxelWorld, hit: VoxelHit, direction: Vector3, body: AABB) -> void:
	var id := world.get_block_id(_block)
	var type := world.get_block_type(id)
	var cell := hit.cell if _gives_way(world, hit.block) else hit.adjacent_cell
	if not type or not _gives_way(world, world.get_block(cell)):
		return
	var space := _place_of(world, cell) * AABB(Vector3.ONE * -0.5, Vector3.ONE)
	# The body may rest a hair inside the cell that it touches.
	if type.collision and space.intersects(body.grow(-0.01)):
		return
	var state := 0
	if type.shape in [VoxelBlock.SHAPE_STAIRS, VoxelBlock.SHAPE_MESH] or type.front_texture:
		var ahead := world.global_basis.inverse() * direction
		state = posmod(roundi(atan2(ahead.x, ahead.z) / (PI / 2.0)), 4)
	var is_high := cell != hit.cell and world.to_local(hit.position).y > world.map_to_local(cell).y
	if type.shape in [VoxelBlock.SHAPE_SLAB, VoxelBlock.SHAPE_STAIRS] and is_high:
		state |= UPSIDE_DOWN
	world.set_block(cell, id, state)


## Air, liquids and plants are built over.
func _gives_way(world: VoxelWorld, id: int) -> bool:
	var type := world.get_block_type(id)
	if not type:
		return id == VoxelWorld.AIR
	return type.liquid or type.shape == VoxelBlock.SHAPE_CROSS and not type.collision


func _outline(world: VoxelWorld, hit: VoxelHit) -> void:
	var place := _place_of(world, hit.cell)
	var type := world.get_block_type(hit.block)
	if type and type.shape == VoxelBlock.SHAPE_SLAB:
		var side := Vector3.UP if world.get_block_state(hit.cell) & UPSIDE_DOWN else Vector3.DOWN
		place = place.translated_local(side / 4.0).scaled_local(Vector3(1.0, 0.5, 1.0))
	global_transform = place


## From a unit cube around the origin to the cell, in global space.
func _place_of(world: VoxelWorld, cell: Vector3i) -> Transform3D:
	var centered := world.global_transform.translated_local(world.map_to_local(cell))
	return centered.scaled_local(Vector3.ONE * world.cell_size)
