class_name Pack
extends Creature
## All that a player had when they died. It waits for ever, and floats even on lava.

const KIND := &"pack"
const TAKEN := preload("../sounds/coins.wav")

var contents := Inventory.new(Character.HOTBAR_SLOTS * 4)

## Where its marker is.
var _origin: Vector3


func to_save() -> Dictionary:
	return super().merged({contents = contents.to_save(), origin = _origin})


func restore(saved: Dictionary) -> void:
	super(saved)
	contents.restore(saved.contents, game.catalog)
	_origin = saved.origin


func describe_use(_who: Character) -> String:
	return tr("Take everything")


func use(who: Character) -> void:
	# Each stack goes back to its own slot if it can, so the hotbar is as it was.
	for slot: int in contents.size():
		contents.give(slot, who.inventory, [slot])
	for slot: int in contents.size():
		contents.give(slot, who.inventory)
	game.effects.play_for_all(TAKEN, position)
	if contents.to_save():
		game.chat.tell(who, "Your inventory is full.")
	else:
		game.atlas.unmark(Atlas.PACK, _origin)
		game.population.remove(self)


func take_blow(who: Character, _damage: float) -> void:
	use(who)


## Its marker follows it, since it may fall, rise or drift far from where its owner died.
func _think(_seconds: float) -> void:
	if position.distance_to(_origin) > 4.0:
		game.atlas.move(Atlas.PACK, _origin, position)
		_origin = position
