class_name Villager
extends Creature
## Goes to work, to the well and home again, by the hour.

## The hour from which it is at each of its places.
const ROUTINE: Dictionary[float, StringName] = {
	7.0: &"work", 12.0: &"well", 13.5: &"work", 18.5: &"home"
}
const REMARKS: Array[String] = [
	"Our trader buys logs and stone. New goods come every morning.",
	"There is iron deep in the rock, but a wooden pickaxe will not get it out.",
	"Take torches if you go into the caves.",
	"Burn logs in a furnace if you run out of coal.",
]
const EFFORT := 700
## Once it is this near to its place it potters about, so that they do not stand in each other.
const NEAR := 3.5
## It stops and turns to a player who is this near.
const GREETING_DISTANCE := 3.0
## It makes way for a player who is this near.
const ELBOW_ROOM := 1.1

## Where its `home`, `work` and `well` are.
var places: Dictionary[StringName, Vector3]

var _until_next_errand := randf_range(0.0, 3.0)


func to_save() -> Dictionary:
	return super().merged({places = places})


func restore(saved: Dictionary) -> void:
	super(saved)
	places.assign(saved.places)


func describe_use() -> String:
	return tr("Talk")


func use() -> void:
	speak()
	game.notify("“%s”" % tr(REMARKS.pick_random()))


## Where it should be at this hour.
func due_place() -> Vector3:
	var place := &"home"
	for hour: float in ROUTINE:
		if game.outdoors.day.hour() >= hour:
			place = ROUTINE[hour]
	return places[place]


func _think(seconds: float) -> void:
	_until_next_errand -= seconds
	if position.distance_to(game.player.position) < GREETING_DISTANCE:
		_greet(seconds)
	elif _until_next_errand <= 0.0 and not is_walking():
		_until_next_errand = randf_range(3.0, 8.0)
		var goal := due_place()
		if position.distance_to(goal) > NEAR:
			walk_to(goal, EFFORT)
		else:
			walk_to(goal + Vector3(randi_range(-2, 2), 0.0, randi_range(-2, 2)), 6)


func _greet(seconds: float) -> void:
	var is_in_the_way := position.distance_to(game.player.position) < ELBOW_ROOM
	if not is_in_the_way and game.population.creatures_in(box()).size() <= 1:
		stop()
		turn_toward(game.player.position, seconds)
	elif not is_walking():
		var away := (position - game.player.position) * Vector3(1.0, 0.0, 1.0)
		var aside := Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU)
		walk_to(position + (away.normalized() + aside) * 2.0, 6)
