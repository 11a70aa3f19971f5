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

var _sprite := Sprite3D.new()


func _ready() -> void:
	size = Vector3.ONE * 0.3
	_sprite.texture = item.icon
	_sprite.pixel_size = 0.45 / item.icon.get_width()
	_sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_sprite.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	_sprite.alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD
	add_child(_sprite)


func to_save() -> Dictionary:
	return super().merged({kind = KIND, item = item.id, count = count})


func restore(saved: Dictionary) -> void:
	super(saved)
	item = game.catalog.item(saved.item)
	count = saved.count


func _act(seconds: float) -> void:
	wait_seconds -= seconds
	_sprite.position.y = 0.3 + 0.05 * sin(wait_seconds * 3.0)
	var to_player := game.player.box().get_center() - position
	if wait_seconds <= 0.0 and to_player.length() < 1.2:
		_pick_up()
	elif wait_seconds <= 0.0 and to_player.length() < PULL_DISTANCE:
		velocity = to_player.normalized() * 6.0
	elif is_on_floor or submersion > 0.0:
		velocity *= Vector3(0.7, 1.0, 0.7)


func _show_light(light: Color) -> void:
	_sprite.modulate = light


func _pick_up() -> void:
	var left := game.player.inventory.add(item, count)
	if left < count:
		game.effects.play(PICKED_UP, position, 0.5)
	count = left
	if count == 0:
		game.population.remove(self)
	else:
		wait_seconds = 5.0
		game.notify(tr("Your inventory is full."))
