@tool
extends EditorInspectorPlugin
## Gives the inspector its fields for names, blocks, and a world's slice and default content.

const BlockField := preload("block_field.gd")
const ConditionField := preload("condition_field.gd")
const ConnectionsField := preload("connections_field.gd")
const NameField := preload("name_field.gd")
const NumbersField := preload("numbers_field.gd")
const PlantsField := preload("plants_field.gd")
const PropertiesField := preload("properties_field.gd")
const ReactionsField := preload("reactions_field.gd")
const ShapeWatch := preload("shape_watch.gd")
const SliceField := preload("slice_field.gd")
const SourcePicker := preload("source_picker.gd")
const TickBox := preload("tick_box.gd")
const TintsField := preload("tints_field.gd")
const VoxelStandIns := preload("stand_ins.gd")

const BUILT_IN_BLOCKS := "res://addons/voxel_world/blocks/default_blocks.tres"
const NAMES: Array[String] = ["name", "resource_name", "horizon_tint_parameter"]
const LISTS_OF_NAMED: Array[String] = ["biomes", "blocks", "ores", "structures", "variants"]
const PLANT_TABLES: Array[String] = [
	"plants", "water_plants", "floating_plants", "cave_plants", "hanging_plants"
]
const INDEX_SHARE := 0.28
## For each class that has fields of ours, its properties that name a block.
const BLOCK_NAMES: Dictionary[String, Array] = {
	"VoxelBiome": ["surface_block", "soil_block", "peak_block"],
	"VoxelBlock": [],
	"VoxelBlockSet": [],
	"VoxelBlockVariant": [],
	"VoxelHeightmap": ["block"],
	"VoxelLandscape": ["water_block", "beach_block", "rock_block", "lava_block"],
	"VoxelNoiseSource": ["water_block", "beach_block", "rock_block"],
	"VoxelOre": ["block"],
	"VoxelScriptedSource": [],
	"VoxelStructure": ["path_block"],
	"VoxelTemplate": [],
	"VoxelVolume": [],
	"VoxelWorld": [],
}

## For each world that has been inspected, the latest first. The inspector's history may lead back
## to a part of any of them.
var _stand_ins: Array[VoxelStandIns]
var _built_in: VoxelBlockSet
## The instance ids of the blocks that have been inspected, the latest first.
var _seen_blocks: Array[int]


func _can_handle(object: Object) -> bool:
	return object != null and object.get_class() in BLOCK_NAMES


func _parse_begin(object: Object) -> void:
	if object is VoxelBlock:
		_seen_blocks.erase(object.get_instance_id())
		_seen_blocks.push_front(object.get_instance_id())
		add_custom_control(ShapeWatch.new(object))


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	hint: PropertyHint,
	hint_text: String,
	usage: int,
	_wide: bool
) -> bool:
	if object is VoxelBlock and property in ShapeWatch.unused_fields_of(object):
		return true
	var field: EditorProperty
	if object is VoxelWorld and property in VoxelStandIns.TITLES:
		field = _take_in_hand(object).new_field(property, hint, hint_text)
	elif object is VoxelScriptedSource and property == "base":
		field = EditorInspector.instantiate_property_editor(
			self, type, property, hint, hint_text, usage
		)
	elif object is VoxelWorld and property == "slice_height":
		field = SliceField.new()
	elif property in BLOCK_NAMES[object.get_class()]:
		field = BlockField.new(_find_blocks)
	elif object is VoxelBiome and property in PLANT_TABLES:
		field = PlantsField.new(_find_blocks)
	elif object is VoxelVolume and property == "block_names":
		field = NumbersField.new(_find_blocks)
	elif object is VoxelBlock and property == "properties":
		field = PropertiesField.new()
	elif object is VoxelBlock and property == "flow_reactions":
		field = ReactionsField.new(_find_blocks)
	elif object is VoxelBlockVariant and property == "condition":
		field = ConditionField.new(block_with(object))
	elif property == "biome_tints" and type == TYPE_DICTIONARY:
		field = TintsField.new(_find_biomes)
	elif property == "connects_to" and type == TYPE_PACKED_STRING_ARRAY:
		field = ConnectionsField.new(_find_blocks)
	elif object is Resource and property in NAMES and type in [TYPE_STRING, TYPE_STRING_NAME]:
		field = NameField.new()
	elif type == TYPE_ARRAY and property in LISTS_OF_NAMED:
		field = EditorInspector.instantiate_property_editor(
			self, type, property, hint, hint_text, usage
		)
		field.sort_children.connect(_widen_names.bind(field))
	if object is VoxelBlockVariant and usage & PROPERTY_USAGE_CHECKABLE:
		if not field:
			field = EditorInspector.instantiate_property_editor(
				self, type, property, hint, hint_text, usage
			)
		field.add_child(TickBox.new(block_with(object)))
	if field and property in ["source", "base"]:
		for picker: Node in field.find_children("*", "EditorResourcePicker", true, false):
			picker.set_script(SourcePicker)
	if field:
		add_property_editor(property, field)
	return field != null


## The block that `variant` belongs to, or null if it is not among those in view.
func block_with(variant: VoxelBlockVariant) -> VoxelBlock:
	for block: VoxelBlock in _seen_blocks.map(instance_from_id) + _find_blocks().values():
		if block and variant in block.variants:
			return block
	return null


## Sets the name that is still being typed, if there is one.
func finish_typing() -> void:
	EditorInterface.get_base_control().get_tree().call_group(NameField.GROUP, &"commit")


## The world that has yet to take the default that `resource` is part of, or null.
func world_that_lacks(resource: Object) -> VoxelWorld:
	for stand_ins: VoxelStandIns in _stand_ins:
		if stand_ins.is_pending(resource):
			return stand_ins.world
	return null


## Makes the change that the inspector is recording give the world the default that it changes.
func keep_change(history: EditorUndoRedoManager, edited: Object, property: StringName) -> void:
	if edited is Resource and edited.is_built_in():
		for stand_ins: VoxelStandIns in _stand_ins:
			stand_ins.give_to_world(history, edited, property)


## A part of a default that is saved to a file is meant for the world too.
func keep_saved(resource: Resource) -> void:
	var world := world_that_lacks(resource) if _can_handle(resource) else null
	if world:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Use saved resource", UndoRedo.MERGE_DISABLE, world)
		_take_in_hand(world).give_to_world(history, resource)
		history.commit_action()


func _take_in_hand(world: VoxelWorld) -> VoxelStandIns:
	var latest_first: Array[VoxelStandIns] = [VoxelStandIns.new(world)]
	for known: VoxelStandIns in _stand_ins:
		if is_same(known.world, world):
			latest_first[0] = known
		elif is_instance_valid(known.world):
			latest_first.append(known)
	_stand_ins = latest_first
	return _stand_ins[0]


## Godot gives half of a row to the index, which leaves room for two letters of a name.
func _widen_names(list: EditorProperty) -> void:
	for row: EditorProperty in list.find_children("*", "EditorPropertyResource", true, false):
		if row.get_edited_property().begins_with("indices/"):
			row.name_split_ratio = INDEX_SHARE


## By name: the blocks of the world in hand, or else the built-in ones.
func _find_blocks() -> Dictionary[StringName, VoxelBlock]:
	var world := _world_in_hand()
	if not _built_in:
		_built_in = load(BUILT_IN_BLOCKS)
	var blocks: Dictionary[StringName, VoxelBlock] = {}
	for block: VoxelBlock in (world.blocks if world and world.blocks else _built_in).blocks:
		if block and block.name and not (block.name in blocks and block.has_meta(&"_gives_way")):
			blocks[block.name] = block
	return blocks


## The names of the biomes of the world in hand, or else of the default landscape.
func _find_biomes() -> Array[StringName]:
	var world := _world_in_hand()
	var source := world.source if world else null
	while source is VoxelScriptedSource:
		source = source.base
	if source is not VoxelLandscape and source is not VoxelNoiseSource:
		source = VoxelLandscape.new()
	var names: Array[StringName] = []
	for biome: VoxelBiome in source.biomes if source is VoxelLandscape else [source.biome]:
		if biome:
			names.append(biome.name)
	names.append_array([&"beach", &"lake", &"sea"])
	if source is VoxelLandscape and source.algorithm > 1:
		names.append(&"river")
	return names


## The one that was inspected last, or else the first in the scene.
func _world_in_hand() -> VoxelWorld:
	for stand_ins: VoxelStandIns in _stand_ins:
		if stand_ins.is_in_open_scene():
			return stand_ins.world
	var root := EditorInterface.get_edited_scene_root()
	if not root or root is VoxelWorld:
		return root
	return root.find_children("*", "VoxelWorld", true, false).pop_front()
