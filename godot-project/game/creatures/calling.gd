class_name Calling
extends Resource
## A villager's trade: how they dress, what they say, and what they ask for once a day.

@export var title: String
## The colours of the villager's limbs, by their names. A clear one is left out.
@export var dress: Dictionary[StringName, Color] = {}
## It works where there is one of these blocks.
@export var workplace: Array[StringName] = []
@export var request: Trade
@export_multiline var plea: String
@export var remarks: Array[String] = []
