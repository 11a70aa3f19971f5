class_name Drop
extends Entity
## A stack of items on the ground, which flies to a player who has room for it.

const KIND := &"drop"
const PICKED_UP := preload("../sounds/pickup.wav")
const PULL_DISTANCE := 3.0

var item: Item
var count := 1
## Until it can be picked up.
var wait_seconds := 0.35

var _model := ItemModel.new()


func _ready() -> void:
	super()
	size = Vector3.ONE * 0.3
	_model.show_item(item, game.world)
	_model.scale = Vector3.ONE * 0.5
	_model.position.y = 0.3
	glider.add_child(_model)
	_model.create_tween().set_loops().tween_property(_model, ^"rotation:y", TAU, 4.0).from(0.0)


func to_save() -> Dictionary:
	return super().merged({kind = KIND, item = item.id, count = count})


func restore(saved: Dictionary) -> void:
	super(saved)
	item = game.catalog.item(saved.item)
	count = saved.count


func _act(seconds: float) -> void:
	wait_seconds -= seconds
	var way := neighbour.box().get_center() - position
	var is_wanted := wait_seconds <= 0.0 and neighbour.vitals.is_alive()
	if is_wanted and way.length() < 1.2:
		_pick_up()
	elif is_wanted and way.length() < PULL_DISTANCE:
		velocity = way.normalized() * 6.0
	elif is_on_floor or submersion > 0.0:
		var slide := velocity * Vector3(1.0, 0.0, 1.0)
		velocity += slide.move_toward(Vector3.ZERO, seconds * 30.0) - slide


func _show_light() -> void:
	_model.show_light(game.roster.light_at(position + Vector3.UP * 0.3))


func _pick_up() -> void:
	var left := neighbour.inventory.add(item, count)
	if left < count:
		game.effects.play_for_all(PICKED_UP, position, 0.5)
	count = left
	if count == 0:
		game.population.remove(self)
	else:
		wait_seconds = 5.0
		game.chat.tell(neighbour, "Your inventory is full.")
