@tool
extends RefCounted
## Sorts a world's blocks by what the land brushes do with them.
##
## No block says that it is ground or part of a tree, but a landscape shows it by how it uses them.

## Masonry is soil that sites are built of too, as sandstone is. At the surface it is a building.
enum Kind { AIR, GROUND, ORE, MASONRY, LIQUID, PLANT, TRUNK, LEAVES, BUILT }

var _world: VoxelWorld
## The built-in blocks keep their kinds in a world that has another source.
var _built_in: VoxelLandscape
var _by_name: Dictionary[StringName, Kind]
var _by_id: Dictionary[int, Kind]


func learn(world: VoxelWorld) -> void:
	_world = world
	_built_in = _built_in if _built_in else VoxelLandscape.new()
	_by_id = {-1: Kind.BUILT, VoxelWorld.AIR: Kind.AIR}
	_by_name = {&"gravel": Kind.GROUND}
	_learn_from(_built_in)
	var source := world.source
	while source is VoxelScriptedSource:
		source = source.base
	if source is VoxelLandscape:
		_learn_from(source)
	elif source is VoxelHeightmap:
		_by_name[source.block] = Kind.GROUND


## Makes ground of a block that would be left alone, so that a level of any blocks can be shaped.
func adopt(id: int) -> void:
	if of(id) in [Kind.BUILT, Kind.MASONRY]:
		_by_id[id] = Kind.GROUND


func of(id: int) -> Kind:
	if id not in _by_id:
		_by_id[id] = _sort(_world.get_block_type(id))
	return _by_id[id]


func is_ground(id: int) -> bool:
	var kind := of(id)
	return kind == Kind.GROUND or kind == Kind.ORE or kind == Kind.MASONRY


## Whether it is ground or was built, and so never gives way.
func is_firm(id: int) -> bool:
	return is_ground(id) or _by_id[id] == Kind.BUILT


func _learn_from(landscape: VoxelLandscape) -> void:
	var surfaces: Array[StringName] = [landscape.rock_block, landscape.beach_block]
	for biome: VoxelBiome in landscape.biomes.filter(is_instance_valid):
		surfaces.append_array([biome.surface_block, biome.peak_block])
		_by_name[biome.soil_block] = Kind.GROUND
	for biome: VoxelBiome in landscape.biomes.filter(is_instance_valid):
		for structure: VoxelStructure in biome.structures.filter(is_instance_valid):
			var is_site := structure.placement == VoxelStructure.PLACEMENT_SITE
			if is_site:
				surfaces.append(structure.path_block)
			for block: StringName in _blocks_of(structure):
				if not is_site:
					_by_name.get_or_add(block, Kind.TRUNK)
				elif block == biome.soil_block:
					_by_name[block] = Kind.MASONRY
	for ore: VoxelOre in landscape.ores.filter(is_instance_valid):
		_by_name[ore.block] = Kind.ORE
	for surface: StringName in surfaces:
		_by_name[surface] = Kind.GROUND


func _blocks_of(structure: VoxelStructure) -> Array:
	var names := []
	for template: VoxelTemplate in structure.templates + structure.pieces:
		if template and template.volume:
			names.append_array(template.volume.block_names.values())
	return names


func _sort(type: VoxelBlock) -> Kind:
	if not type:
		return Kind.BUILT
	if not type.collision:
		return Kind.LIQUID if type.liquid else Kind.PLANT
	var kind: Kind = _by_name.get(type.name, Kind.BUILT)
	if kind == Kind.TRUNK and type.transparency == VoxelBlock.TRANSPARENCY_CUTOUT:
		return Kind.LEAVES
	return kind
