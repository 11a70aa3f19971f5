extends "../support/farm_case.gd"
## The built-in plants and furniture that landscapes are dressed with.

const BEFORE := Vector3(4.5, GROUND, 2.5)
const ACROSS := Vector3(0, 0, 4)


func test_grass_is_lush_only_when_asked_and_keeps_its_top():
	var world := world_on("slot")
	put(world, CELL, &"grass")
	put(world, CELL + Vector3i.RIGHT, &"grass", {lush = true})
	check_equal(world.copy(AABB(CELL, Vector3.ONE)).block_names.values(), [&"grass"])
	world.close_slot()
	world.open_slot("slot")
	check_equal(world.get_block_properties(CELL), {lush = false})
	check_equal(world.get_block_properties(CELL + Vector3i.RIGHT), {lush = true})

	var grass := world.get_block_type(world.get_block(CELL + Vector3i.RIGHT))
	var plain := grass.create_icon(32)
	var lush := grass.create_icon(32, {lush = true})
	check_equal(lush.get_pixel(16, 8), plain.get_pixel(16, 8))
	for side in [Vector2i(9, 22), Vector2i(22, 22)]:
		check(plain.get_pixelv(side).r > plain.get_pixelv(side).g, "plain grass shows soil")
		check(lush.get_pixelv(side).g > lush.get_pixelv(side).r, "lush grass shows none")


func test_walkers_pass_through_plants_rugs_and_signs_but_rays_meet_them():
	var world := flat_world(16)
	var names := "cornflower reeds mushroom vine glow_mushroom glow_vine stalactite stalagmite"
	for type in (names + " seagrass kelp coral lily_pad rug shop_sign").split(" "):
		put(world, CELL, type)
		check(not world.move_box(walker_box(BEFORE), ACROSS, 0.0).is_on_wall, type)
		check(top_at(world, 4.5, 4.5) > 0.0, type)


func test_furniture_stops_walkers_and_is_as_high_as_it_looks():
	var world := flat_world(16)
	var heights := {table = 1.0, chair = 0.5, bed = 15 / 32.0, lantern = 18 / 32.0, awning = 0.125}
	for type in heights:
		put(world, CELL, type)
		check(world.move_box(walker_box(BEFORE), ACROSS, 0.0).is_on_wall, type)
		check_near(top_at(world, 4.5, 4.5), heights[type])


func test_a_chairs_back_a_headboard_and_a_signs_wall_are_toward_positive_z():
	var world := flat_world(16)
	for case in [[&"chair", {}], [&"bed", {part = &"head"}], [&"shop_sign", {}]]:
		var mesh := world.create_block_mesh(world.get_block_id(case[0]), case[1])
		var top := mesh.get_aabb().end.y
		var highest := Array(mesh.get_faces()).filter(func(corner): return corner.y > top - 0.01)
		check(highest and highest.all(func(corner): return corner.z > 0.2), case[0])


func test_water_plants_are_liquid_and_dim_light_as_water_does():
	var world := flat_world(16)
	var pool := AABB(Vector3(0, GROUND - 4, 0), Vector3(9, 4, 9))
	for type in [&"water", &"seagrass", &"kelp", &"coral"]:
		world.fill_box(pool, world.get_block_id(type))
		await settle(world)
		check(world.get_block_type(world.get_block_id(type)).liquid, type)
		check_equal(world.get_sky_light(CELL + Vector3i.DOWN * 4), 11)


func test_lanterns_and_cave_plants_give_their_light():
	var world := flat_world(16)
	world.daylight = 0.0
	for case in [[&"lantern", 14, true], [&"glow_vine", 9, true], [&"glow_mushroom", 8, false]]:
		put(world, CELL, case[0])
		await settle(world)
		check_equal(world.get_block_light(CELL), case[1])
		var light := world.sample_light(FEET + Vector3(1, 0.5, 0))
		check((light.r > light.b) == case[2], "%s is %s" % [case[0], light])
