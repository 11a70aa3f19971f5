@tool
extends RefCounted
## Sorts a world's blocks by what the land brushes do with them.
##
## No block says that it is ground or part of a tree, but a landscape shows it by how it uses them.

## Masonry is soil that sites are built of too, as sandstone is. At the surface it is a building.
## A water plant fills its cell with water, and a tree plant grows on trees, as a vine does.
enum VoxelKind {
	AIR, GROUND, ORE, MASONRY, LIQUID, PLANT, WATER_PLANT, TREE_PLANT, TRUNK, LEAVES, BUILT
}

const BlockValues := preload("../block_values.gd")

var _world: VoxelWorld
## The built-in blocks keep their kinds in a world that has another source.
var _built_in: Dictionary[StringName, VoxelKind]
var _by_name: Dictionary[StringName, VoxelKind]
var _by_id: Dictionary[int, VoxelKind]


func learn(world: VoxelWorld) -> void:
	_world = world
	_by_id = {-1: VoxelKind.BUILT, VoxelWorld.AIR: VoxelKind.AIR}
	if _built_in.is_empty():
		_by_name = {&"gravel": VoxelKind.GROUND}
		var newest := VoxelLandscape.create_default()
		_learn_from(newest, newest.biomes)
		_built_in = _by_name
	_by_name = _built_in.duplicate()
	var source := world.source
	while source is VoxelScriptedSource:
		source = source.base
	if source is VoxelLandscape:
		_learn_from(source, source.biomes)
	elif source is VoxelNoiseSource:
		_learn_from(source, [source.biome])
	elif source is VoxelHeightmap:
		_by_name[BlockValues.type_in(source.block)] = VoxelKind.GROUND


## Makes ground of a block that would be left alone, so that a level of any blocks can be shaped.
func adopt(id: int) -> void:
	if of(id) in [VoxelKind.BUILT, VoxelKind.MASONRY]:
		_by_id[id] = VoxelKind.GROUND


func of(id: int) -> VoxelKind:
	if id not in _by_id:
		_by_id[id] = _sort(_world.get_block_type(id))
	return _by_id[id]


func is_ground(id: int) -> bool:
	var kind := of(id)
	return kind == VoxelKind.GROUND or kind == VoxelKind.ORE or kind == VoxelKind.MASONRY


## Whether it is ground or was built, and so never gives way.
func is_firm(id: int) -> bool:
	return is_ground(id) or _by_id[id] == VoxelKind.BUILT


## `source` is a landscape or a noise source.
func _learn_from(source: Resource, listed_biomes: Array) -> void:
	var biomes := listed_biomes.filter(is_instance_valid)
	var surfaces: Array[StringName] = [source.rock_block, source.beach_block]
	var scattered: Dictionary[VoxelTemplate, bool] = {}
	for biome: VoxelBiome in biomes:
		surfaces.append_array([biome.surface_block, biome.peak_block])
		_by_name[BlockValues.type_in(biome.soil_block)] = VoxelKind.GROUND
	for biome: VoxelBiome in biomes:
		var soil := BlockValues.type_in(biome.soil_block)
		for structure: VoxelStructure in biome.structures.filter(is_instance_valid):
			var templates := (structure.templates + structure.pieces).filter(_has_blocks)
			if structure.placement == VoxelStructure.PLACEMENT_SCATTERED:
				for template: VoxelTemplate in templates:
					scattered[template] = true
			elif structure.placement == VoxelStructure.PLACEMENT_SITE:
				surfaces.append(structure.path_block)
				if templates.any(_is_built_of.bind(soil)):
					_by_name[soil] = VoxelKind.MASONRY
	for template: VoxelTemplate in scattered:
		for block: StringName in template.volume.block_names.values():
			_by_name.get_or_add(BlockValues.type_in(block), VoxelKind.TRUNK)
	for ore: VoxelOre in source.ores.filter(is_instance_valid):
		_by_name[BlockValues.type_in(ore.block)] = VoxelKind.ORE
	for surface: StringName in surfaces:
		_by_name[BlockValues.type_in(surface)] = VoxelKind.GROUND


func _has_blocks(template: VoxelTemplate) -> bool:
	return template != null and template.volume != null


## Whether it has `block` above the ground. The dirt under a field is no building.
func _is_built_of(template: VoxelTemplate, block: StringName) -> bool:
	var volume := template.volume
	for type: int in volume.block_names:
		if volume.block_names[type].begins_with(block):
			var above_ground := template.depth * volume.size.x * volume.size.z
			var is_it := BlockValues.type_in(volume.block_names[type]) == block
			if is_it and volume.get_blocks().find(type, above_ground) >= 0:
				return true
	return false


func _sort(type: VoxelBlock) -> VoxelKind:
	# A ladder may have no collision, but belongs to its wall.
	if not type or type.climbable and type.shape != VoxelBlock.SHAPE_CROSS:
		return VoxelKind.BUILT
	if not type.collision:
		return _sort_passable(type)
	var kind: VoxelKind = _by_name.get(type.name, VoxelKind.BUILT)
	if kind == VoxelKind.TRUNK and type.transparency == VoxelBlock.TRANSPARENCY_CUTOUT:
		return VoxelKind.LEAVES
	return kind


func _sort_passable(type: VoxelBlock) -> VoxelKind:
	if type.liquid:
		return VoxelKind.WATER_PLANT if type.shape == VoxelBlock.SHAPE_CROSS else VoxelKind.LIQUID
	return VoxelKind.TREE_PLANT if _by_name.get(type.name) == VoxelKind.TRUNK else VoxelKind.PLANT
