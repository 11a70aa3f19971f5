class_name Game
extends Node3D
## One world being played. Its parts find each other through it, and the screens listen to it.
##
## The server decides everything but a player's own movement. A game played alone is a server with
## no guests, so it takes the same way: `part.request.rpc_id(Game.SERVER, ...)`.

signal noticed(text: String)
signal screen_requested(title: StringName, entity: Entity)
## The world is saved and closed. There is a reason if the player did not ask for that.
signal left(reason: String)

const SERVER := 1
const SIMULATION_DISTANCE := 48
const SECONDS_PER_GROWTH := 25.0

@export var catalog: Catalog
@export var outdoors: Outdoors
## It is null on a dedicated server.
@export var player: Player
@export var link: Link
@export var roster: Roster
@export var chat: Chat
@export var population: Population
@export var effects: Effects
@export var actions: Actions
@export var builder: Builder
@export var quarry: Quarry
@export var furniture: Furniture
@export var farm: Farm
@export var storage: Storage
@export var exchanges: Exchanges
@export var survival: Survival
@export var beds: Beds
@export var haunt: Haunt
@export var atlas: Atlas
@export var ruins: Ruins
@export var beacon: Beacon

var settings: Settings
var is_server := true
var is_creative := false
var is_peaceful := false
var world: VoxelWorld:
	get:
		return outdoors.world


func _ready() -> void:
	if is_server:
		roster.arrived.connect(share_conditions.unbind(1))
		# A guest's clock falls behind whenever its frames are slow.
		create_tween().set_loops().tween_callback(share_conditions).set_delay(10.0)


## Loads or creates a slot, or calls a server. It comes before the game enters the tree, so a
## failure shows nothing. Returns what went wrong, if anything.
func open(request: WorldRequest, chosen_settings: Settings) -> String:
	settings = chosen_settings
	outdoors.settings = settings
	is_server = request.role != WorldRequest.Role.GUEST
	catalog.install(world)
	world.source = catalog.furnish(request.landscape)
	if request.role == WorldRequest.Role.DEDICATED:
		player = null
		_free_group(&"needs_a_player")
	else:
		player.game = self
		player.nickname = settings.nickname
	if not is_server:
		_free_group(&"server_only")
	var problem := link.open(request)
	if is_server and not problem and _open_slot(request) != OK:
		return world.get_last_error()
	return problem


func has_stakes() -> bool:
	return not is_peaceful and not is_creative


## Shows text to this computer's player alone. `Chat` reaches the others.
func notify(text: String) -> void:
	noticed.emit(text)


## If the save fails, the game goes on, and nothing is lost.
func leave() -> Error:
	var error := save_now()
	if error == OK:
		left.emit("")
	return error


## A guest has nothing to save.
func save_now() -> Error:
	return world.save_now() if is_server else OK


func share_conditions() -> void:
	_take_conditions.rpc(outdoors.day.hours, is_creative, is_peaceful)


@rpc("call_local")
func show_screen(title: StringName, entity_id: int) -> void:
	screen_requested.emit(title, population.find(entity_id))


@rpc
func _take_conditions(hours: float, creative: bool, peaceful: bool) -> void:
	outdoors.day.hours = hours
	is_creative = creative
	is_peaceful = peaceful


func _open_slot(request: WorldRequest) -> Error:
	world.simulation_distance = SIMULATION_DISTANCE
	world.random_tick_seconds = SECONDS_PER_GROWTH
	world.saving.connect(_on_saving)
	world.save_failed.connect(_on_save_failed, CONNECT_DEFERRED)
	world.save_recovered.connect(_on_save_recovered, CONNECT_DEFERRED)
	world.save_folder = request.folder
	world.world_seed = request.world_seed
	var error := world.open_slot(request.slot)
	if error == OK:
		# Version 0.1.0 had no dangers, so its worlds stay without them until the player asks.
		var is_new: bool = world.get_save_value("is_creative") == null
		is_peaceful = world.get_save_value("is_peaceful", request.is_peaceful or not is_new)
		is_creative = world.get_save_value("is_creative", request.is_creative)
		outdoors.day.hours = world.get_save_value("hours", outdoors.day.hours)
		roster.open()
		# Or a crash in the first minute would leave a slot that knows nothing of its mode.
		world.save()
	return error


func _free_group(group: StringName) -> void:
	for node: Node in get_children():
		if node.is_in_group(group):
			node.free()


## Reads no global transform, because the last save comes as the scene leaves the tree.
func _on_saving() -> void:
	var modes := {is_creative = is_creative, is_peaceful = is_peaceful}
	for mode: String in modes:
		world.set_save_value(mode, modes[mode])
	world.set_save_value("hours", outdoors.day.hours)
	world.set_save_summary(modes.merged({day = outdoors.day.day()}))


func _on_save_failed(message: String) -> void:
	notify(tr("The world could not be saved: %s") % message)


func _on_save_recovered(message: String) -> void:
	notify(tr("The world was not as you left it: %s") % message)
