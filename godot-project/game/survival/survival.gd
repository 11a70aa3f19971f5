class_name Survival
extends Timer
## What hurts and heals players, and what a death costs them.

## This computer's player has been hurt.
signal hurt_felt

const SAFE_DROP := 3.5
const SECONDS_TO_STARVE := 900.0
const SECONDS_OF_BREATH := 14.0
## Wounds heal while there is this much food, and each point costs some.
const WELL_FED := 12.0
const HEALING_PER_SECOND := 0.35
const FOOD_PER_HEALING := 0.3
## Hunger leaves this much health, so it never kills by itself.
const STARVED_HEALTH := 2.0
const HURT := preload("../sounds/hurt.wav")
const EATEN := preload("../sounds/eat.wav")

@export var game: Game


func _ready() -> void:
	if game.is_server:
		timeout.connect(func() -> void: game.roster.characters.values().map(_pass_time))


## `cause` is the sentence that they read if it kills them.
func hurt(who: Character, damage: float, cause: String, push := Vector3.ZERO) -> void:
	if not who.can_be_hurt():
		return
	who.vitals.cause = cause
	who.is_sleeping = false
	who.vitals.health -= damage
	game.effects.play_for_all(HURT, who.eye_position(), 0.8)
	_feel.rpc_id(who.peer_id, push)
	if not who.vitals.is_alive():
		_leave_a_pack(who)


func eat(who: Character) -> void:
	who.vitals.food += who.held().nourishment
	who.vitals.health += who.held().healing
	who.use_up_held(who.held().leaves)
	game.effects.play_for_all(EATEN, who.eye_position(), 0.7)


## Each player moves on their own computer, and so knows best how far they have fallen.
@rpc("any_peer", "call_local")
func land(drop: float) -> void:
	var who := game.roster.caller()
	if who and drop > SAFE_DROP:
		hurt(who, ceilf(drop - SAFE_DROP), "You fell too far.")


@rpc("any_peer", "call_local")
func revive() -> void:
	var who := game.roster.caller()
	if who and not who.vitals.is_alive():
		game.roster.teleport(who, game.beds.waking_place(who))
		who.vitals.restore({food = maxf(who.vitals.food, WELL_FED)})


@rpc("call_local")
func _feel(push: Vector3) -> void:
	game.player.velocity += push
	hurt_felt.emit()


func _pass_time(who: Character) -> void:
	if who.position.y < game.world.bounds_min.y - 32:
		game.roster.teleport(who, game.beds.waking_place(who))
	if not who.can_be_hurt():
		if not game.has_stakes() and who.vitals.is_alive():
			who.vitals.restore({})
		return
	_use_food(who)
	var is_under := game.outdoors.is_water(game.outdoors.cell_at(who.eye_position()))
	who.vitals.breath += Vitals.FULL * wait_time / (-SECONDS_OF_BREATH if is_under else 2.0)
	if who.vitals.breath == 0.0:
		hurt(who, 2.0 * wait_time, "You ran out of air.")
	if game.outdoors.find([&"lava"], who.box().grow(-0.05), 1):
		hurt(who, 7.0 * wait_time, "You burned in lava.")


func _use_food(who: Character) -> void:
	var vitals := who.vitals
	var effort := 1.6 if who.gait == Character.Gait.SPRINTING else 1.0
	var had_enough := vitals.food >= WELL_FED / 2.0
	vitals.food -= Vitals.FULL * effort * wait_time / SECONDS_TO_STARVE
	if vitals.food >= WELL_FED and vitals.health < Vitals.FULL and vitals.breath > 0.0:
		vitals.health += HEALING_PER_SECOND * wait_time
		vitals.food -= HEALING_PER_SECOND * wait_time * FOOD_PER_HEALING
	elif vitals.food == 0.0 and vitals.health > STARVED_HEALTH:
		vitals.health = maxf(vitals.health - 0.2 * wait_time, STARVED_HEALTH)
	if had_enough and vitals.food < WELL_FED / 2.0:
		game.chat.tell(who, "You are hungry. Hold some food, and use it.")


func _leave_a_pack(who: Character) -> void:
	if game.link.peer:
		game.chat.announce("%s has died.", [who.nickname])
	game.storage.put_away(who)
	var contents := who.inventory.to_save()
	if contents:
		var saved := {kind = Pack.KIND, position = who.position, contents = contents}
		saved.origin = who.position
		game.population.spawn(saved, game.population.column_at(who.position))
		game.atlas.mark(Atlas.PACK, who.position, who.nickname if game.link.peer else "")
		who.inventory.restore({}, game.catalog)
