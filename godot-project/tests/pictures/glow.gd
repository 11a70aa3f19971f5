extends "base/sample_case.gd"
## Coloured light and emission, on blocks, items and creatures, in a sealed white room.

const FLOOR := Vector3(0.5, 0, 0.5)

var _world: VoxelWorld


func _ready():
	super()
	var white := texture_of([Color.WHITE])
	var spotted := voxel_texture({albedo = white})
	spotted.emission = texture_of([Color.GREEN, Color.BLACK, Color.BLACK, Color.BLACK], 2)
	var blocks := [
		new_block(&"white", {texture = white}), new_block(&"spotted", {texture = spotted})
	]
	_world = empty_world(blocks + Array(VoxelBlockSet.create_default().blocks))
	_world.fill_box(AABB(Vector3(-9, -1, -5), Vector3(19, 6, 11)), 1)
	_world.fill_box(AABB(Vector3(-8, 0, -4), Vector3(17, 4, 9)), VoxelWorld.AIR)
	look_down_on(FLOOR + Vector3.UP, 9.0)


func test_a_red_lamp_gives_red_light_and_with_a_blue_one_magenta():
	check_equal(hue_of(color_at(await take_picture(_world), FLOOR)), "k")
	_put(Vector3i(-6, 0, 0), &"red_lamp")
	var red := color_at(await take_picture(_world), FLOOR)
	check(red.r > 0.4 and maxf(red.g, red.b) < 0.2, str(red))
	_put(Vector3i(6, 0, 0), &"blue_lamp")
	var picture := await take_picture(_world, "red_and_blue")
	var mixed := color_at(picture, FLOOR)
	check(gap_between(mixed, Color(red.r, red.g, red.r)) < 0.03, "%s became %s" % [red, mixed])
	check_equal(
		[-7, 7].map(func(x): return hue_of(color_at(picture, FLOOR + Vector3(x, 0, 2)))), ["r", "b"]
	)
	_put(Vector3i(-6, 0, 0), &"air")
	check_equal(hue_of(color_at(await take_picture(_world), FLOOR)), "b")


func test_an_emission_map_glows_in_the_dark_and_lights_nothing():
	_put(Vector3i(0, -1, 0), &"spotted")
	var picture := await take_picture(_world)
	var glowing := color_at(picture, Vector3(0.25, 0, 0.25))
	check(glowing.g > 0.9 and hue_of(glowing) == "g", str(glowing))
	for point in [Vector3(0.75, 0, 0.75), Vector3(-0.25, 0, 0.25)]:
		check_equal(hue_of(color_at(picture, point)), "k")
	_world.blocks.blocks[1].texture.emission_energy = 0.25
	check_near(color_at(await take_picture(_world), Vector3(0.25, 0, 0.25)).g, 0.54, 0.04)


func test_a_receiver_gives_items_and_plain_materials_the_light_of_the_place():
	var things := []
	for mesh in [_world.create_block_mesh(1), BoxMesh.new()]:
		things.append(
			show_mesh(mesh, Transform3D(Basis(), FLOOR + Vector3(0, 0.5, things.size() * 4 - 2)))
		)
	check_equal(await _hues_of(things), "ww")
	for thing in things:
		thing.add_child(VoxelLightReceiver.new())
	check_equal(await _hues_of(things), "kk")
	_put(Vector3i(-2, 0, 0), &"red_lamp")
	check_equal(await _hues_of(things), "rr")
	var picture := await take_picture(_world, "receivers")
	var ground := color_at(picture, FLOOR + Vector3(-4, 0, 2))
	for thing in things:
		check_near(color_at(picture, thing.position).r, ground.r, 0.08)
	_put(Vector3i(-2, 0, 0), &"air")
	_world.fill_box(AABB(Vector3(-8, 4, -4), Vector3(17, 1, 9)), VoxelWorld.AIR)
	check_equal(await _hues_of(things), "ww")
	_world.daylight = 0.0
	check_equal(await _hues_of(things), "kk")


func test_an_item_looks_like_its_block_and_no_slice_cuts_it():
	var samples := [
		[&"grass", {}], [&"door", {open = true}], [&"wheat", {age = 7}], [&"red_lamp", {}]
	]
	samples += [[&"roof_stairs", {}], [&"torch", {pose = &"sideways"}], [&"gate", {}]]
	# Or else the torch would light itself and its neighbours.
	_world.lighting = false
	var items := Node3D.new()
	add_child(items)
	for index in samples.size():
		var cell := Vector3i(index * 3 - 9, 10, 20)
		var id := _world.get_block_id(samples[index][0])
		_world.fill_box(AABB(cell, Vector3.ONE), id, samples[index][1])
		var mesh := _world.create_block_mesh(id, samples[index][1])
		show_mesh(mesh, Transform3D(Basis(), _world.map_to_local(cell)), items)
	camera.look_at_from_position(Vector3(3, 13, 27), Vector3(0.5, 10.5, 20.5))
	camera.size = 11.0
	camera.far = 13.0
	items.hide()
	var placed := await take_picture(_world, "placed")
	_world.slice_height = -8.0
	check(_count_differences(placed, await take_picture(_world)) > 1000)
	items.show()
	var differences := _count_differences(placed, await take_picture(_world, "items"))
	check(differences < 20, "%d pixels differ" % differences)


func _put(cell: Vector3i, block: StringName):
	_world.set_block(cell, _world.get_block_id(block))


func _hues_of(things: Array) -> String:
	var picture := await take_picture(_world)
	return "".join(things.map(func(thing): return hue_of(color_at(picture, thing.position))))


func _count_differences(a: Image, b: Image) -> int:
	var count := 0
	for y in range(0, a.get_height(), 2):
		for x in range(0, a.get_width(), 2):
			count += int(gap_between(a.get_pixel(x, y), b.get_pixel(x, y)) > 0.05)
	return count
