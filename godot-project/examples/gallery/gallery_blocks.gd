extends RefCounted
## The gallery's block types: the built-in ones, and one for each feature that those do not use.

const GRASS_TINTS := {
	&"plains": Color("8cc84f"),
	&"forest": Color("4f9e58"),
	&"desert": Color("e6c262"),
	&"highlands": Color("8fb8a0"),
}
## The built-in leaves are green already, so these only shift them.
const LEAF_TINTS := {&"forest": Color("b8e0d0"), &"desert": Color("ffc060")}


static func create_set() -> VoxelBlockSet:
	var block_set := VoxelBlockSet.create_default()
	for block: VoxelBlock in block_set.blocks:
		if block.name == &"grass":
			_tint_by_biome(block)
		elif block.name == &"leaves":
			block.biome_tints = LEAF_TINTS
	block_set.blocks.append_array([_arrow(), _flagstones(), _copper(), _rune(), _chair(), _pipe()])
	return block_set


static func _tint_by_biome(grass: VoxelBlock) -> void:
	var top := VoxelTexture.new()
	top.albedo = preload("textures/pale_grass.png")
	top.variation_count = 4
	var side := VoxelTexture.new()
	side.albedo = preload("textures/pale_grass_side.png")
	side.tint_mask = preload("textures/grass_side_mask.png")
	grass.top_texture = top
	grass.texture = side
	grass.biome_tints = GRASS_TINTS


static func _arrow() -> VoxelBlock:
	var block := _block(&"arrow", preload("textures/arrow.png"))
	block.front_texture = preload("textures/arrow_front.png")
	block.top_texture = preload("textures/arrow_top.png")
	block.orientation = VoxelBlock.ORIENTATION_ANY
	return block


static func _flagstones() -> VoxelBlock:
	var texture := VoxelTexture.new()
	texture.albedo = preload("textures/flagstones.png")
	texture.variation_count = 4
	return _block(&"flagstones", texture)


static func _copper() -> VoxelBlock:
	var texture := VoxelTexture.new()
	texture.albedo = preload("textures/copper.png")
	texture.normal = preload("textures/copper_normal.png")
	texture.roughness = preload("textures/copper_roughness.png")
	return _block(&"copper", texture)


static func _rune() -> VoxelBlock:
	var texture := VoxelTexture.new()
	texture.albedo = preload("textures/rune.png")
	texture.emission = preload("textures/rune_glow.png")
	texture.frame_count = 8
	return _block(&"rune", texture)


static func _chair() -> VoxelBlock:
	var block := _block(&"chair", preload("res://addons/voxel_world/blocks/textures/timber.png"))
	block.shape = VoxelBlock.SHAPE_BOXES
	var boxes: Array[AABB] = [_sixteenths(2, 7, 2, 12, 2, 12), _sixteenths(4, 14, 12, 8, 5, 2)]
	for x: int in [2, 12]:
		boxes.append_array([_sixteenths(x, 0, 2, 2, 7, 2), _sixteenths(x, 0, 12, 2, 20, 2)])
	block.boxes = boxes
	return block


static func _pipe() -> VoxelBlock:
	var block := _block(&"pipe", preload("textures/copper.png"))
	block.shape = VoxelBlock.SHAPE_BOXES
	block.boxes = [_sixteenths(5, 5, 5, 6, 6, 6)]
	block.arms = [_sixteenths(6, 6, 0, 4, 4, 5)]
	return block


static func _block(block_name: StringName, texture: Texture2D) -> VoxelBlock:
	var block := VoxelBlock.new()
	block.name = block_name
	block.texture = texture
	return block


static func _sixteenths(x: int, y: int, z: int, width: int, height: int, depth: int) -> AABB:
	return AABB(Vector3(x, y, z) / 16.0, Vector3(width, height, depth) / 16.0)
