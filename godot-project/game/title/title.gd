class_name Title
extends Node3D
## The title screen, over a slow circle around a village.

signal world_chosen(request: WorldRequest)
signal benchmark_chosen
signal quit_chosen

const TITLE_SCREEN := preload("title_screen.tscn")
const RADIANS_PER_SECOND := 0.03
## Its nearest village lies in a meadow.
const SEED := 1
## The camera stays this far above the hills and the trees on its way.
const CLEARANCE := 6.0
const SURVEY_POINTS := 128

@export var outdoors: Outdoors
@export var menus: Menus
## The camera hangs from it.
@export var pivot: Node3D
@export var camera: Camera3D

var settings: Settings
var save_folder: String
## Which of this computer's addresses a hosted game listens on.
var listen_on := "*"
## It lists and manages the slots, and opens none.
var world: VoxelWorld:
	get:
		return outdoors.world


func _enter_tree() -> void:
	outdoors.settings = settings
	world.save_folder = save_folder
	world.world_seed = SEED
	world.source = VoxelLandscape.create_default()


func _ready() -> void:
	pivot.position = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	_lift_camera_clear()
	var screen: TitleScreen = TITLE_SCREEN.instantiate()
	screen.title = self
	menus.open(screen)


func _process(delta: float) -> void:
	pivot.rotate_y(RADIANS_PER_SECOND * delta)


func tell(heading: String, message: String) -> void:
	menus.tell(heading, message)


func play(slot: String) -> void:
	world_chosen.emit(WorldRequest.new(save_folder, slot))


## Returns what is wrong with the name, if anything.
func play_with_others(request: WorldRequest, nickname: String) -> String:
	if Doorman.tidy(nickname).is_empty():
		return "You need a name."
	settings.nickname = nickname
	settings.save()
	world_chosen.emit(request)
	return ""


func free_name() -> String:
	var number := 1
	while has_slot(tr("World %d") % number):
		number += 1
	return tr("World %d") % number


func has_slot(slot: String) -> bool:
	return world.list_slots().any(func(listed: Dictionary) -> bool: return listed.name == slot)


func _lift_camera_clear() -> void:
	for point: int in SURVEY_POINTS:
		var way := camera.position.rotated(Vector3.UP, TAU * point / SURVEY_POINTS)
		var cell := outdoors.cell_at(pivot.position + way)
		var ground := world.get_surface_height(cell.x, cell.z)
		camera.position.y = maxf(camera.position.y, ground + CLEARANCE - pivot.position.y)
