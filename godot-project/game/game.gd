class_name Game
extends Node3D
## One world being played. Its parts find each other through it, and the screens listen to it.

signal noticed(text: String)
signal crafting_requested
signal chest_opened(contents: Inventory)
signal trade_requested(trader: Trader)
## The world is saved and closed.
signal left

@export var catalog: Catalog
@export var outdoors: Outdoors
@export var player: Player
@export var population: Population
@export var effects: Effects
@export var builder: Builder
@export var quarry: Quarry
@export var furniture: Furniture

var settings: Settings
var is_creative := false
## How many of the guide's steps are done.
var guide_step := 0
var world: VoxelWorld:
	get:
		return outdoors.world


## Loads or creates a slot. It comes before the game enters the tree, so a failure shows nothing.
func open(request: WorldRequest, chosen_settings: Settings) -> Error:
	settings = chosen_settings
	outdoors.settings = settings
	player.game = self
	catalog.install(world)
	world.source = catalog.furnish(request.landscape)
	world.saving.connect(_on_saving)
	world.save_failed.connect(_on_save_failed, CONNECT_DEFERRED)
	world.save_recovered.connect(_on_save_recovered, CONNECT_DEFERRED)
	world.save_folder = request.folder
	world.world_seed = request.world_seed
	var error := world.open_slot(request.slot)
	if error == OK:
		is_creative = world.get_save_value("is_creative", request.is_creative)
		guide_step = world.get_save_value("guide_step", 0)
		outdoors.day.hours = world.get_save_value("hours", outdoors.day.hours)
		player.restore(world.get_save_value("player", {}))
		# Or a crash in the first minute would leave a slot that knows nothing of its mode.
		world.save()
	return error


func notify(text: String) -> void:
	noticed.emit(text)


## If the save fails, the game goes on, and nothing is lost.
func leave() -> Error:
	var error := world.save_now()
	if error == OK:
		left.emit()
	return error


## Reads no global transform, because the last save comes as the scene leaves the tree.
func _on_saving() -> void:
	world.set_save_value("is_creative", is_creative)
	world.set_save_value("guide_step", guide_step)
	world.set_save_value("hours", outdoors.day.hours)
	world.set_save_value("player", player.to_save())
	world.set_save_summary({day = outdoors.day.day(), is_creative = is_creative})


func _on_save_failed(message: String) -> void:
	notify(tr("The world could not be saved: %s") % message)


func _on_save_recovered(message: String) -> void:
	notify(tr("The world was not as you left it: %s") % message)
