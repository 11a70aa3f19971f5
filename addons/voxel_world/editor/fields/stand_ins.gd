@tool
extends RefCounted
## Lets the inspector show the landscape and the blocks of a world that has none of its own.
##
## It reads as the world does, with a copy of the default in place of each null. A copy becomes the
## world's with the first change to it, so until then the scene stores nothing.

const TITLES: Dictionary[StringName, String] = {&"source": "Default", &"blocks": "Built-in"}

var world: VoxelWorld

var _copies: Dictionary[StringName, Resource]
var _has_unfolded := false


func _init(for_world: VoxelWorld) -> void:
	world = for_world


func _get(property: StringName) -> Variant:
	if property not in TITLES or not is_instance_valid(world):
		return null
	if world.get(property):
		return world.get(property)
	# A copy loses its title when the world takes it, and is no longer the default.
	if property not in _copies or _copies[property].resource_name != TITLES[property]:
		var is_source := property == &"source"
		_copies[property] = VoxelLandscape.new() if is_source else VoxelBlockSet.create_default()
		_copies[property].resource_name = TITLES[property]
	return _copies[property]


func _property_can_revert(property: StringName) -> bool:
	return property in TITLES and is_instance_valid(world) and world.get(property) != null


## Godot's own field for the property. While that is null, the field reads from this object.
func new_field(property: String, hint: PropertyHint, hint_text: String) -> EditorProperty:
	var field := EditorInspector.instantiate_property_editor(
		self, TYPE_OBJECT, property, hint, hint_text, PROPERTY_USAGE_DEFAULT
	)
	# A field does not keep the object that it reads alive.
	field.set_meta(&"_stand_ins", self)
	field.ready.connect(_take_over.bind(field), CONNECT_DEFERRED)
	# It is drawn again whenever its value has changed, as to null.
	field.draw.connect(_take_over.bind(field), CONNECT_DEFERRED)
	return field


func is_in_open_scene() -> bool:
	return is_instance_valid(world) and world.is_inside_tree()


## Whether `part` is in a copy that the world has yet to take.
func is_pending(part: Object) -> bool:
	var property := _property_with(part)
	return not property.is_empty() and not world.get(property)


## Makes the action that is being recorded give the world the copy that holds `part`, if one does.
func give_to_world(history: EditorUndoRedoManager, part: Object, changed := &"") -> void:
	var property := _property_with(part)
	if property.is_empty():
		return
	var copy := _copies[property]
	# Even if the world has it: a drag merges its actions, and keeps only what the last one does.
	history.add_do_property(world, property, copy)
	if copy.resource_name in [TITLES[property], ""] and [part, changed] != [copy, &"resource_name"]:
		history.add_do_property(copy, &"resource_name", "")
	if not world.get(property):
		history.add_undo_property(copy, &"resource_name", TITLES[property])
		history.add_undo_property(world, property, null)


func _property_with(part: Object) -> StringName:
	if part is Resource and is_in_open_scene():
		for property: StringName in _copies.keys():
			if get(property) == _copies[property] and _holds(_copies[property], part):
				return property
	return &""


## The field may have been freed since this call was deferred.
func _take_over(field: Variant) -> void:
	if not is_instance_valid(field) or not is_same(field.get_edited_object(), world):
		return
	var property: StringName = field.get_edited_property()
	if not is_instance_valid(world) or world.get(property) not in [null, _copies.get(property)]:
		return
	field.set_object_and_property(self, property)
	field.update_property()
	var section: Node = field.get_parent().get_parent()
	if not _has_unfolded and section.has_method(&"unfold"):
		_has_unfolded = true
		section.call(&"unfold")


static func _holds(value: Variant, part: Resource) -> bool:
	if value is Array:
		return value.any(_holds.bind(part))
	if value is not Resource:
		return false
	if value == part or not value.is_built_in():
		return value == part
	for property: Dictionary in value.get_property_list():
		if property.type in [TYPE_OBJECT, TYPE_ARRAY] and _holds(value.get(property.name), part):
			return true
	return false
