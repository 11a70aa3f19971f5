class_name Recipe
extends Resource
## A way to make an item from others.

@export var ingredients: Dictionary[Item, int] = {}
@export var result: Item
@export_range(1, 64) var count := 1
## The item whose block must stand nearby, if any.
@export var station: Item
