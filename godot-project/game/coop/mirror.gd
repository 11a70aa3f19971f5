class_name Mirror
extends Timer
## Shows each guest the server's creatures and drops around it, by sending what has changed.

@export var game: Game

## For each guest, what it was last sent of each entity: its revision and its view.
var _sent: Dictionary[int, Dictionary]


func _ready() -> void:
	if game.is_server:
		timeout.connect(func() -> void: game.roster.characters.values().map(_update))
		game.roster.departing.connect(func(who: Character) -> void: _sent.erase(who.peer_id))


func _update(who: Character) -> void:
	if who is Player:
		return
	var before: Dictionary = _sent.get(who.peer_id, {})
	var now := {}
	var records := {}
	var views := {}
	for entity: Entity in game.population.entities:
		if entity.position.distance_to(who.position) < Entity.ACTIVE_DISTANCE:
			var old: Array = before.get(entity.id, [-1, []])
			now[entity.id] = [entity.revision, entity.to_view()]
			if old[0] != entity.revision:
				records[entity.id] = entity.to_save()
			if old != now[entity.id]:
				views[entity.id] = now[entity.id][1]
			before.erase(entity.id)
	_sent[who.peer_id] = now
	if views or before:
		_show.rpc_id(who.peer_id, records, views, before.keys())


@rpc
func _show(records: Dictionary, views: Dictionary, gone: Array) -> void:
	var population := game.population
	for id: int in gone:
		population.remove(population.find(id))
	for id: int in records:
		if population.find(id):
			population.find(id).restore(records[id])
		else:
			population.create(records[id], id)
	for id: int in views:
		population.find(id).show_view(views[id], wait_time)
