extends RefCounted
## Describes the addon's classes as facts, and finds the released facts that no longer hold.
##
## A fact has a key, such as `VoxelWorld.save method`, and a text. A record has one on each line.

const INTERNAL: Array[String] = ["VoxelEditSnapshot"]
const SEPARATOR := ": "


static func public_names() -> Array:
	var is_public := func(name):
		return ClassDB.class_get_api_type(name) == ClassDB.API_EXTENSION and name not in INTERNAL
	return Array(ClassDB.get_class_list()).filter(is_public)


static func names_in(facts: Dictionary) -> Array:
	var keys := facts.keys().filter(func(key): return key.ends_with(" extends"))
	return keys.map(func(key): return key.trim_suffix(" extends"))


static func describe(names: Array) -> Dictionary:
	var facts := {}
	for name in names.filter(ClassDB.class_exists):
		facts[name + " extends"] = String(ClassDB.get_parent_class(name))
		_describe_members(name, facts)
		if ClassDB.can_instantiate(name):
			_describe_properties(name, facts)
	# By name, because ids last only for a run and the set may grow.
	for block in VoxelBlockSet.create_default().blocks:
		_describe_value("VoxelBlockSet.create_default()[%s]" % block.name, block, facts)
	return facts


static func to_text(facts: Dictionary) -> String:
	var lines := facts.keys().map(func(key): return key + SEPARATOR + facts[key] + "\n")
	lines.sort()
	return "".join(lines)


static func from_text(text: String) -> Dictionary:
	var facts := {}
	for line in text.split("\n", false):
		var parts := line.split(SEPARATOR, true, 1)
		facts[parts[0]] = parts[1]
	return facts


## One message for each released fact that is missing or changed. New facts are allowed.
static func breaks(released: Dictionary, current: Dictionary) -> Array[String]:
	var messages: Array[String] = []
	for key: String in released:
		if key not in current:
			messages.append("%s is missing" % key)
		elif not _still_holds(key, released[key], current[key]):
			messages.append("%s was %s, and is %s" % [key, released[key], current[key]])
	return messages


static func _still_holds(key: String, released: String, current: String) -> bool:
	var is_method := key.ends_with(" method")
	if not is_method and not key.ends_with(" signal"):
		return _is_same(released, current)
	var old := _split_signature(released)
	var new := _split_signature(current)
	if new.size() < old.size() or not _is_same(old[0], new[0]):
		return false
	for index in range(1, old.size()):
		# An argument that had no default may gain one.
		var argument := new[index] if " = " in old[index] else new[index].get_slice(" = ", 0)
		if not _is_same(old[index], argument):
			return false
	# A signal gains no arguments, because its handlers would not take them.
	return new.slice(old.size()).all(func(argument): return is_method and " = " in argument)


## An int may become an enum.
static func _is_same(released: String, current: String) -> bool:
	return released in [current, RegEx.create_from_string(r"\benum [\w.]+").sub(current, "int")]


## First all that is not an argument, and then each argument.
static func _split_signature(text: String) -> Array[String]:
	var start := text.find("(") + 1
	var end := text.rfind(")")
	var parts: Array[String] = [text.left(start) + text.substr(end)]
	var commas := RegEx.create_from_string(r", (?=\w+: )")
	parts.append_array(commas.sub(text.substr(start, end - start), "\n", true).split("\n", false))
	return parts


static func _describe_members(name: String, facts: Dictionary):
	for method in ClassDB.class_get_method_list(name, true):
		if not method.name.begins_with("_") or method.name == "_generate":
			var prefix := "static " if method.flags & METHOD_FLAG_STATIC else ""
			var signature := "%s(%s) -> %s" % [prefix, _arguments(method), _type(method.return)]
			facts["%s.%s method" % [name, method.name]] = signature
	for emitted in ClassDB.class_get_signal_list(name, true):
		if not emitted.name.begins_with("_"):
			facts["%s.%s signal" % [name, emitted.name]] = "(%s)" % _arguments(emitted)
	for constant in ClassDB.class_get_integer_constant_list(name, true):
		var key := "%s.%s" % [name, constant]
		facts[key + " constant"] = str(ClassDB.class_get_integer_constant(name, constant))
		var enum_name := ClassDB.class_get_integer_constant_enum(name, constant, true)
		if enum_name:
			facts[key + " enum"] = String(enum_name)


static func _describe_properties(name: String, facts: Dictionary):
	var object: Object = ClassDB.instantiate(name)
	for property in ClassDB.class_get_property_list(name, true).filter(_is_public):
		var key := "%s.%s" % [name, property.name]
		var is_stored: bool = property.usage & PROPERTY_USAGE_STORAGE
		facts[key + " property"] = _type(property) + (", stored" if is_stored else ", not stored")
		_describe_value(key, object.get(property.name), facts)
		var accessors := {
			getter = ClassDB.class_get_property_getter(name, property.name),
			setter = ClassDB.class_get_property_setter(name, property.name),
		}
		for kind in accessors:
			if accessors[kind] and not accessors[kind].begins_with("_"):
				facts["%s %s" % [key, kind]] = String(accessors[kind])
	facts[name + " overrides"] = _overrides(object, ClassDB.get_parent_class(name))
	if object is Node:
		object.free()


## The inherited defaults that differ. They are one fact, so that changing another is noticed too.
static func _overrides(object: Object, parent: StringName) -> String:
	var plain: Object = ClassDB.instantiate(parent)
	var overrides := []
	for property in ClassDB.class_get_property_list(parent).filter(_is_stored):
		var value = object.get(property.name)
		if value != plain.get(property.name):
			overrides.append("%s = %s" % [property.name, _literal(value)])
	if plain is Node:
		plain.free()
	overrides.sort()
	return ", ".join(overrides) if overrides else "nothing"


static func _describe_value(key: String, value: Variant, facts: Dictionary):
	var text: String
	if value is Array:
		text = "%d items" % value.size()
		for index in value.size():
			_describe_value("%s[%d]" % [key, index], value[index], facts)
	elif value is VoxelVolume:
		text = "VoxelVolume of %s, blocks %s" % [value.size, _digest(value)]
	elif value is Resource and not value.is_built_in():
		text = value.resource_path
	elif value is ShaderMaterial:
		text = "ShaderMaterial of " + value.shader.resource_path
	elif value is Resource:
		text = value.get_class()
		for property in ClassDB.class_get_property_list(text, true).filter(_is_stored):
			_describe_value("%s.%s" % [key, property.name], value.get(property.name), facts)
	else:
		text = _literal(value)
	facts[key + " default"] = text


## It goes by names and states, so that it outlasts a change in how a volume is stored.
static func _digest(volume: VoxelVolume) -> String:
	var names := volume.block_names
	var cells := PackedStringArray()
	for y in volume.size.y:
		for z in volume.size.z:
			for x in volume.size.x:
				var cell := Vector3i(x, y, z)
				var block: String = names.get(volume.get_block(cell), "air")
				cells.append("%s %d" % [block, volume.get_block_state(cell)])
	return ",".join(cells).md5_text()


static func _is_stored(property: Dictionary) -> bool:
	return property.usage & PROPERTY_USAGE_STORAGE


static func _is_public(property: Dictionary) -> bool:
	var headings := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
	if property.usage & headings:
		return false
	return _is_stored(property) or not property.name.begins_with("_")


static func _arguments(method: Dictionary) -> String:
	var texts: Array = method.args.map(
		func(argument): return argument.name + ": " + _type(argument)
	)
	for index in range(-method.default_args.size(), 0):
		texts[index] += " = " + _literal(method.default_args[index])
	return ", ".join(texts)


static func _type(info: Dictionary) -> String:
	var enums := PROPERTY_USAGE_CLASS_IS_ENUM | PROPERTY_USAGE_CLASS_IS_BITFIELD
	if info.type == TYPE_INT and info.usage & enums:
		return "enum " + info.class_name
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_OBJECT:
		return info.class_name
	if info.type in [TYPE_ARRAY, TYPE_DICTIONARY] and info.hint_string:
		# An exported array has the inspector's codes before the name of its elements' class.
		var elements: String = info.hint_string.trim_prefix("24/17:")
		return "%s[%s]" % [type_string(info.type), elements]
	return type_string(info.type)


static func _literal(value: Variant) -> String:
	return var_to_str(value).replace(",\n", ", ").replace("\n", "")
