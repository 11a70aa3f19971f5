extends SceneTree
## Cuts the example level out of the default landscape, and prints its import setting.
##
##   godot --headless --script scripts/art/cut_level.gd


func _initialize() -> void:
	var world := VoxelWorld.new()
	world.world_seed = 1
	var well: Vector3i = world.find_structure(&"village", Vector3i.ZERO).markers.well[0]
	var area := AABB(well - Vector3i(50, 14, 50), Vector3.ONE * 100)
	var names := world.copy(area).block_names
	var numbers := {}
	for number: int in names:
		numbers[names[number]] = number
	world.save_level("res://godot-project/examples/level/village.vwr", area, numbers)
	print("block_names=", var_to_str(names))
	world.free()
	quit()
