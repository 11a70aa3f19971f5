@tool
extends RefCounted
## Sorts a world's blocks by what the land brushes do with them.
##
## No block says that it is ground or part of a tree, but a landscape shows it by how it uses them.

## Masonry is soil that sites are built of too, as sandstone is. At the surface it is a building.
enum VoxelKind { AIR, GROUND, ORE, MASONRY, LIQUID, PLANT, TRUNK, LEAVES, BUILT }

const BlockValues := preload("../block_values.gd")

var _world: VoxelWorld
## The built-in blocks keep their kinds in a world that has another source.
var _built_in: VoxelLandscape
var _by_name: Dictionary[StringName, VoxelKind]
var _by_id: Dictionary[int, VoxelKind]


func learn(world: VoxelWorld) -> void:
	_world = world
	_built_in = _built_in if _built_in else VoxelLandscape.new()
	_by_id = {-1: VoxelKind.BUILT, VoxelWorld.AIR: VoxelKind.AIR}
	_by_name = {&"gravel": VoxelKind.GROUND}
	_learn_from(_built_in)
	var source := world.source
	while source is VoxelScriptedSource:
		source = source.base
	if source is VoxelLandscape:
		_learn_from(source)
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


func _learn_from(landscape: VoxelLandscape) -> void:
	var surfaces: Array[StringName] = [landscape.rock_block, landscape.beach_block]
	for biome: VoxelBiome in landscape.biomes.filter(is_instance_valid):
		surfaces.append_array([biome.surface_block, biome.peak_block])
		_by_name[BlockValues.type_in(biome.soil_block)] = VoxelKind.GROUND
	for biome: VoxelBiome in landscape.biomes.filter(is_instance_valid):
		for structure: VoxelStructure in biome.structures.filter(is_instance_valid):
			var is_site := structure.placement == VoxelStructure.PLACEMENT_SITE
			if is_site:
				surfaces.append(structure.path_block)
			for block: StringName in _blocks_of(structure):
				if not is_site:
					_by_name.get_or_add(block, VoxelKind.TRUNK)
				elif block == BlockValues.type_in(biome.soil_block):
					_by_name[block] = VoxelKind.MASONRY
	for ore: VoxelOre in landscape.ores.filter(is_instance_valid):
		_by_name[BlockValues.type_in(ore.block)] = VoxelKind.ORE
	for surface: StringName in surfaces:
		_by_name[BlockValues.type_in(surface)] = VoxelKind.GROUND


func _blocks_of(structure: VoxelStructure) -> Array:
	var names := []
	for template: VoxelTemplate in structure.templates + structure.pieces:
		if template and template.volume:
			names.append_array(template.volume.block_names.values())
	return names.map(BlockValues.type_in)


func _sort(type: VoxelBlock) -> VoxelKind:
	# A ladder may have no collision, but belongs to its wall.
	if not type or type.climbable and type.shape != VoxelBlock.SHAPE_CROSS:
		return VoxelKind.BUILT
	if not type.collision:
		return VoxelKind.LIQUID if type.liquid else VoxelKind.PLANT
	var kind: VoxelKind = _by_name.get(type.name, VoxelKind.BUILT)
	if kind == VoxelKind.TRUNK and type.transparency == VoxelBlock.TRANSPARENCY_CUTOUT:
		return VoxelKind.LEAVES
	return kind
