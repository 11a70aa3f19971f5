class_name Vitals
extends RefCounted
## A player's health, food and breath.

## It is emitted when one of them passes a whole number, which is when its meter changes.
signal changed

const FULL := 20.0

var health := FULL:
	set(value):
		var before := health
		health = clampf(value, 0.0, FULL)
		_announce(before, health)
var food := FULL:
	set(value):
		var before := food
		food = clampf(value, 0.0, FULL)
		_announce(before, food)
var breath := FULL:
	set(value):
		var before := breath
		breath = clampf(value, 0.0, FULL)
		_announce(before, breath)
## What last hurt them, in English, for the screen that follows a death.
var cause := ""


func is_alive() -> bool:
	return health > 0.0


## Whether eating it would do any good.
func wants(item: Item) -> bool:
	return item.nourishment > 0.0 and food <= FULL - 1.0 or item.healing > 0.0 and health < FULL


func to_save() -> Dictionary:
	return {health = health, food = food, breath = breath, cause = cause}


func restore(saved: Dictionary) -> void:
	cause = saved.get("cause", "")
	health = saved.get("health", FULL)
	food = saved.get("food", FULL)
	breath = saved.get("breath", FULL)


func _announce(before: float, now: float) -> void:
	if ceilf(before) != ceilf(now):
		changed.emit()
