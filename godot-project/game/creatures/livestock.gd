class_name Livestock
extends Animal
## An animal that gives wool or milk now and then, and has young when two are fed.

const HOURS_TO_RENEW := 8.0
const HOURS_TO_GROW_UP := 12.0
const MATE_DISTANCE := 8.0
const SNIP := preload("../sounds/snip.wav")
const EATEN := preload("../sounds/eat.wav")

## The hours of the game's clock at which it has its produce again, and is grown.
var renewed_at := 0.0
var grown_at := 0.0
var is_fed := false

var _shown := Vector2i.ONE


func to_save() -> Dictionary:
	return super().merged({renewed_at = renewed_at, grown_at = grown_at, is_fed = is_fed})


func restore(saved: Dictionary) -> void:
	super(saved)
	renewed_at = saved.get("renewed_at", 0.0)
	grown_at = saved.get("grown_at", 0.0)
	is_fed = saved.get("is_fed", false)


func describe_use(who: Character) -> String:
	if _gives_to(who):
		return tr("Shear") if who.holds(Item.Tool.SHEARS) else tr("Milk")
	return tr("Feed") if _eats_from(who) else super(who)


func use(who: Character) -> void:
	revision += 1
	if _gives_to(who):
		_give(who)
	elif _eats_from(who):
		_eat(who)
	else:
		super(who)


func _has_come(hours: float) -> bool:
	return game.outdoors.day.hours >= hours


func _gives_to(who: Character) -> bool:
	return who.holds(species.produce_tool) and _has_come(renewed_at) and _has_come(grown_at)


func _eats_from(who: Character) -> bool:
	return who.held() == species.fodder and not is_fed and _has_come(grown_at)


func _give(who: Character) -> void:
	renewed_at = game.outdoors.day.hours + HOURS_TO_RENEW
	speak()
	if species.produce.leaves:
		who.use_up_held(species.produce)
	else:
		game.effects.play_for_all(SNIP, position)
		who.receive(species.produce, species.produce_count)
	_show_light()


func _eat(who: Character) -> void:
	who.use_up_held(null)
	game.effects.play_for_all(EATEN, position, 0.6, 0.8)
	is_tame = true
	wounds = 0.0
	for other: Entity in game.population.creatures_in(box().grow(MATE_DISTANCE)):
		if other is Livestock and other.species == species and other.is_fed:
			other.is_fed = false
			other.revision += 1
			var young := {kind = species.id, position = position, is_tame = true}
			young.grown_at = game.outdoors.day.hours + HOURS_TO_GROW_UP
			game.population.spawn(young, column)
			return
	is_fed = true


func _colors() -> Dictionary:
	return {} if _has_come(renewed_at) else species.spent_colors


## Its look follows the clock, which is noticed as often as the light is.
func _show_light() -> void:
	var state := Vector2i(int(_has_come(renewed_at)), int(_has_come(grown_at)))
	if state != _shown:
		_shown = state
		_dress()
		_figure.scale = Vector3.ONE * (1.0 if state.y else 0.6)
	super()
