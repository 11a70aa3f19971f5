class_name Item
extends Resource
## Something that can be carried.

enum Tool { NONE, PICKAXE, AXE, SHOVEL }

## What saves know it by.
@export var id: StringName
@export var title: String
## With none, the picture of its block.
@export var icon: Texture2D
@export_range(1, 999) var stack_size := 64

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
