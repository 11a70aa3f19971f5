@tool
extends RefCounted
## Lists, spells and reads the values of blocks' properties.

const POSES: Array[StringName] = [
	&"upright", &"sideways", &"upside_down", &"face_down", &"left", &"right"
]
## How many of those each orientation has.
const POSE_COUNTS: Dictionary[int, int] = {
	VoxelBlock.ORIENTATION_AXIS: 2, VoxelBlock.ORIENTATION_FACE: 3, VoxelBlock.ORIENTATION_ANY: 6
}
## One more than a block may have, so that a longer run is still reported as too long.
const LONGEST_RUN := 1025


## For each property of the block, `pose` included, the values that it can have.
static func choices_of(block: VoxelBlock) -> Dictionary[StringName, Array]:
	var choices: Dictionary[StringName, Array] = {}
	if not block:
		return choices
	for property: Variant in block.properties:
		if not as_list(block.properties[property]).is_empty():
			choices[StringName(str(property))] = as_list(block.properties[property])
	if block.orientation in POSE_COUNTS:
		choices[&"pose"] = as_list(POSES.slice(0, POSE_COUNTS[block.orientation]))
	return choices


## A value for every property of the block: the one in `wanted` if it can have that, or its default.
static func complete(block: VoxelBlock, wanted: Dictionary) -> Dictionary:
	var values := {}
	var choices := choices_of(block)
	for property: StringName in choices:
		values[property] = choices[property][maxi(find(choices[property], wanted.get(property)), 0)]
	return values


## Values that are spelt alike are the same, as 1 and 1.0 are.
static func find(list: Array, value: Variant) -> int:
	return list.map(spell_value).find(spell_value(value))


## One value by itself is a list of one.
static func as_list(values: Variant) -> Array:
	var list := []
	list.assign(Array(values) if typeof(values) >= TYPE_ARRAY else [values])
	return list


static func spell_value(value: Variant) -> String:
	return str(value).trim_suffix(".0") if value is float else str(value)


## As volumes and biomes name a block with values: `wheat[age=3]`.
static func spell(type_name: StringName, values: Dictionary) -> StringName:
	var pairs := PackedStringArray()
	for property: Variant in values:
		if property != &"pose" or values[property] != POSES[0]:
			pairs.append("%s=%s" % [property, spell_value(values[property])])
	pairs.sort()
	return StringName("%s[%s]" % [type_name, ",".join(pairs)]) if pairs else type_name


## `wheat` for `wheat[age=3]`.
static func type_in(spelt: String) -> StringName:
	var start := spelt.rfind("[")
	return spelt.left(start) if start > 0 and spelt.ends_with("]") and "=" in spelt else spelt


## `{age = 3}` for `wheat[age=3]`.
static func values_in(spelt: String) -> Dictionary:
	var values := {}
	var list := spelt.substr(type_in(spelt).length()).trim_prefix("[").trim_suffix("]")
	for pair: String in list.split(",", false):
		values[StringName(pair.get_slice("=", 0).strip_edges())] = _read(pair.get_slice("=", 1))
	return values


static func write_list(values: Variant) -> String:
	return ", ".join(as_list(values).map(spell_value))


## Reads values between commas. `0..7` stands for each whole number from 0 to 7.
static func read_list(text: String) -> Array:
	var values := []
	for word: String in text.split(","):
		var ends := Array(word.split("..")).map(_read)
		if ends.size() == 2 and ends[0] is int and ends[1] is int and ends[0] <= ends[1]:
			values.append_array(range(ends[0], mini(ends[1] + 1, ends[0] + LONGEST_RUN)))
		elif word.strip_edges():
			values.append(_read(word))
	return values


## What a field of the block is with these values: that of the last variant which sets it, if any.
static func field_of(block: VoxelBlock, values: Dictionary, field: StringName) -> Variant:
	var found: Variant = block.get(field)
	for variant: VoxelBlockVariant in block.variants:
		if variant and variant.get(field) != null and _applies(variant, values):
			found = variant.get(field)
	return found


## Sets a cell unless it is so already, since the scene stores every cell that is set.
## `values` has one for each of the block's properties.
static func put(world: VoxelWorld, cell: Vector3i, id: int, state: int, values: Dictionary) -> void:
	if world.get_block(cell) != id or world.get_block_state(cell) != state:
		world.set_block(cell, id, state)
	give(world, cell, values)


## Gives the block at `cell` those of the values that it does not have yet.
static func give(world: VoxelWorld, cell: Vector3i, values: Dictionary) -> void:
	for property: StringName in values:
		var old: Variant = world.get_block_property(cell, property)
		if old != null and spell_value(old) != spell_value(values[property]):
			world.set_block_property(cell, property, values[property])


static func _applies(variant: VoxelBlockVariant, values: Dictionary) -> bool:
	for property: Variant in variant.condition:
		if find(as_list(variant.condition[property]), values.get(property)) < 0:
			return false
	return true


static func _read(text: String) -> Variant:
	var word := text.strip_edges()
	if word in ["false", "true"]:
		return word == "true"
	if word.is_valid_int():
		return word.to_int()
	if word.is_valid_float():
		return word.to_float()
	return StringName(word)
