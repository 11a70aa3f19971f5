extends SceneTree
## Writes the classes' help as Markdown, to the file that is its argument. It is an error for a
## class to lack an example, or for a public name to lack its text.

const INTRODUCTION := """# Class reference

`cargo reference` makes this page from the help that the editor shows (F1).
"""
const SECTIONS: Dictionary[String, String] = {
	"member": "Properties", "method": "Methods", "signal": "Signals", "constant": "Constants"
}
const MARKUP: Dictionary[String, String] = {
	"[codeblock lang=gdscript]": "```gdscript\n",
	"[/codeblock]": "\n```",
	"[code]": "`",
	"[/code]": "`",
	"[i]": "*",
	"[/i]": "*",
	"[br]": "\n",
	"[lb]": "[",
	"[rb]": "]",
}


func _initialize() -> void:
	var pages: Dictionary[String, String]
	for xml: String in VoxelWorld._get_help():
		var texts := _read(xml)
		if (
			ClassDB.can_instantiate(texts.name)
			and not ClassDB.is_parent_class(texts.name, &"EditorPlugin")
		):
			pages[texts.name] = _describe_class(texts.name, texts)
	pages.sort()
	var links := pages.keys().map(
		func(page: String) -> String: return "[%s](#%s)" % [page, page.to_lower()]
	)
	var text := "\n".join([INTRODUCTION, " · ".join(links) + "\n"] + pages.values())
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(text)
	quit()


## The class's `name` and `description`, and its members' texts under keys like "method save".
func _read(xml: String) -> Dictionary[String, String]:
	var texts: Dictionary[String, String]
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			texts[key] = texts.get(key, "") + _to_markdown(parser.get_node_data())
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var tag := parser.get_node_name()
			if tag == "class":
				texts.name = parser.get_named_attribute_value("name")
			elif tag in SECTIONS:
				key = "%s %s" % [tag, parser.get_named_attribute_value("name")]
			elif tag.ends_with("description") and " " not in key:
				key = tag
	return texts


func _to_markdown(text: String) -> String:
	for tag: String in MARKUP:
		text = text.replace(tag, MARKUP[tag])
	return text.strip_edges()


func _describe_class(type: String, texts: Dictionary[String, String]) -> String:
	var description: String = texts.get("description", "")
	if "```gdscript" not in description:
		push_error("The help of %s has no example." % type)
	var page := (
		"## %s\n\nExtends `%s`.\n\n%s\n" % [type, ClassDB.get_parent_class(type), description]
	)
	var members := _members(type)
	for kind: String in SECTIONS:
		if members[kind]:
			page += "\n| %s | |\n|---|---|\n" % SECTIONS[kind]
		for member: String in members[kind]:
			var text: String = texts.get("%s %s" % [kind, member], "")
			if text.is_empty():
				push_error("%s.%s has no help." % [type, member])
			page += "| `%s` | %s |\n" % [members[kind][member], " ".join(text.split("\n", false))]
	return page


## For each kind of member, the declaration of each public name.
func _members(type: String) -> Dictionary[String, Dictionary]:
	var members: Dictionary[String, Dictionary] = {
		"member": {}, "method": {}, "signal": {}, "constant": {}
	}
	var accessors: Array[String] = []
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL and not property.name.begins_with("_"):
			members.member[property.name] = _declare_property(type, property)
			accessors.append_array(["get_" + property.name, "set_" + property.name])
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if not method.name.begins_with("_") and method.name not in accessors:
			var prefix := "static " if method.flags & METHOD_FLAG_STATIC else ""
			var result := _type_of(method["return"], "void")
			members.method[method.name] = "%s%s -> %s" % [prefix, _declare_call(method), result]
	members.method.sort()
	for emitted: Dictionary in ClassDB.class_get_signal_list(type, true):
		members["signal"][emitted.name] = _declare_call(emitted)
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		var in_enum := ClassDB.class_get_integer_constant_enum(type, constant, true)
		members.constant[constant] = ("%s.%s = %d" % [in_enum, constant, value]).trim_prefix(".")
	return members


func _declare_property(type: String, property: Dictionary) -> String:
	var declaration := "%s: %s" % [property.name, _type_of(property)]
	var value: Variant = ClassDB.class_get_property_default_value(type, property.name)
	if typeof(value) in [TYPE_NIL, TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
		return declaration
	return "%s = %s" % [declaration, var_to_str(value)]


func _declare_call(method: Dictionary) -> String:
	var arguments: Array[String] = []
	for argument: Dictionary in method.args:
		var from_end: int = arguments.size() - method.args.size()
		arguments.append("%s: %s" % [argument.name, _type_of(argument)])
		if -from_end <= method.default_args.size():
			arguments[-1] += " = " + var_to_str(method.default_args[from_end])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func _type_of(value: Dictionary, nothing := "Variant") -> String:
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else nothing
	if value.type == TYPE_ARRAY and value.hint_string:
		return "Array[%s]" % value.hint_string.split(":")[-1]
	return (
		value["class_name"].replace(",", " or ") if value["class_name"] else type_string(value.type)
	)
