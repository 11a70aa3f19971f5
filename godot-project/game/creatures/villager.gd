class_name Villager
extends Creature
## Goes to work, to the well and home again, by the hour, and has a request each day.

## The hour from which it is at each of its places.
const ROUTINE: Dictionary[float, StringName] = {
	7.0: &"work", 12.0: &"well", 13.5: &"work", 18.5: &"home"
}
const NAMES: Array[StringName] = [
	&"Ada",
	&"Baran",
	&"Defne",
	&"Emin",
	&"Ferda",
	&"Ilgaz",
	&"Mira",
	&"Nilo",
	&"Oya",
	&"Rona",
	&"Tuna"
]
const SKINS: Array[Color] = [Color("dba57d"), Color("f0c8a4"), Color("b07a50"), Color("7d5236")]
const HAIRS: Array[Color] = [Color("5b3a21"), Color("201a18"), Color("c9963f"), Color("b9b6b0")]
const EFFORT := 700
## Once it is this near to its place it potters about, so that they do not stand in each other.
const NEAR := 3.5
## It stops and turns to a player who is this near.
const GREETING_DISTANCE := 3.0
## It makes way for a player who is this near.
const ELBOW_ROOM := 1.1

## Where its `home`, `work` and `well` are.
var places: Dictionary[StringName, Vector3]

var _calling_number := 0
## The day on which its request was last met.
var _helped_on := 0
var _remarks_made := 0
var _until_next_errand := randf_range(0.0, 3.0)


func to_save() -> Dictionary:
	return super().merged({places = places, calling = _calling_number, helped_on = _helped_on})


func restore(saved: Dictionary) -> void:
	super(saved)
	places.assign(saved.places)
	_calling_number = saved.get("calling", _trait(1))
	_helped_on = saved.get("helped_on", 0)


func calling() -> Calling:
	return species.callings[_calling_number % species.callings.size()]


func title() -> String:
	return "%s · %s" % [NAMES[_trait(2) % NAMES.size()], tr(calling().title)]


func describe_use(who: Character) -> String:
	if _needs_help() and who.inventory.has_all(calling().request.price):
		return tr("Give %s") % OfferButton.describe(calling().request.price)
	return tr("Talk")


func use(who: Character) -> void:
	speak()
	var request := calling().request
	if _needs_help() and who.inventory.exchange(request.price, request.result, 0):
		who.receive(request.result, request.count)
		who.journal.note(&"request")
		_helped_on = game.outdoors.day.day()
		revision += 1
		game.chat.speak_to(who, self, "Thank you! These maps were my grandmother's. Read them.")
	else:
		var lines := calling().remarks.duplicate()
		if _needs_help():
			lines.push_front(calling().plea)
		game.chat.speak_to(who, self, lines[_remarks_made % lines.size()])
		_remarks_made += 1


## Where it should be at this hour.
func due_place() -> Vector3:
	var place := &"home"
	for hour: float in ROUTINE:
		if game.outdoors.day.hour() >= hour + _trait(3) % 4 * 0.1:
			place = ROUTINE[hour]
	return places[place]


## A number that is always the same for this villager.
func _trait(salt: int) -> int:
	return str(places.home, salt).md5_buffer().decode_u16(0)


func _needs_help() -> bool:
	return _helped_on != game.outdoors.day.day()


func _colors() -> Dictionary:
	var skin := SKINS[_trait(4) % SKINS.size()]
	var hair := HAIRS[_trait(5) % HAIRS.size()]
	var own := {head = skin, arms = skin, hair = hair, fringe = hair, beard = hair}
	return own.merged(calling().dress) if species.callings else own


func _think(seconds: float) -> void:
	_until_next_errand -= seconds
	if position.distance_to(neighbour.position) < GREETING_DISTANCE:
		_greet(seconds)
	elif _until_next_errand <= 0.0 and not is_walking():
		_until_next_errand = randf_range(3.0, 8.0)
		var goal := due_place()
		var is_away := position.distance_to(goal) > NEAR
		# It bends over its work, and nods off at home.
		bow = 0.0 if is_away or goal == places.well else 0.45
		if is_away:
			walk_to(goal, EFFORT)
		else:
			walk_to(goal + Vector3(randi_range(-2, 2), 0.0, randi_range(-2, 2)), 6)


func _greet(seconds: float) -> void:
	var is_in_the_way := position.distance_to(neighbour.position) < ELBOW_ROOM
	if not is_in_the_way and game.population.creatures_in(box()).size() <= 1:
		stop()
		bow = 0.0
		turn_toward(neighbour.position, seconds)
	elif not is_walking():
		var away := (position - neighbour.position) * Vector3(1.0, 0.0, 1.0)
		var aside := Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU)
		walk_to(position + (away.normalized() + aside) * 2.0, 6)
