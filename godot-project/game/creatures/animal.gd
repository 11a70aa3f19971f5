class_name Animal
extends Creature
## Wanders, grazes, flees players, and follows one who has it on a lead or holds its fodder.

enum Mood { RESTING, GRAZING, WANDERING, FLEEING, FOLLOWING }

const WANDER_DISTANCE := 7.0
const FLIGHT_DISTANCE := 14.0
const LURE_DISTANCE := 9.0
const LEAD_LENGTH := 18.0
const HEEL_DISTANCE := 2.2
## Short searches keep a large herd within the scheduler's budget.
const EFFORT := 48

var mood := Mood.RESTING
## One that has been led or fed no longer flees.
var is_tame := false
## The peer id of whoever leads it, or 0.
var leader := 0:
	set(value):
		leader = value
		if leader and not has_node(^"Rope"):
			add_child(Rope.new(self))

var _until_next_mood := randf_range(0.5, 4.0)


func to_save() -> Dictionary:
	return super().merged({is_tame = is_tame})


func restore(saved: Dictionary) -> void:
	super(saved)
	is_tame = saved.get("is_tame", false)


func to_view() -> Array:
	return super() + [leader]


func show_view(view: Array, gap: float) -> void:
	super(view, gap)
	leader = view[-1]


func describe_use(who: Character) -> String:
	if leader == who.peer_id:
		return tr("Let go")
	return tr("Put on a lead") if who.holds(Item.Tool.LEAD) else ""


func use(who: Character) -> void:
	leader = 0 if leader == who.peer_id else who.peer_id
	is_tame = true
	speak()
	_take_up(Mood.RESTING)


func take_blow(who: Character, damage: float) -> void:
	leader = 0
	_flee(who)
	super(who, damage)


func _think(seconds: float) -> void:
	_until_next_mood -= seconds
	if mood == Mood.FLEEING and (is_walking() or _until_next_mood > 0.0):
		return
	var distance := position.distance_to(neighbour.position)
	if leader or distance < LURE_DISTANCE and species.fodder and neighbour.held() == species.fodder:
		_follow(game.roster.characters.get(leader) if leader else neighbour, seconds)
	elif distance < species.shyness * 2.0 and _is_afraid(distance):
		_flee(neighbour)
	elif _until_next_mood <= 0.0 and not is_walking():
		_take_up(
			[Mood.RESTING, Mood.GRAZING, Mood.GRAZING, Mood.WANDERING, Mood.WANDERING].pick_random()
		)


func _is_afraid(distance: float) -> bool:
	# By gait: walking, sprinting, sneaking and flying.
	return not is_tame and distance < species.shyness * [1.0, 2.0, 0.3, 0.0][neighbour.gait]


func _follow(who: Character, seconds: float) -> void:
	var distance := position.distance_to(who.position) if who else INF
	if distance > LEAD_LENGTH:
		leader = 0
	elif distance < HEEL_DISTANCE:
		stop()
		bow = 0.0
		turn_toward(who.position, seconds)
	elif mood != Mood.FOLLOWING or _until_next_mood <= 0.0:
		_take_up(Mood.FOLLOWING)
		is_running = distance > HEEL_DISTANCE * 1.5
		walk_to(who.position, EFFORT * 4)


func _take_up(new_mood: Mood) -> void:
	mood = new_mood
	_until_next_mood = 0.5 if mood >= Mood.FLEEING else randf_range(2.0, 6.0)
	is_running = mood == Mood.FLEEING
	bow = 1.0 if mood == Mood.GRAZING else 0.0
	if mood == Mood.WANDERING:
		_head_for(Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU) * WANDER_DISTANCE)
	elif mood == Mood.RESTING and randf() < 0.15:
		speak()


func _flee(who: Character) -> void:
	_take_up(Mood.FLEEING)
	var away := (position - who.position) * Vector3(1.0, 0.0, 1.0)
	_head_for(away.normalized().rotated(Vector3.UP, randf_range(-0.6, 0.6)) * FLIGHT_DISTANCE)


func _head_for(offset: Vector3) -> void:
	walk_to(position + offset + Vector3.UP * 2.0, EFFORT)
