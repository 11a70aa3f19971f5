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

@export_group("In a village")
@export var trades: Array[Trade] = []

## Built from the limbs, once for all of its kind.
var mesh: ArrayMesh
