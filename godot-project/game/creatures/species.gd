class_name Species
extends Resource
## A kind of creature.

## What saves know it by.
@export var id: StringName
## A script that extends Creature.
@export var behaviour: GDScript
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(0.7, 1.0, 0.7)
@export_range(0.5, 10.0, 0.1, "suffix:m/s") var walk_speed := 1.5
@export var voice: AudioStream
@export_range(0.25, 4.0, 0.05) var voice_pitch := 1.0

@export_group("In a fight")
## At 0 it cannot be hurt.
@export_range(0.0, 100.0, 1.0) var health := 0.0
@export var loot: Dictionary[Item, int] = {}
## The block whose chips it leaves.
@export var dust := &"plaster"

@export_group("Figure")
@export var limbs: Array[Limb] = []
## The y and z that the head bows about, in sixteenths of a block.
@export var neck: Vector2

@export_group("In the wild")
@export var biomes: Array[StringName] = []
@export_range(1, 8) var herd_size := 3
@export_range(0.5, 15.0, 0.1, "suffix:m/s") var run_speed := 5.0
## It flees a player who comes this near, or sprints by at twice the distance.
@export_range(0.0, 30.0, 0.5, "suffix:m") var shyness := 4.0

@export_group("On a farm")
## It follows a player who holds this.
@export var fodder: Item
## What it gives to one who holds `produce_tool`.
@export var produce: Item
@export_range(1, 16) var produce_count := 1
@export var produce_tool := Item.Tool.SHEARS
## The colours of its limbs until it has more to give.
@export var spent_colors: Dictionary[StringName, Color] = {}

@export_group("In a village")
## Saves know a trade by its place here, so add new ones at the end.
@export var trades: Array[Trade] = []
@export var callings: Array[Calling] = []

## Built from the limbs, once for each set of colours.
var meshes: Dictionary[Dictionary, ArrayMesh]
