@tool
extends RefCounted
## All that the inspector shows of a scene's worlds, to compare between runs.

const SCENE := "res://changed.tscn"
const RECORD := "user://contents.txt"


static func of_scene(root: Node) -> String:
	return "\n".join(root.get_children().map(of))


static func of(value) -> String:
	if value is Array:
		return "[%s]" % ", ".join(value.map(of))
	if value is Dictionary:
		var pairs: Array = value.keys().map(func(key): return of([key, value[key]]))
		pairs.sort()
		return str(pairs)
	if value is float:
		return "%.4f" % value
	if value is not Object:
		return var_to_str(value)
	if not value.get_class().begins_with("Voxel"):
		return value.get_class()
	var shown := ClassDB.class_get_property_list(value.get_class(), true).filter(
		func(property): return property.usage & PROPERTY_USAGE_EDITOR or property.name == "_data"
	)
	return "\n".join(shown.map(func(property): return property.name + of(value.get(property.name))))


static func is_as_recorded(root: Node) -> bool:
	var found := of_scene(root).split("\n")
	var recorded := FileAccess.get_file_as_string(RECORD).split("\n")
	for line in mini(found.size(), recorded.size()):
		if found[line] != recorded[line]:
			printerr("Found %s instead of %s" % [found[line].left(300), recorded[line].left(300)])
			break
	return found == recorded
