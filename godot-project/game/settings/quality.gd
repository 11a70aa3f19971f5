class_name Quality
extends Resource
## A preset of the graphics. The game uses no renderer feature that is not here.

@export var title: String
@export_range(32, 512, 16, "suffix:blocks") var view_distance := 128
## At 0 there is no coarse land beyond the view.
@export_range(0, 16384, 256, "suffix:blocks") var horizon_distance := 0
## At 0 there are no shadows.
@export_range(0, 256, 1, "suffix:blocks") var shadow_distance := 0
@export_enum("1024:1024", "2048:2048", "4096:4096") var shadow_size := 1024
@export var smooths_edges := false
