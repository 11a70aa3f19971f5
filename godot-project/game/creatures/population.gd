class_name Population
extends Node3D
## Keeps the entities of the loaded columns alive, and those of the others in their chunk data.

## A column has just been loaded for the first time in this world.
signal column_discovered(column: Vector2i)

## Within this distance of a player, entities have a scheduler to themselves, and so more turns.
const NEAR := 24.0

@export var game: Game
@export var near_scheduler: VoxelScheduler
@export var far_scheduler: VoxelScheduler

var entities: Array[Entity] = []

var _by_id: Dictionary[int, Entity]
var _near: Dictionary[Entity, bool]
var _last_id := 0
## For each loaded column, whether it has or must have data. The others cost a save nothing.
var _columns: Dictionary[Vector2i, bool]
## Saved entities of kinds that the game no longer has. They are kept.
var _strangers: Dictionary[Vector2i, Array]


func _ready() -> void:
	if game.is_server:
		game.world.chunk_loaded.connect(_on_chunk_loaded)
		game.world.chunk_unloading.connect(_on_chunk_unloading)
		game.world.saving.connect(_on_saving)


## Brings to life what `to_save` gave. It is kept in `column` until it is seen in another.
func spawn(saved: Dictionary, column: Vector2i) -> Entity:
	_load(column)
	_columns[column] = true
	if not game.catalog.find_species(saved.kind) and saved.kind != Drop.KIND:
		_strangers.get_or_add(column, []).append(saved)
		return null
	_last_id += 1
	var entity := create(saved, _last_id)
	entity.column = column
	return entity


## A guest makes its copies with this, under the server's ids.
func create(saved: Dictionary, id: int) -> Entity:
	var species := game.catalog.find_species(saved.kind)
	var entity: Entity = species.behaviour.new() if species else Drop.new()
	entity.set(&"species", species)
	entity.game = game
	entity.id = id
	entity.restore(saved)
	add_child(entity)
	entities.append(entity)
	_by_id[id] = entity
	_schedule(entity, true)
	return entity


func find(id: int) -> Entity:
	return _by_id.get(id)


func drop(item: Item, count: int, where: Vector3) -> Drop:
	var saved := {kind = Drop.KIND, item = item.id, count = count, position = where}
	var dropped: Drop = spawn(saved, column_at(where))
	dropped.velocity = Vector3(randf_range(-1.0, 1.0), 3.0, randf_range(-1.0, 1.0))
	return dropped


func throw(who: Character, item: Item, count: int) -> void:
	var thrown := drop(item, count, who.eye_position() + Vector3.DOWN * 0.4)
	thrown.velocity = -who.basis.z.rotated(who.basis.x, who.pitch) * 7.0 + Vector3.UP * 2.0
	thrown.wait_seconds = 3.0


func remove(entity: Entity) -> void:
	if _by_id.erase(entity.id):
		(near_scheduler if _near.erase(entity) else far_scheduler).remove_agent(entity.take_turn)
		entities.erase(entity)
		entity.queue_free()


## `distance` is that to the nearest player.
func keep_track_of(entity: Entity, distance: float) -> void:
	if (distance < NEAR) != (entity in _near):
		_schedule(entity, distance < NEAR)
	if not entity.visible or not game.is_server:
		return
	var column := column_at(entity.position)
	if column in _columns:
		entity.column = column
	if entity.position.y < game.world.bounds_min.y:
		remove(entity)


func column_at(point: Vector3) -> Vector2i:
	var chunk := game.world.cell_to_chunk(game.outdoors.cell_at(point))
	return Vector2i(chunk.x, chunk.z)


## The creatures that touch a box, of those near a player.
func creatures_in(area: AABB) -> Array[Creature]:
	var found: Array[Creature] = []
	var around := area.grow(2.0)
	for entity: Entity in _near:
		if (
			around.has_point(entity.position)
			and entity is Creature
			and entity.box().intersects(area)
		):
			found.append(entity)
	return found


func _schedule(entity: Entity, is_near: bool) -> void:
	(far_scheduler if is_near else near_scheduler).remove_agent(entity.take_turn)
	(near_scheduler if is_near else far_scheduler).add_agent(entity.take_turn)
	if is_near:
		_near[entity] = true
	else:
		_near.erase(entity)


## A column's data is on its chunk at height 0.
func _chunk_of(column: Vector2i) -> Vector3i:
	return Vector3i(column.x, 0, column.y)


## A spawn may call for a column before streaming does.
func _load(column: Vector2i) -> void:
	if column in _columns:
		return
	var saved: Variant = game.world.get_chunk_data(_chunk_of(column))
	_columns[column] = saved != null
	if saved == null:
		column_discovered.emit(column)
		return
	for entity: Dictionary in saved:
		spawn(entity, column)


func _store(column: Vector2i, residents: Array) -> void:
	if _columns[column] or residents:
		_columns[column] = true
		var saved := []
		for entity: Entity in residents:
			if entity.is_saved():
				saved.append(entity.to_save())
		game.world.set_chunk_data(_chunk_of(column), saved + _strangers.get(column, []))


func _on_chunk_loaded(chunk: Vector3i) -> void:
	if chunk.y == 0:
		_load(Vector2i(chunk.x, chunk.z))


func _on_chunk_unloading(chunk: Vector3i) -> void:
	var column := Vector2i(chunk.x, chunk.z)
	if chunk.y != 0 or column not in _columns:
		return
	var residents := entities.filter(func(entity: Entity) -> bool: return entity.column == column)
	_store(column, residents)
	residents.map(remove)
	_columns.erase(column)
	_strangers.erase(column)


func _on_saving() -> void:
	var residents: Dictionary[Vector2i, Array]
	for entity: Entity in entities:
		residents.get_or_add(entity.column, []).append(entity)
	for column: Vector2i in _columns:
		_store(column, residents.get(column, []))
