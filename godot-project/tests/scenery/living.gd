extends "../support/picture_case.gd"
## The living valley, from afar and from close by. The manual's picture is `living.png`.

## For each picture, where the camera is and what it looks at.
const VIEWS := {
	living_fall = [Vector3(3, 4, 3), Vector3(-2, 3, -8)],
	living_stream = [Vector3(-1.5, 2.2, 2.5), Vector3(-1.5, -1, -3)],
	living_lava = [Vector3(5, 4, 1), Vector3(5.5, 0.5, -7)],
	living_from_below = [Vector3(-1.5, 0.6, -5.5), Vector3(-1.5, 8, -8)],
}


func test_the_valley_flows_falls_and_grows():
	var valley = load("res://godot-project/examples/living/living.tscn").instantiate()
	add_child(valley)
	valley.get_node("Help").hide()
	valley.camera.make_current()
	var world: VoxelWorld = valley.world
	world.step_simulation(420)
	check(world.count_blocks(valley.Valley.FIELD).wheat == 45)
	valley.toggle_trap()
	world.step_simulation(8)
	# The sand stays in the air.
	Engine.time_scale = 0.0
	check(count_colors(await take_picture(world, "living")) > 100)
	for title in VIEWS:
		valley.camera.look_at_from_position(VIEWS[title][0], VIEWS[title][1])
		check(count_colors(await take_picture(world, title)) > 50, title)
	Engine.time_scale = 1.0
