class_name Item
extends Resource
## Something that can be carried.

enum Tool { NONE, PICKAXE, AXE, SHOVEL, HOE, SHEARS, LEAD, BUCKET, MAP }
enum Category { BUILDING, TOOLS, HOME, FOOD, MATERIALS }

## What saves know it by.
@export var id: StringName
@export var title: String
## With none, the picture of its block.
@export var icon: Texture2D
@export var category := Category.BUILDING
@export_range(1, 999) var stack_size := 64
## What is left once it is used up, as a bucket is.
@export var leaves: Item
## The biome whose ruins hold it, or `deep`, if it is one of the beacon's relics.
@export var relic_of: StringName

@export_group("Block")
## The block that it places, if any.
@export var block: StringName
## The blocks that give it when they are mined.
@export var dropped_by: Array[StringName] = []

@export_group("Tool")
@export var tool := Tool.NONE
## Hard substances give nothing to a tool of a lower tier than theirs.
@export_range(0, 3) var tier := 0
## How many times faster than a hand it mines what it is made for.
@export_range(1.0, 20.0, 0.5) var speed := 1.0
@export_range(0.0, 20.0, 0.5) var damage := 0.0

@export_group("Food")
@export_range(0.0, 20.0, 0.5) var nourishment := 0.0
@export_range(0.0, 20.0, 0.5) var healing := 0.0

## The catalog works these out from its block.
var looks_like_its_block := false
var glow := Color.BLACK
## Built from the icon when it is first shown.
var mesh: ArrayMesh
