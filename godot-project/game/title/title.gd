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

@export var outdoors: Outdoors
@export var menus: Menus
## The camera hangs from it.
@export var pivot: Node3D

var settings: Settings
var save_folder: String
## It lists and manages the slots, and opens none.
var world: VoxelWorld:
	get:
		return outdoors.world


func _enter_tree() -> void:
	outdoors.settings = settings
	world.save_folder = save_folder
	world.world_seed = SEED


func _ready() -> void:
	pivot.position = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	var screen: TitleScreen = TITLE_SCREEN.instantiate()
	screen.title = self
	menus.open(screen)


func _process(delta: float) -> void:
	pivot.rotate_y(RADIANS_PER_SECOND * delta)


func tell(heading: String, message: String) -> void:
	menus.tell(heading, message)


func play(slot: String) -> void:
	world_chosen.emit(WorldRequest.new(save_folder, slot))


func has_slot(slot: String) -> bool:
	return world.list_slots().any(func(listed: Dictionary) -> bool: return listed.name == slot)
