@tool
extends EditorPlugin
## Real mouse and keyboard input for the editor, and ways to find what to point at.

## Only a hang takes this long. The first import alone takes a minute on a busy machine.
const PATIENCE_SECONDS := 180.0

var has_failed := false


## Makes the visit that the environment names, if it is one of this script's.
func _ready():
	var visit := OS.get_environment("VISIT")
	if not has_method("_visit_to_" + visit):
		return
	var files := EditorInterface.get_resource_filesystem()
	await get_tree().create_timer(1.0).timeout
	await until("the files are imported", func(): return not files.is_scanning())
	var window := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	# There is no window manager to maximise it.
	await xdotool(
		["windowmove", window, 0, 0, "windowsize", window, 1600, 1000, "windowfocus", window]
	)
	await get_tree().create_timer(1.0).timeout
	await call("_visit_to_" + visit)
	if not has_failed:
		print(visit, " passed")
		# Not awaited, or this script would still be in use at the exit.
		OS.execute("xdotool", ["key", "ctrl+q"])


func check(condition: bool, what: String) -> bool:
	if not condition:
		has_failed = true
		screenshot("failure")
		push_error("Not so: " + what)
		get_tree().quit(1)
	return condition


func until(what: String, condition: Callable):
	var deadline := Time.get_ticks_msec() + PATIENCE_SECONDS * 1000
	while not condition.call():
		check(Time.get_ticks_msec() < deadline, what)
		await get_tree().create_timer(3600.0 if has_failed else 0.1).timeout


func xdotool(arguments: Array):
	var words := arguments.map(func(word): return str(word))
	check(OS.execute("xdotool", words) == 0, "xdotool %s works" % [words])
	for _frame in 3:
		await get_tree().process_frame


func point_at(place: Vector2):
	await xdotool(["mousemove", roundi(place.x), roundi(place.y)])


func click(place: Vector2):
	await point_at(place)
	await xdotool(["click", 1])


func drag(places: Array, wheel_steps := 0):
	await point_at(places[0])
	await xdotool(["mousedown", 1])
	for place in places.slice(1):
		await point_at(place)
	for _step in wheel_steps:
		await xdotool(["click", 4])
	await xdotool(["mouseup", 1])


func key(keys: String):
	await xdotool(["key", keys])


func type(text: String):
	await xdotool(["type", text])


## Opens the list of an OptionButton or a MenuButton, and chooses from it.
func choose_item(opener: Button, text: String):
	await click(middle(opener))
	var menu: PopupMenu = opener.get_popup()
	var index := range(menu.item_count).map(menu.get_item_text).find(text)
	if check(menu.visible and index >= 0, "the list has " + text):
		menu.set_focused_item(index)
		await key("Return")


## The picker for a property of a block, within `holder`.
func value_picker(holder: Control, property: String) -> OptionButton:
	var is_it := func(found):
		return holder.is_ancestor_of(found) and found.accessibility_name == property
	return find("OptionButton", is_it)


func screenshot(title: String):
	var view := EditorInterface.get_editor_viewport_3d()
	view.scaling_3d_scale = 1.0
	RenderingServer.force_draw()
	var path := OS.get_environment("PICTURES").path_join(title + ".png")
	get_viewport().get_texture().get_image().save_png(path)
	# Software draws the 3D view slowly.
	view.scaling_3d_scale = 0.25


## The first control of a class that shows and passes `test`.
func find(type_name: String, test: Callable) -> Control:
	for control in get_tree().root.find_children("*", type_name, true, false):
		if control.is_visible_in_tree() and test.call(control):
			return control
	return null


func named(title: String) -> Control:
	return find("Control", func(control): return control.name == title)


func middle(control: Control) -> Vector2:
	return control.get_screen_position() + control.size / 2


func in_view(position: Vector3) -> Vector2:
	var view := EditorInterface.get_editor_viewport_3d()
	return (
		view.get_parent().get_screen_position() + view.get_camera_3d().unproject_position(position)
	)


func row(text: String) -> Vector2:
	for tree: Tree in get_tree().root.find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.is_visible_in_tree() else null
		while item and item.get_text(0) != text:
			item = item.get_next_visible()
		if item:
			tree.scroll_to_item(item)
			return tree.get_screen_position() + tree.get_item_area_rect(item).get_center()
	return Vector2.ZERO


## What the warning sign of the root's first child says.
func node_warning() -> String:
	var tree: Tree = find("Tree", func(tree): return tree.get_parent().is_class("SceneTreeEditor"))
	var item := tree.get_root().get_first_child()
	for button in item.get_button_count(0):
		if "warning" in item.get_button_tooltip_text(0, button):
			return " ".join(
				item.get_button_tooltip_text(0, button).replace("\n", " ").split(" ", false)
			)
	return ""
