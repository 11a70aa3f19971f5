extends Node3D
## A tower of the world's own blocks. Blasted from under, it falls in pieces.

const RADIUS := 3
const HEIGHT := 24
## The edge of the pieces that an island breaks into.
const PIECE := 4

@export var world: VoxelWorld

var _foot: Vector3i


func _ready() -> void:
	_foot = world.local_to_map(world.find_spawn())
	position = Vector3(_foot)
	_build()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and event.physical_keycode == KEY_T:
		blast()


func blast() -> void:
	world.fill_box(AABB(_foot + Vector3i(-5, 2, -5), Vector3(11, 2, 11)), VoxelWorld.AIR)
	world.fill_sphere(_foot + Vector3i(0, 4, 3), 4.5, VoxelWorld.AIR)
	var around := AABB(_foot - Vector3i(8, 0, 8), Vector3(17, HEIGHT + 8, 17))
	for island: Dictionary in world.find_islands(around):
		var pieces: Dictionary[Vector3i, Array] = {}
		for cell: Vector3i in island.cells:
			pieces.get_or_add((cell - Vector3i(island.area.position)) / PIECE, []).append(cell)
		for cells: Array in pieces.values():
			_let_fall(cells)


func _let_fall(cells: Array) -> void:
	var corner: Vector3i = cells[0]
	for cell: Vector3i in cells:
		corner = corner.min(cell)
	var object := VoxelObject.new()
	object.volume = world.lift_cells(cells)
	object.apply_mass = true
	var body := RigidBody3D.new()
	body.position = corner - _foot
	body.continuous_cd = true
	# The top leans furthest toward the breach.
	body.linear_velocity = Vector3.BACK * body.position.y * 0.25
	body.add_child(object)
	body.sleeping_state_changed.connect(_settle.bind(body, object), CONNECT_DEFERRED)
	add_child(body)
	world.track_body(body)


## A piece that has come to rest square to the grid is terrain again. The others stay as they lie.
func _settle(body: RigidBody3D, object: VoxelObject) -> void:
	var is_square := func(axis: Vector3) -> bool:
		return absf(axis[axis.abs().max_axis_index()]) > 0.99
	if body.sleeping and is_square.call(body.basis.x) and is_square.call(body.basis.y):
		world.stamp_object(object)
		body.queue_free()


func _build() -> void:
	for y: int in range(-4, HEIGHT + 2):
		for x: int in range(-RADIUS - 1, RADIUS + 2):
			for z: int in range(-RADIUS - 1, RADIUS + 2):
				var block := _block_at(x, y, z)
				if block:
					world.set_block(_foot + Vector3i(x, y, z), world.get_block_id(block))


## Empty where the world stays as it is.
func _block_at(x: int, y: int, z: int) -> StringName:
	var ring := roundi(Vector2(x, z).length())
	if y >= HEIGHT - 1:
		var is_merlon := ring == RADIUS + 1 and (y == HEIGHT or (x + z) % 2 == 0)
		return &"stone_bricks" if is_merlon or y < HEIGHT and ring <= RADIUS + 1 else &""
	if ring > RADIUS:
		return &""
	if ring < RADIUS:
		return &"planks" if y < 0 or y % 8 == 7 else &"air"
	if x * z == 0 and y > 0 and y % 8 in [3, 4]:
		return &"glass"
	return &"mossy_stone_bricks" if hash(Vector3i(x, y, z)) % HEIGHT > y + 12 else &"stone_bricks"
