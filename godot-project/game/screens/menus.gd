class_name Menus
extends CanvasLayer
## A stack of screens, of which the top one shows. Escape, or B on a gamepad, goes back.

signal changed

const PROMPT := preload("prompt.tscn")

@export var shade: ColorRect
@export var click: AudioStreamPlayer

var _screens: Array[Screen] = []


func _ready() -> void:
	get_tree().node_added.connect(_on_node_added)


func _input(event: InputEvent) -> void:
	Bindings.watch(event)


func _unhandled_input(event: InputEvent) -> void:
	if top() and top().is_closed_by(event):
		get_viewport().set_input_as_handled()
		close(top())


func top() -> Screen:
	return _screens.back() if _screens else null


func has(scene: PackedScene) -> bool:
	return _screens.any(
		func(own: Screen) -> bool: return own.scene_file_path == scene.resource_path
	)


func open(screen: Screen) -> void:
	if top():
		top().cover()
	screen.menus = self
	_screens.append(screen)
	add_child(screen)
	_show_top()


func close(screen: Screen) -> void:
	_screens.erase(screen)
	screen.hide()
	screen.queue_free()
	screen.closed.emit()
	_show_top()


## Opens a message. `heading` and `message` are translated if they can be.
func tell(heading: String, message: String) -> Prompt:
	var prompt: Prompt = PROMPT.instantiate()
	open(prompt)
	prompt.say(tr(heading), tr(message))
	return prompt


func _show_top() -> void:
	shade.visible = top() != null and top().dims_the_view
	if top():
		top().uncover()
	changed.emit()


func _on_node_added(node: Node) -> void:
	if node is BaseButton and is_ancestor_of(node):
		node.pressed.connect(click.play)
