extends "base/sample_case.gd"
## Falling blocks and running liquids, which the shaders draw in ways of their own.

var _world: VoxelWorld


func _ready():
	super()
	var fluid := {liquid = true, collision = false, flow_reach = 7, flow_speed = 1.0}
	fluid.texture = texture_of([Color.BLUE, Color.BLUE, Color.YELLOW, Color.YELLOW], 2)
	_world = empty_world(
		[
			new_block(&"floor", {tint = Color.GREEN}),
			new_block(&"grit", {tint = Color.WHITE_SMOKE, falls = true}),
			new_block(&"lamp", {light_emission = 15, light_color = Color.RED}),
			new_block(&"paint", fluid),
		]
	)
	_world.simulation_distance = 32


func _exit_tree():
	Engine.time_scale = 1.0


func test_a_falling_block_is_drawn_between_two_cells_in_the_light_around_it():
	camera.size = 8.0
	camera.look_at_from_position(Vector3(0.5, 0, 4), Vector3(0.5, 0, 0))
	_world.fill_box(AABB(Vector3(-30, 15, -30), Vector3(60, 1, 60)), 1)
	_world.set_block(Vector3i(-3, 0, 2), 3)
	_world.set_block(Vector3i(0, 1, 0), 2)
	Engine.time_scale = 0.0
	await frames(2)
	while _world.get_block(Vector3i.ZERO) != 2:
		_world.step_simulation(1)
	var above := await _hues_down_the_middle()
	Engine.time_scale = 3.0
	await frames(1)
	Engine.time_scale = 0.0
	check_equal([above, await _hues_down_the_middle("falling")], ["krrkk", "kkrrk"])


func test_a_running_liquid_has_its_texture_move_downstream():
	_world.fill_box(AABB(Vector3(-1, -1, -1), Vector3(10, 2, 3)), 1)
	_world.fill_box(AABB(Vector3.ZERO, Vector3(8, 1, 1)), VoxelWorld.AIR)
	_world.set_block(Vector3i.ZERO, 4)
	_world.step_simulation(200)
	look_down_on(Vector3(3.5, 1, 0.5), 1.0)
	var edges := []
	for _picture in 3:
		var picture := await take_picture(_world, "running")
		var hues := range(200).map(
			func(at): return hue_of(color_at(picture, Vector3(3 + at / 200.0, 1, 0.5)))
		)
		edges.append(RegEx.create_from_string("b[^b]").search("".join(hues + hues)).get_start())
	var steps := [posmod(edges[1] - edges[0], 200), posmod(edges[2] - edges[1], 200)]
	check(steps.all(func(step): return step > 0 and step < 100), str(edges))


func _hues_down_the_middle(file_name := "") -> String:
	var picture := await take_picture(_world, file_name)
	var heights := [2.25, 1.75, 1.25, 0.75, 0.25]
	return "".join(heights.map(func(y): return hue_of(color_at(picture, Vector3(0.5, y, 1)))))
