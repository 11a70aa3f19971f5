class_name Trade
extends Resource
## An offer of a trader's.

## What the player hands over: coins for goods, or goods for coins.
@export var price: Dictionary[Item, int] = {}
@export var result: Item
@export_range(1, 64) var count := 1
## How many times a day it can be taken.
@export_range(1, 99) var stock := 5
