@tool
extends EditorProperty
## A property that names a block.

const VoxelBlockButton := preload("block_button.gd")

var _button: VoxelBlockButton


func _init(find_blocks: Callable) -> void:
	_button = VoxelBlockButton.new(find_blocks)
	_button.chosen.connect(_on_chosen)
	add_child(_button)
	add_focusable(_button)


func _update_property() -> void:
	# A resource may be freed while it shows, as when the scene is reloaded.
	if not get_edited_object():
		return
	_button.show_block(get_edited_object().get(get_edited_property()))


func _set_read_only(is_locked: bool) -> void:
	_button.disabled = is_locked


func _on_chosen(block: StringName) -> void:
	if block != get_edited_object().get(get_edited_property()):
		emit_changed(get_edited_property(), block)
