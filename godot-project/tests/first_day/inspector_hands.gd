@tool
extends "hands.gd"
## Ways to find the inspector's fields, and to bring them into view.

var scene: Node:
	get:
		return EditorInterface.get_edited_scene_root()


func button(text: String) -> Button:
	return find("Button", func(found): return found.text == text)


func press(keys: String):
	get_viewport().gui_release_focus()
	await key(keys)


## Scrolls to the field of a property of `object`, or with null of anything.
func field(object: Object, property: String) -> EditorProperty:
	return await reveal(await _find_field(object, property))


## Opens `object`, and finds the field without scrolling to it.
func inspect(object: Object, property: String) -> EditorProperty:
	if EditorInterface.get_inspector().get_edited_object() != object:
		EditorInterface.inspect_object(object)
	return await _find_field(object, property)


func reveal(control: Control) -> Control:
	await _lay_out()
	var inspector := EditorInterface.get_inspector()
	var place := Vector2.INF
	# What is above it may still grow, above all the slot's panel, which looks once a second.
	while place != control.global_position:
		inspector.find_children("SlotPanel", "", true, false).map(func(panel): panel._refresh())
		await _lay_out()
		inspector.scroll_vertical += roundi(control.global_position.y - middle(inspector).y)
		await _lay_out()
		place = control.global_position
		await get_tree().create_timer(0.3).timeout
		await _lay_out()
	return control


## Clicks the resource in a field, and returns it.
func unfold(holder: EditorProperty) -> Resource:
	var picker := _part(holder, "EditorResourcePicker")
	check(picker.edited_resource != null, holder.label + " is not empty")
	await click(middle(picker))
	return picker.edited_resource


func _part(holder: Control, type_name: String) -> Control:
	return holder.find_children("*", type_name, true, false)[0]


func _find_field(object: Object, property: String) -> EditorProperty:
	var inspector := EditorInterface.get_inspector()
	await _lay_out()
	for section in inspector.find_children("*", "EditorInspectorSection", true, false):
		section.unfold()
	var is_it := func(found):
		var read = found.get_edited_object()
		# The field for a world's default reads from a stand-in.
		return (
			found.get_edited_property() == property and object in [read, read.get(&"world"), null]
		)
	await until("the inspector shows " + property, find.bind("EditorProperty", is_it))
	return find("EditorProperty", is_it)


## Containers place their children at the end of a frame, and nested ones a frame later.
func _lay_out():
	for _frame in 2:
		await get_tree().process_frame
