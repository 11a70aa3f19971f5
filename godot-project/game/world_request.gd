class_name WorldRequest
extends RefCounted
## A slot to play. The seed, the mode and the landscape count only if it is new.

var folder: String
var slot: String
var world_seed := 0
var is_creative := false
var landscape := VoxelLandscape.create_default()


func _init(save_folder: String, slot_name: String) -> void:
	folder = save_folder
	slot = slot_name
