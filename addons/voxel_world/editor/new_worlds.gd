@tool
extends Node
## Gives the newest landscape to each world that the user creates in the Scene dock.
##
## A world with no source has landscape 1, which its scene may be built on. So one that is loaded,
## pasted or duplicated must stay as it is, and only the dock can tell those from a new one.


func _ready() -> void:
	var editor := EditorInterface.get_base_control()
	for dock: Node in editor.find_children("*", "SceneTreeDock", true, false):
		if dock.has_signal(&"node_created"):
			dock.connect(&"node_created", _on_node_created)


## Undo and redo keep the same node, so the source needs no step of its own.
func _on_node_created(node: Node) -> void:
	if node is VoxelWorld and not node.source:
		node.source = VoxelLandscape.create_default()
