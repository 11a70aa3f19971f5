class_name Substance
extends Resource
## What some blocks are made of: how they are mined, and how they sound.

@export var blocks: Array[StringName] = []
## How long a bare hand takes.
@export_range(0.0, 30.0, 0.05, "suffix:s") var hardness := 1.0
@export var tool := Item.Tool.NONE
## The least tier of that tool that gets the block. At 0, a hand does.
@export_range(0, 3) var tier := 0
@export var sound: AudioStream


func seconds_to_mine(held: Item) -> float:
	return hardness / held.speed if _suits(held) else hardness


func yields_to(held: Item) -> bool:
	return tier == 0 or _suits(held) and held.tier >= tier


func _suits(held: Item) -> bool:
	return held != null and held.tool == tool
