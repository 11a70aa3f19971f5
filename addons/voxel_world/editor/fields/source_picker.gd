@tool
extends EditorResourcePicker
## Has New VoxelLandscape, in the menu of a source's field, give the newest landscape.
##
## `VoxelLandscape.new()` must stay landscape 1, since scenes store only what differs from it.


## Godot asks only about the items that make a new resource.
func _handle_menu_selected(id: int) -> bool:
	for menu: PopupMenu in find_children("*", "PopupMenu", false, false):
		if "VoxelLandscape" in menu.get_item_text(menu.get_item_index(id)).split(" "):
			edited_resource = VoxelLandscape.create_default()
			resource_changed.emit(edited_resource)
			return true
	return false
