class_name Catalog
extends Resource
## Everything that the game has. To add an item, a recipe or an animal, list its resource here.

## The addon adds this to the name of a block of its own that one of the game's has taken.
const BUILT_IN := " (built-in)"

## The game's own blocks, beside the addon's.
@export var blocks: Array[VoxelBlock] = []
@export var items: Array[Item] = []
## The first is also that of any block that none lists.
@export var substances: Array[Substance] = []
@export var recipes: Array[Recipe] = []
@export var species: Array[Species] = []
## Version 0.1.0 saved how many of the first six were reached, so those keep their places.
@export var goals: Array[Goal] = []

var relics: Array[Item] = []
## The blocks that some recipe needs nearby.
var stations: Array[StringName] = []

var _gifts: Array[Recipe] = []
var _items: Dictionary[StringName, Item]
var _drops: Dictionary[StringName, Item]
var _substances: Dictionary[StringName, Substance]


## Gives `world` its blocks. It must be called before anything is looked up.
func install(world: VoxelWorld) -> void:
	world.blocks = VoxelBlockSet.create_default()
	world.blocks.blocks.append_array(blocks)
	for listed: Item in items:
		_items[listed.id] = listed
		for block: StringName in listed.dropped_by:
			_drops[block] = listed
		if listed.block:
			_take_from_block(listed, world.get_block_type(world.get_block_id(listed.block)))
	relics = items.filter(func(listed: Item) -> bool: return not listed.relic_of.is_empty())
	for recipe: Recipe in recipes:
		if recipe.station and recipe.station.block not in stations:
			stations.append(recipe.station.block)
	for substance: Substance in substances:
		for block: StringName in substance.blocks:
			_substances[block] = substance
	for own: VoxelBlock in blocks:
		_drops[own.name + BUILT_IN] = drop_of(own.name)
		_substances[own.name + BUILT_IN] = substance_of(own.name)


## Has the structures of `landscape` keep the addon's doors and lanterns, whose names the game has
## taken for blocks of other shapes.
func furnish(landscape: VoxelLandscape) -> VoxelLandscape:
	var built_in := VoxelBlockSet.create_default().blocks
	var taken := blocks.map(_name_of).filter(built_in.map(_name_of).has)
	for biome: VoxelBiome in landscape.biomes:
		for structure: VoxelStructure in biome.structures:
			for template: VoxelTemplate in structure.templates + structure.pieces:
				_use_built_in(template.volume.block_names, taken)
	return landscape


## An id that the game no longer has gets a stand-in, so that a save keeps it.
func item(id: StringName) -> Item:
	if id not in _items:
		_items[id] = Item.new()
		_items[id].id = id
		_items[id].title = id
		_items[id].icon = ImageTexture.create_from_image(VoxelBlock.new().create_icon())
	return _items[id]


## A recipe for each item, with no ingredients.
func gifts() -> Array[Recipe]:
	for listed: Item in items.slice(_gifts.size()):
		_gifts.append(Recipe.new())
		_gifts[-1].result = listed
	return _gifts


func drop_of(block: StringName) -> Item:
	return _drops.get(block)


func substance_of(block: StringName) -> Substance:
	return _substances.get(block, substances[0])


func find_species(id: StringName) -> Species:
	var index := species.find_custom(func(listed: Species) -> bool: return listed.id == id)
	return species[index] if index >= 0 else null


func _take_from_block(listed: Item, type: VoxelBlock) -> void:
	if not listed.icon:
		listed.icon = ImageTexture.create_from_image(type.create_icon(96))
		listed.looks_like_its_block = true
	if type.light_emission > 10:
		listed.glow = type.light_color.lightened(0.2)


func _name_of(block: VoxelBlock) -> StringName:
	return block.name


func _use_built_in(block_names: Dictionary, taken: Array) -> void:
	for number: int in block_names:
		var with_values: String = block_names[number]
		var type := with_values.get_slice("[", 0)
		if StringName(type) in taken:
			block_names[number] = StringName(with_values.insert(type.length(), BUILT_IN))
