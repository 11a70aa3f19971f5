extends RefCounted
## Seeded arguments for any method, and values for any property. Most of them are sensible.

const SLOTS := ["a", "b", "c", "d", "e"]
const NAMES := [&"stone", &"village", &"ruby", &""]
## Built-in types with properties, poses, arms or coloured light.
const RICH_TYPES := [
	&"wheat",
	&"door",
	&"gate",
	&"fence",
	&"log",
	&"torch",
	&"ladder",
	&"red_lamp",
	&"water",
	&"lava",
	&"sand"
]
const VALUES := [{age = 3}, {open = true}, {hinge = &"right"}, {pose = &"sideways"}, {age = 99}]
const ODD_NUMBERS := [-1, 0, 1 << 40, -(1 << 62)]
## Sensible values, where those of the type alone would be refused or would take long.
const PROPERTIES := {
	view_distance = [0, 16, 40],
	collision_distance = [0, 16, 24],
	simulation_distance = [0, 16, 24],
	horizon_distance = [0, 200],
	bounds_min = [Vector3i(-500, -32, -500), Vector3i(-40, 0, -40)],
	bounds_max = [Vector3i(500, 64, 500), Vector3i(40, 50, 40), Vector3i.MIN],
	cell_size = [1.0, 0.5, 0.0],
	autosave_seconds = [0.0, 0.02, -1.0],
	save_slot = SLOTS,
}

## What is given to `track_body`.
static var body: Node3D
## What is given to `stamp_object`.
static var object: VoxelObject
static var _chunk_edits := _some_chunk_edits()
static var _hits := _some_hits()
static var _rich_ids := _ids_of(RICH_TYPES)

var folder: String

var _random := RandomNumberGenerator.new()


func _init(random_seed: int, save_folder: String):
	_random.seed = random_seed
	folder = save_folder


func below(limit: int) -> int:
	return _random.randi() % limit


func pick(options: Array):
	return options[below(options.size())]


func point() -> Vector3:
	var reach: int = pick([20, 20, 20, 3000])
	return Vector3(below(2 * reach) - reach, below(70) - 10, below(2 * reach) - reach)


func arguments_for(method: Dictionary) -> Array:
	if method.name == "set_block_property" and below(4) > 0:
		var values: Dictionary = pick(VALUES)
		return [_cell_for("cell", false), values.keys()[0], values.values()[0]]
	if method.name == "lift_cells" and below(4) > 0:
		return [range(3).map(func(_index): return _cell_for("cell", false))]
	var count: int = method.args.size() - below(method.default_args.size() + 1)
	return method.args.slice(0, count).map(_value_for)


func set_any_property(node: Node):
	var properties := ClassDB.class_get_property_list(node.get_class(), true).filter(
		func(property): return property.usage & PROPERTY_USAGE_EDITOR
	)
	var property: Dictionary = pick(properties)
	if property.name in PROPERTIES:
		node.set(property.name, pick(PROPERTIES[property.name]))
	elif property.name == "save_folder":
		node.set(property.name, pick([folder, folder, folder, ""]))
	else:
		node.set(property.name, _value_for(property))


func _value_for(argument: Dictionary):
	var is_odd := below(12) == 0
	var values := {
		TYPE_NIL: func(): return pick([null, 1, "text", [1, {a = 2}], self]),
		TYPE_BOOL: func(): return below(2) == 0,
		TYPE_INT: _number_for.bind(argument.name, is_odd),
		TYPE_FLOAT: func(): return pick([NAN, INF, -1.0]) if is_odd else _random.randf() * 8,
		TYPE_STRING: _text_for.bind(argument.name),
		TYPE_STRING_NAME: pick.bind(NAMES),
		TYPE_VECTOR3: func(): return pick([Vector3.INF, Vector3.ZERO]) if is_odd else point(),
		TYPE_VECTOR3I: _cell_for.bind(argument.name, is_odd),
		TYPE_AABB: func(): return AABB(point(), Vector3.ONE * (-1 if is_odd else below(20))),
		TYPE_RECT2I: func(): return Rect2i(below(99), -below(99), -1 if is_odd else below(60), 30),
		TYPE_ARRAY: func(): return [below(12), pick([-1, "log"]) if is_odd else 1],
		TYPE_DICTIONARY: func(): return {stone = "one"} if is_odd else pick([{}, {}, pick(VALUES)]),
		TYPE_BASIS:
		func(): return Basis.from_scale(Vector3.INF) if is_odd else Basis.from_euler(point()),
		TYPE_PACKED_BYTE_ARRAY: _bytes.bind(is_odd),
		TYPE_OBJECT: _object_of.bind(argument.class_name, is_odd),
	}
	return values[argument.type].call()


func _number_for(argument_name: String, is_odd: bool) -> int:
	if is_odd:
		return pick(ODD_NUMBERS)
	return pick(_rich_ids) if argument_name == "id" and below(2) == 0 else below(12)


func _text_for(argument_name: String) -> String:
	if argument_name == "path":
		return folder.path_join(pick(["level.vox", "level.vwr", "level.schem", "level.txt"]))
	return pick(SLOTS + [""])


func _cell_for(argument_name: String, is_odd: bool) -> Vector3i:
	if is_odd:
		return pick([Vector3i.MIN, Vector3i.MAX])
	# Calls often meet in these few cells, so that there is a block to read or change.
	if argument_name != "chunk" and below(2) == 0:
		return Vector3i(15 + below(2), 47, 0)
	return Vector3i(point() / (16 if argument_name == "chunk" else 1))


func _bytes(is_odd: bool) -> PackedByteArray:
	return _chunk_edits.slice(0, below(_chunk_edits.size())) if is_odd else _chunk_edits


func _object_of(type: String, is_odd: bool) -> Object:
	if is_odd:
		return null
	match type:
		"VoxelVolume":
			var volume := VoxelVolume.new()
			volume.size = Vector3i.ONE * (1 + below(20))
			var names := NAMES.slice(0, 3) + [&"door[hinge=right]", &"wheat[age=99]", &"fence"]
			volume.fill_box(AABB(Vector3.ZERO, volume.size), volume.get_block_type(pick(names)))
			return volume
		"VoxelBlockSet":
			return pick([VoxelBlockSet.create_default(), VoxelBlockSet.new()])
		"VoxelHit", "Node3D", "VoxelObject":
			return {VoxelHit = pick(_hits), Node3D = body, VoxelObject = object}[type]
		"PhysicsMaterial":
			return PhysicsMaterial.new()
	assert("VoxelLandscape" in type or type == "Resource", "no case makes a " + type)
	return pick([VoxelLandscape.new(), VoxelHeightmap.new(), Gradient.new()])


## One on the ground and one inside it.
static func _some_hits() -> Array:
	var world := VoxelWorld.new()
	world.source = VoxelHeightmap.new()
	var hits := [40, 20].map(func(y): return world.raycast(Vector3(15, y, 0), Vector3.DOWN, 99.0))
	world.free()
	return hits


static func _ids_of(names: Array) -> Array:
	var world := VoxelWorld.new()
	var ids := names.map(world.get_block_id)
	world.free()
	return ids


static func _some_chunk_edits() -> PackedByteArray:
	var world := VoxelWorld.new()
	world.fill_sphere(Vector3i(8, 8, 8), 5.0, 2)
	world.set_block_data(Vector3i(8, 8, 8), "data")
	var bytes := world.get_chunk_edits(Vector3i.ZERO)
	world.free()
	return bytes
