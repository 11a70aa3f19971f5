extends "../support/picture_case.gd"
## The README's view from a peak, on the game's High preset but with the furthest horizon.

const OUTDOORS := preload("res://godot-project/game/outdoors/outdoors.tscn")
const PEAK := Vector3(480, 111, 640)


func test_the_view_from_a_peak():
	var outdoors: Outdoors = OUTDOORS.instantiate()
	outdoors.settings = Settings.new(output.path_join("none.cfg"))
	outdoors.settings.quality = 2
	outdoors.get_node("World").source = VoxelLandscape.create_default()
	add_child(outdoors)
	outdoors.day.day_length = 0.0
	outdoors.day.hours = 10.0
	outdoors.world.horizon_distance = 16384
	outdoors.day.fog_distance = 16384
	camera.far = 17000.0
	camera.near = 0.5
	camera.position = PEAK + Vector3(0, 2, 0)
	camera.rotation = Vector3(-0.3, 0.3, 0)
	check(count_colors(await take_picture(outdoors.world, "peak")) > 200)
	check(outdoors.world.get_stats().horizon_tiles > 100)
