extends MeshInstance3D
## Digs, builds, opens and picks the block that the player aims at. Its mesh outlines that block.

signal picked(block: StringName)

const REACH := 6.0
const REPEAT_SECONDS := 0.25
const UNIT_CUBE := AABB(Vector3.ONE * -0.5, Vector3.ONE)
## Keeps an outline off the block's own faces, however thin its box.
const GAP := 0.003

var _block: StringName
var _button := MOUSE_BUTTON_NONE
var _seconds_to_wait := 0.0
var _is_repeating := false
## One for each of the block's boxes.
var _outlines: Array[MeshInstance3D] = [self]


func press(button: MouseButton) -> void:
	if button in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		_button = button
		_seconds_to_wait = 0.0
		_is_repeating = false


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
				_use(world, hit, -eye.basis.z, body)
			MOUSE_BUTTON_MIDDLE:
				picked.emit(world.get_block_name(hit.block))
		_is_repeating = true
		hit = world.raycast(eye.origin, -eye.basis.z, reach)
	if _button and not Input.is_mouse_button_pressed(_button):
		_button = MOUSE_BUTTON_NONE
	visible = hit != null
	if hit:
		_outline(world, hit)


## Opens or shuts a block that has `open` as a boolean property, or else builds against it.
func _use(world: VoxelWorld, hit: VoxelHit, direction: Vector3, body: AABB) -> void:
	var is_open: Variant = world.get_block_property(hit.cell, &"open")
	if is_open is not bool:
		_build(world, hit, direction, body)
	# A held button would swing the door to and fro, or open the one that it has just built.
	elif not _is_repeating:
		world.set_block_property(hit.cell, &"open", not is_open)
		_button = MOUSE_BUTTON_NONE


func _build(world: VoxelWorld, hit: VoxelHit, direction: Vector3, body: AABB) -> void:
	var id := world.get_block_id(_block)
	var type := world.get_block_type(id)
	if _gives_way(world, hit.block):
		hit.adjacent_cell = hit.cell
		hit.normal = Vector3i.UP
	var cell := hit.adjacent_cell
	if not type or not _gives_way(world, world.get_block(cell)):
		return
	var height := world.create_block_mesh(id).get_aabb().end.y + 0.5
	# A door needs the cell above it too.
	if height > 1.5 and not _gives_way(world, world.get_block(cell + Vector3i.UP)):
		return
	height = maxf(height, 1.0)
	for box: AABB in type.collision_boxes:
		height = maxf(height, box.end.y)
	var space := _place_of(world, cell, AABB(Vector3.ZERO, Vector3(1.0, height, 1.0))) * UNIT_CUBE
	# The body may rest a hair inside the cell that it touches.
	if not type.collision or not space.intersects(body.grow(-0.01)):
		world.place_block(hit, id, direction)


## Air, liquids and plants are built over.
func _gives_way(world: VoxelWorld, id: int) -> bool:
	var type := world.get_block_type(id)
	if not type:
		return id == VoxelWorld.AIR
	return type.liquid or type.shape == VoxelBlock.SHAPE_CROSS and not type.collision


func _outline(world: VoxelWorld, hit: VoxelHit) -> void:
	var boxes := hit.boxes
	while _outlines.size() < boxes.size():
		var outline := MeshInstance3D.new()
		outline.mesh = mesh
		outline.top_level = true
		outline.cast_shadow = cast_shadow
		outline.gi_mode = gi_mode
		add_child(outline)
		_outlines.append(outline)
	for index: int in _outlines.size():
		_outlines[index].visible = index < boxes.size()
		if index < boxes.size():
			_outlines[index].global_transform = _place_of(world, hit.cell, boxes[index].grow(GAP))


## From a unit cube around the origin to a box within the cell, in global space.
func _place_of(world: VoxelWorld, cell: Vector3i, box: AABB) -> Transform3D:
	var grid := world.global_transform.scaled_local(Vector3.ONE * world.cell_size)
	return grid.translated_local(Vector3(cell) + box.get_center()).scaled_local(box.size)
