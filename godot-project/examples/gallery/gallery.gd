extends Node3D
## A street that shows what blocks can do, by day and by night.

const Exhibits := preload("exhibits.gd")
const GalleryBlocks := preload("gallery_blocks.gd")
## For each stop of the tour: its caption, where the camera is, and what it looks at.
const STOPS: Array[Array] = [
	["The street", Vector3(-8, 5.5, 8), Vector3(-1.5, 2, -6)],
	["Wheat of eight ages, a fence and a gate", Vector3(-10.5, 3, 1.5), Vector3(-12, 0, -6)],
	["Doors, panes, wall torches and sideways logs", Vector3(3.5, 2, 1), Vector3(0, 2, -5)],
	["Lava, a wall, a ladder and a trapdoor", Vector3(14, 4, 3), Vector3(16, 1.5, -6)],
	["All 24 orientations", Vector3(-13.5, 6, 0.5), Vector3(-15.5, 0, 7.5)],
	["Boxes, connections, variations and maps", Vector3(-3, 3, 1), Vector3(-1.5, 0.7, 7)],
	["Coloured light, on a creature and on items", Vector3(14.5, 2, 2.5), Vector3(14.5, 1.2, 12)],
	["Grass and leaves tinted by biome", Vector3(-30, 40, 55), Vector3(20, 5, -50)],
]
const ITEMS: Array[StringName] = [&"log", &"fence", &"plaster", &"door"]
const NIGHT_SKY := Color(0.08, 0.11, 0.22)

@export var world: VoxelWorld
## It stands in the middle of the street. The camera and the creature are its children.
@export var street: Node3D
@export var camera: Camera3D
@export var held_item: MeshInstance3D
@export var daylight: WorldEnvironment
@export var caption: Label

var is_night := false:
	set = set_night
var stop := 0:
	set = set_stop

var _day: Environment
var _night: Environment


func _ready() -> void:
	world.blocks = GalleryBlocks.create_set()
	world.source = _create_landscape()
	var origin := Vector3i(0, world.get_surface_height(0, 0) + 1, 0)
	street.position = origin
	Exhibits.new(world, origin).build()
	held_item.mesh = world.create_block_mesh(world.get_block_id(&"grass"))
	for index: int in ITEMS.size():
		_drop(ITEMS[index], Vector3(10.0 + index * 3.0, 0.4, 8.0))
	_day = daylight.environment.duplicate()
	_day.fog_depth_begin = 200.0
	_day.fog_depth_end = world.horizon_distance
	_night = _darkened(_day)
	is_night = false
	stop = 0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_right"):
		stop += 1
	elif event.is_action_pressed(&"ui_left"):
		stop -= 1
	elif event.is_action_pressed(&"ui_accept"):
		is_night = not is_night
	elif event is InputEventMouseButton and event.is_action_pressed(&"dig"):
		_open_or_shut((event as InputEventMouseButton).position)


func set_night(value: bool) -> void:
	is_night = value
	world.daylight = 0.1 if is_night else 1.0
	daylight.environment = _night if is_night else _day


func set_stop(value: int) -> void:
	stop = posmod(value, STOPS.size())
	caption.text = STOPS[stop][0]
	camera.look_at_from_position(street.to_global(STOPS[stop][1]), street.to_global(STOPS[stop][2]))


func _open_or_shut(mouse: Vector2) -> void:
	var hit := world.raycast(camera.global_position, camera.project_ray_normal(mouse), 50.0)
	if hit and world.get_block_properties(hit.cell).has(&"open"):
		world.set_block_property(hit.cell, &"open", not world.get_block_property(hit.cell, &"open"))


func _drop(block: StringName, where: Vector3) -> void:
	var item := MeshInstance3D.new()
	item.mesh = world.create_block_mesh(world.get_block_id(block))
	item.position = where
	item.scale = Vector3.ONE * 0.45
	item.rotation.y = 0.6
	item.add_child(VoxelLightReceiver.new())
	street.add_child(item)
	item.create_tween().set_loops().tween_property(item, ^"rotation:y", TAU, 8.0).as_relative()


## Small biomes, all under grass, so that several tints are in view.
func _create_landscape() -> VoxelLandscape:
	var landscape := VoxelLandscape.new()
	landscape.biome_size = 160.0
	landscape.water_amount = 0.0
	landscape.cave_amount = 0.0
	for biome: VoxelBiome in landscape.biomes:
		biome.surface_block = &"grass"
		biome.soil_block = &"dirt"
		biome.base_height = 0.0
		biome.hill_height = minf(biome.hill_height * 0.3, 6.0)
	return landscape


func _darkened(day: Environment) -> Environment:
	var night: Environment = day.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	var sky: ProceduralSkyMaterial = night.sky.sky_material
	sky.sky_top_color = NIGHT_SKY.darkened(0.6)
	sky.sky_horizon_color = NIGHT_SKY
	sky.ground_horizon_color = NIGHT_SKY
	sky.ground_bottom_color = NIGHT_SKY
	sky.sun_angle_max = 1.0
	night.fog_light_color = NIGHT_SKY
	night.ambient_light_color = Color(0.6, 0.7, 1.0)
	return night
