class_name Catalog
extends Resource
## Everything that the game has. To add an item, a recipe or an animal, list its resource here.

## The game's own blocks, beside the addon's.
@export var blocks: Array[VoxelBlock] = []
@export var items: Array[Item] = []
## The first is also that of any block that none lists.
@export var substances: Array[Substance] = []
@export var recipes: Array[Recipe] = []
@export var species: Array[Species] = []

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
		if not listed.icon:
			var type := world.get_block_type(world.get_block_id(listed.block))
			listed.icon = ImageTexture.create_from_image(type.create_icon(96))
	for substance: Substance in substances:
		for block: StringName in substance.blocks:
			_substances[block] = substance


## An id that the game no longer has gets a stand-in, so that a save keeps it.
func item(id: StringName) -> Item:
	if id not in _items:
		_items[id] = Item.new()
		_items[id].id = id
		_items[id].title = id
		_items[id].icon = ImageTexture.create_from_image(VoxelBlock.new().create_icon())
	return _items[id]


func drop_of(block: StringName) -> Item:
	return _drops.get(block)


func substance_of(block: StringName) -> Substance:
	return _substances.get(block, substances[0])


func find_species(id: StringName) -> Species:
	var index := species.find_custom(func(listed: Species) -> bool: return listed.id == id)
	return species[index] if index >= 0 else null
