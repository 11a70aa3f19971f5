class_name Character
extends Body
## A player: where they are and what they have. The server's copy of their things is the truth.

## Something of `belongings` has changed.
signal changed
signal held_changed

enum Gait { WALKING, SPRINTING, SNEAKING, FLYING }

const HOTBAR_SLOTS := 9
const EYE_HEIGHT := 1.62
const REACH := 5.0
## The server allows this much more, since it learns of a guest's steps late.
const SLACK := 4.0

var peer_id := Game.SERVER
var nickname: String
## What a guest must show to have this name again.
var key: String

## The first slots are the hotbar.
var inventory := Inventory.new(HOTBAR_SLOTS * 4)
## The stack that is being moved on a screen.
var carried := Inventory.new(1)
var vitals := Vitals.new()
var journal := Journal.new()
## Their own places on the map. `Atlas` has the shared ones.
var markers: Array[Dictionary] = []
var held_slot := 0:
	set(slot):
		held_slot = posmod(slot, HOTBAR_SLOTS)
		held_changed.emit()

var pitch := 0.0
var gait := Gait.WALKING
## It is off until their world has loaded.
var is_present := false
var is_sleeping := false:
	set(value):
		is_sleeping = value
		changed.emit()
## How often they have swung their arm, and how often the server has moved them.
var swings := 0
var teleports := 0


func _init() -> void:
	for part: RefCounted in [inventory, carried, vitals, journal]:
		part.changed.connect(changed.emit)
	inventory.changed.connect(_on_inventory_changed)


func held() -> Item:
	return inventory.item_in(held_slot)


func holds(tool: Item.Tool) -> bool:
	return held() != null and held().tool == tool


func look(yaw: float, new_pitch: float) -> void:
	rotation.y = wrapf(yaw, -PI, PI)
	pitch = clampf(new_pitch, -1.55, 1.55)


func eye_position() -> Vector3:
	return position + Vector3.UP * EYE_HEIGHT


func can_reach(point: Vector3) -> bool:
	return eye_position().distance_to(point) <= REACH + SLACK


func can_be_hurt() -> bool:
	return is_present and vitals.is_alive() and game.has_stakes()


## What does not fit falls at their feet.
func receive(item: Item, count: int) -> void:
	var left := inventory.add(item, count)
	if left > 0:
		game.population.drop(item, left, position + Vector3.UP)


## Uses up one of what is in their hand, for `result` if there is one.
func use_up_held(result: Item) -> void:
	if game.is_creative and not result:
		return
	inventory.take(held_slot, 1)
	if result:
		receive(result, inventory.add(result, 1, [held_slot]))


## What only the server may change.
func belongings() -> Dictionary:
	return {
		inventory = inventory.to_save(),
		carried = carried.to_save(),
		vitals = vitals.to_save(),
		done = journal.done,
		markers = markers,
		is_sleeping = is_sleeping,
	}


func restore_belongings(saved: Dictionary) -> void:
	for goal: StringName in saved.get("done", []):
		journal.note(goal)
	inventory.restore(saved.get("inventory", {}), game.catalog)
	carried.restore(saved.get("carried", {}), game.catalog)
	vitals.restore(saved.get("vitals", {}))
	markers.assign(saved.get("markers", []))
	is_sleeping = saved.get("is_sleeping", false)


## What the others see of them. It is an array, so that those of eight players fit in one packet.
func appearance() -> Array:
	var item := held().id if held() else &""
	return [nickname, position, rotation.y, pitch, gait, swings, is_sleeping, vitals.health, item]


func to_save() -> Dictionary:
	var own := {
		key = key,
		position = position,
		yaw = rotation.y,
		pitch = pitch,
		is_flying = gait == Gait.FLYING,
		held_slot = held_slot,
		is_sleeping = false,
	}
	return own.merged(belongings())


func restore(saved: Dictionary) -> void:
	look(saved.get("yaw", 0.0), saved.get("pitch", 0.0))
	gait = Gait.FLYING if saved.get("is_flying") else Gait.WALKING
	held_slot = saved.get("held_slot", 0)
	position = saved.position if "position" in saved else game.world.find_spawn()
	restore_belongings(saved)


func _on_inventory_changed() -> void:
	held_changed.emit()
	if game.is_server:
		journal.note_items(inventory, game.catalog.goals)
