@tool
extends RefCounted
## Sorts a world's blocks by what the land brushes do with them.
##
## No block says that it is ground or part of a tree, but a landscape shows it by how it uses them.

enum Kind { AIR, GROUND, ORE, LIQUID, PLANT, TRUNK, LEAVES, BUILT }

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
	if of(id) == Kind.BUILT:
		_by_id[id] = Kind.GROUND


func of(id: int) -> Kind:
	if id not in _by_id:
		_by_id[id] = _sort(_world.get_block_type(id))
	return _by_id[id]


func is_ground(id: int) -> bool:
	var kind := of(id)
	return kind == Kind.GROUND or kind == Kind.ORE


## Whether it is ground or was built, and so never gives way.
func is_firm(id: int) -> bool:
	var kind := of(id)
	return kind == Kind.GROUND or kind == Kind.ORE or kind == Kind.BUILT


func _learn_from(landscape: VoxelLandscape) -> void:
	var grounds: Array[StringName] = [landscape.rock_block, landscape.beach_block]
	for biome: VoxelBiome in landscape.biomes.filter(is_instance_valid):
		grounds.append_array([biome.surface_block, biome.soil_block, biome.peak_block])
		for structure: VoxelStructure in biome.structures.filter(is_instance_valid):
			if structure.placement == VoxelStructure.PLACEMENT_SITE:
				grounds.append(structure.path_block)
			else:
				_learn_tree(structure)
	for ore: VoxelOre in landscape.ores.filter(is_instance_valid):
		_by_name[ore.block] = Kind.ORE
	for ground: StringName in grounds:
		_by_name[ground] = Kind.GROUND


func _learn_tree(structure: VoxelStructure) -> void:
	for template: VoxelTemplate in structure.templates:
		if template and template.volume:
			for block: StringName in template.volume.block_names.values():
				_by_name.get_or_add(block, Kind.TRUNK)


func _sort(type: VoxelBlock) -> Kind:
	if not type:
		return Kind.BUILT
	if not type.collision:
		return Kind.LIQUID if type.liquid else Kind.PLANT
	var kind: Kind = _by_name.get(type.name, Kind.BUILT)
	if kind == Kind.TRUNK and type.transparency == VoxelBlock.TRANSPARENCY_CUTOUT:
		return Kind.LEAVES
	return kind
