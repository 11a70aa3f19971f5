@tool
extends Button
## Shows a block's name and picture, and opens a list to choose another from.

signal chosen(block: StringName)

const BlockValues := preload("../block_values.gd")
const VoxelBlockMenu := preload("block_menu.gd")

const ICON_SIZE := 20

## Names that the list leaves out.
var taken: Array[StringName]

## Gives the blocks to choose from, by name.
var _find_blocks: Callable


func _init(find_blocks: Callable) -> void:
	_find_blocks = find_blocks
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	size_flags_horizontal = SIZE_EXPAND_FILL
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	theme_type_variation = &"EditorInspectorButton"


func _pressed() -> void:
	var menu := VoxelBlockMenu.new(_find_blocks.call(), StringName(text), taken)
	menu.chosen.connect(chosen.emit, CONNECT_DEFERRED)
	add_child(menu)
	menu.open_under(self)


func show_block(block: StringName) -> void:
	var blocks: Dictionary[StringName, VoxelBlock] = _find_blocks.call()
	var type: VoxelBlock = blocks.get(block, blocks.get(BlockValues.type_in(block)))
	text = block if block else &"None"
	tooltip_text = block
	icon = VoxelBlockMenu.icon_of(type, ICON_SIZE)
	if not type and block not in [&"", &"air"]:
		_warn("The world has no block called “%s”, and shows a placeholder." % block)
	elif type and block not in blocks:
		var choices := BlockValues.choices_of(type)
		var values := BlockValues.values_in(block)
		for property: StringName in values:
			if BlockValues.find(choices.get(property, []), values[property]) < 0:
				_warn("“%s” cannot have %s=%s." % [type.name, property, values[property]])


func _warn(text_of_warning: String) -> void:
	icon = EditorInterface.get_editor_theme().get_icon(&"NodeWarning", &"EditorIcons")
	tooltip_text = text_of_warning
