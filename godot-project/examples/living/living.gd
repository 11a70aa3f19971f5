extends Node3D
## A waterfall, lava, a sand trap and a field. Their rules are the blocks' own, but for the wheat's.

const Valley := preload("valley.gd")
const RIPE := 7

@export var world: VoxelWorld
@export var camera: Camera3D

## What the simulation has broken, adrift.
var _items: Array[MeshInstance3D]


func _ready() -> void:
	Valley.new(world).build()
	# Set only now, so that building the valley wakes nothing.
	world.simulation_distance = 64
	world.block_ticked.connect(_grow)
	world.block_dislodged.connect(_drop)
	toggle_springs()


func _physics_process(delta: float) -> void:
	for item: MeshInstance3D in _items:
		var motion := (world.get_liquid_velocity(item.position) * 0.5 + Vector3.DOWN * 4.0) * delta
		item.position += world.move_box(item.global_transform * item.get_aabb(), motion).travel


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if event.is_action_pressed(&"ui_select"):
		toggle_trap()
	elif event.is_action_pressed(&"ui_accept"):
		toggle_springs()
	elif click and click.pressed and click.button_index <= MOUSE_BUTTON_RIGHT:
		var from := camera.project_ray_origin(click.position)
		var hit := world.raycast(from, camera.project_ray_normal(click.position), 200.0)
		if hit and click.button_index == MOUSE_BUTTON_LEFT:
			world.set_block(hit.cell, VoxelWorld.AIR)
		elif hit:
			world.set_block(hit.adjacent_cell, world.get_block_id(&"water"))


func toggle_springs() -> void:
	var is_dry := world.get_block(Valley.VENT) == VoxelWorld.AIR
	var spring := AABB(Valley.SPRING + Vector3i.LEFT, Vector3(3, 1, 1))
	world.fill_box(spring, world.get_block_id(&"water" if is_dry else &"air"))
	world.set_block(Valley.VENT, world.get_block_id(&"lava" if is_dry else &"air"))


## Springs the trap, or sets it again.
func toggle_trap() -> void:
	if world.get_block(Valley.LID.position) == world.get_block_id(&"planks"):
		world.fill_box(Valley.LID, VoxelWorld.AIR)
		return
	world.fill_box(Valley.LID.expand(Valley.LID.position + Vector3.DOWN * 10), VoxelWorld.AIR)
	world.fill_box(Valley.LID, world.get_block_id(&"planks"))
	world.fill_box(Valley.SAND, world.get_block_id(&"sand"))


func _grow(cell: Vector3i, id: int) -> void:
	if id == world.get_block_id(&"wheat"):
		var age: int = world.get_block_property(cell, &"age")
		world.set_block_property(cell, &"age", mini(age + 1, RIPE))


func _drop(cell: Vector3i, id: int, properties: Dictionary) -> void:
	var item := MeshInstance3D.new()
	item.mesh = world.create_block_mesh(id, properties)
	item.position = Vector3(cell) + Vector3.ONE * 0.5
	item.scale = Vector3.ONE * 0.4
	item.tree_exiting.connect(_items.erase.bind(item))
	_items.append(item)
	add_child(item)
	get_tree().create_timer(20.0).timeout.connect(item.queue_free)
