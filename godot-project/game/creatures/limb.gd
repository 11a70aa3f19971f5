class_name Limb
extends Resource
## One box of a figure.

enum Motion {
	NONE,
	## Swings about its top as the creature walks, against its mirror image.
	SWING,
	## The same, half a stride later.
	COUNTER_SWING,
	## Bows about the neck.
	HEAD,
}

## In sixteenths of a block, from the feet. The creature faces -Z.
@export var box: AABB
@export_color_no_alpha var color := Color.WHITE
@export var motion := Motion.NONE
## Whether it is as bright in the dark.
@export var glows := false
## Whether it has a twin on the other side.
@export var is_paired := false
