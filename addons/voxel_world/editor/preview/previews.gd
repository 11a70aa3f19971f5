@tool
extends EditorInspectorPlugin
## Puts a preview at the top of a block, a variant or a block's texture.

const Preview := preload("preview.gd")

## Gives the block that a variant belongs to, or null.
var _find_block: Callable
## How the last preview was turned and switched. The inspector makes a new one after many changes.
var _view := {}


func _init(find_block := Callable()) -> void:
	_find_block = find_block


func _can_handle(object: Object) -> bool:
	return object is VoxelBlock or object is VoxelBlockVariant or object is VoxelTexture


func _parse_begin(object: Object) -> void:
	var block: VoxelBlock
	if object is VoxelTexture:
		block = VoxelBlock.new()
		block.name = &"preview"
		block.texture = object
	else:
		block = object if object is VoxelBlock else _find_block.call(object)
	if block:
		add_custom_control(Preview.new(block, object, _view))
