@tool
extends RefCounted
## Adds blocks to a set, or to a world's, as one step of the editor's history.


## The paths of the textures among the files that are being dragged.
static func textures_in(drag_data: Variant) -> Array[String]:
	var paths: Array[String] = []
	if drag_data is Dictionary:
		for path: String in drag_data.get("files", []):
			var type := EditorInterface.get_resource_filesystem().get_file_type(path)
			if type and ClassDB.is_parent_class(type, &"Texture2D"):
				paths.append(path)
	return paths


## Each block is named after its file. `owner` is a VoxelWorld or a VoxelBlockSet.
static func add_textures(owner: Object, paths: Array[String]) -> void:
	var blocks := _blocks_of(owner)
	for path: String in paths:
		var block := VoxelBlock.new()
		block.name = _free_name(path.get_file().get_basename().to_snake_case(), blocks)
		block.texture = load(path)
		block.transparency = transparency_of(block.texture)
		blocks.append(block)
	_commit(owner, blocks, "Add blocks")


static func add_built_in(block_set: VoxelBlockSet) -> void:
	var blocks := _blocks_of(block_set)
	for block: VoxelBlock in VoxelBlockSet.create_default().blocks:
		if _free_name(block.name, blocks) == block.name:
			blocks.append(block)
	_commit(block_set, blocks, "Add blocks")


## The world's block of that name. A world without a set first gets a copy of the built-in one.
static func find_editable(world: VoxelWorld, block_name: StringName) -> VoxelBlock:
	if not world.blocks:
		_commit(world, _blocks_of(world), "Copy the built-in blocks")
	return world.get_block_type(world.get_block_id(block_name))


static func _set_of(owner: Object) -> VoxelBlockSet:
	return owner.blocks if owner is VoxelWorld else owner


## A copy of the list. A world without a set has the built-in blocks.
static func _blocks_of(owner: Object) -> Array[VoxelBlock]:
	var block_set := _set_of(owner)
	return block_set.blocks.duplicate() if block_set else VoxelBlockSet.create_default().blocks


static func _commit(owner: Object, blocks: Array[VoxelBlock], title: String) -> void:
	var target: Object = _set_of(owner)
	var value: Variant = blocks
	if not target:
		target = owner
		value = VoxelBlockSet.new()
		value.blocks = blocks
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, target)
	history.add_do_property(target, &"blocks", value)
	history.add_undo_property(target, &"blocks", target.blocks)
	history.commit_action()


static func _free_name(wanted: String, blocks: Array[VoxelBlock]) -> String:
	var taken: Array[String] = ["air"]
	for block: VoxelBlock in blocks:
		taken.append(String(block.name) if block else "")
	var candidate := wanted
	var number := 1
	while candidate in taken:
		number += 1
		candidate = "%s_%d" % [wanted, number]
	return candidate


static func transparency_of(texture: Texture2D) -> int:
	var image := texture.get_image()
	if image and image.is_compressed():
		image = image.duplicate()
		image.decompress()
	match image.detect_alpha() if image else Image.ALPHA_NONE:
		Image.ALPHA_BIT:
			return VoxelBlock.TRANSPARENCY_CUTOUT
		Image.ALPHA_BLEND:
			return VoxelBlock.TRANSPARENCY_TRANSLUCENT
	return VoxelBlock.TRANSPARENCY_OPAQUE
