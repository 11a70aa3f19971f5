@tool
extends Control
## Has the inspector list a block's fields anew when its shape comes to use others.

## The fields that only one shape uses.
const SHAPES: Dictionary[String, int] = {
	"mesh": VoxelBlock.SHAPE_MESH,
	"mesh_textures": VoxelBlock.SHAPE_MESH,
	"boxes": VoxelBlock.SHAPE_BOXES,
	"arms": VoxelBlock.SHAPE_BOXES,
}

var _block: VoxelBlock
var _unused: Array


func _init(block: VoxelBlock) -> void:
	hide()
	_block = block
	_unused = unused_fields_of(block)
	block.changed.connect(_compare, CONNECT_DEFERRED)


## Those that neither its own shape uses, nor that of any of its variants.
static func unused_fields_of(block: VoxelBlock) -> Array:
	var shapes := [block.shape]
	for variant: VoxelBlockVariant in block.variants:
		shapes.append(variant.get(&"shape") if variant else null)
	return SHAPES.keys().filter(func(field: String) -> bool: return SHAPES[field] not in shapes)


func _compare() -> void:
	if unused_fields_of(_block) != _unused:
		_unused = unused_fields_of(_block)
		_block.notify_property_list_changed()
