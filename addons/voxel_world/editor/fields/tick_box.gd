@tool
extends Node
## Works the tick box of its parent, a field of a variant: a tick starts from the block's own value.
##
## Godot would start from zero or black, and would ignore the tick in a resource that is unfolded.

var _block: VoxelBlock


func _init(block: VoxelBlock) -> void:
	_block = block if block else VoxelBlock.new()


func _ready() -> void:
	# The inspector connects to a field after adding it.
	_take_over.call_deferred()


func _take_over() -> void:
	var field: EditorProperty = get_parent()
	for connection: Dictionary in field.property_checked.get_connections():
		field.property_checked.disconnect(connection.callable)
	field.property_checked.connect(_on_ticked)


func _on_ticked(property: StringName, is_ticked: bool) -> void:
	var field: EditorProperty = get_parent()
	var value: Variant = _block.get(property) if is_ticked else null
	if is_ticked and value == null and property.ends_with("_texture"):
		value = _block.texture
	if is_ticked and value == null:
		field.checked = false
		EditorInterface.get_editor_toaster().push_toast("Give %s a value to tick it." % field.label)
		return
	var is_shared := value is Array or value is Dictionary or value is PackedStringArray
	field.emit_changed(property, value.duplicate() if is_shared else value)
