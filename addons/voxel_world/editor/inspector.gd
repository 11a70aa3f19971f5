@tool
extends EditorInspectorPlugin
## Puts a place to drop textures at the top of a world or a block set. A world also gets the button
## that makes it playable, its choice of terrains, and its slot.

const BlockAdder := preload("block_adder.gd")
const SlotPanel := preload("slot_panel.gd")
const Starter := preload("starter.gd")
const TerrainMenu := preload("terrain_menu.gd")
const VoxelFields := preload("fields/fields.gd")

var fields := VoxelFields.new()


func _can_handle(object: Object) -> bool:
	return object is VoxelWorld or object is VoxelBlockSet


func _parse_begin(object: Object) -> void:
	if object is VoxelWorld:
		add_custom_control(Starter.new(object))
		add_custom_control(TerrainMenu.new(object))
	add_custom_control(_new_drop_area(object))
	if object is VoxelWorld:
		add_custom_control(SlotPanel.new(object))


func _parse_end(object: Object) -> void:
	if object is VoxelBlockSet:
		var button := Button.new()
		button.text = "Add the built-in blocks"
		button.pressed.connect(BlockAdder.add_built_in.bind(object), CONNECT_DEFERRED)
		add_custom_control(button)


func _new_drop_area(owner: Object) -> Control:
	var area := Label.new()
	area.name = "TextureDrop"
	area.text = "Drop a texture here for a new block"
	area.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	area.autowrap_mode = TextServer.AUTOWRAP_WORD
	area.mouse_filter = Control.MOUSE_FILTER_PASS
	area.modulate.a = 0.7
	var theme := EditorInterface.get_editor_theme()
	area.add_theme_stylebox_override(&"normal", theme.get_stylebox(&"normal", &"LineEdit"))
	area.set_drag_forwarding(Callable(), _can_drop, _drop.bind(owner))
	return area


func _can_drop(_at: Vector2, data: Variant) -> bool:
	return not BlockAdder.textures_in(data).is_empty()


func _drop(_at: Vector2, data: Variant, owner: Object) -> void:
	var world := fields.world_that_lacks(owner)
	BlockAdder.add_textures.call_deferred(world if world else owner, BlockAdder.textures_in(data))
