extends "../support/object_case.gd"


## Godot's riders trail any moving floor a little, so a plain box beside it is the measure.
func test_a_character_and_a_crate_ride_a_ship_that_rises_turns_and_is_edited():
	var ships := [AnimatableBody3D.new(), AnimatableBody3D.new()]
	var object := object_in(ships[0], volume_of(Vector3i(24, 2, 24)))
	object.origin_cell = Vector3i(-12, -2, -12)
	_add_shape(ships[1], BoxShape3D.new(), Vector3.DOWN).size = Vector3(24, 2, 24)
	add_child(ships[1])
	var riders := _board(ships[0], 1) + _board(ships[1], 2)
	var starts := []
	var furthest := [0.0, 0.0, 0.0, 0.0]
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for step in 3630:
		await physics_steps(1)
		var places := riders.map(func(rider): return ships[0].to_local(rider.position))
		starts = places if step <= 30 else starts
		for rider in 4:
			furthest[rider] = maxf(furthest[rider], places[rider].distance_to(starts[rider]))
		var time := maxi(step - 30, 0) / 60.0
		var way := Vector3(20 * (1 - cos(time / 5)), 6 * (1 - cos(time / 3)), 0)
		for ship in ships:
			ship.transform = Transform3D(Basis(Vector3.UP, 1.5 * (1 - cos(time / 7))), way)
		for sailor in [riders[0], riders[2]]:
			sailor.velocity.y = 0.0 if sailor.is_on_floor() else sailor.velocity.y - 9.8 / 60
			sailor.move_and_slide()
		# The hull under their feet changes its boxes, and the rail grows past the volume.
		for _edit in 40 if step % 600 == 0 else int(step % 20 == 0):
			var cell := Vector3i(random.randi_range(-8, 8), -2, random.randi_range(-8, 8))
			object.set_block(cell, random.randi() % 2)
			object.set_block(Vector3i(-12 - step / 200, -1, cell.z), 1)
	for rider in 2:
		check(furthest[rider] < minf(furthest[rider + 2] + 0.05, 0.3), "they moved %s" % [furthest])
	check(riders[0].is_on_floor() and object.origin_cell.x < -28 and ships[0].position.y > 1.0)


func test_boxes_merge_follow_the_node_and_go_with_it():
	var body := StaticBody3D.new()
	_add_shape(body, SphereShape3D.new(), Vector3.ZERO)
	var object := object_in(body, volume_of(Vector3i(8, 2, 8)))
	check_equal(body.get_shape_owners().size(), 2)
	for x in 8:
		object.set_block(Vector3i(x, 2, 3), object.get_block_id(&"plank_slab"))
	await physics_steps(2)
	check_equal(body.get_shape_owners().size(), 3)
	check_near(await top_at(Vector3(3.5, 0, 3.5)), 2.5)
	object.cell_size = 0.5
	object.transform = Transform3D(Basis(Vector3.UP, PI).scaled(Vector3(1, 3, 1)), Vector3.UP)
	await physics_steps(2)
	check_near(await top_at(Vector3(-1.75, 0, -1.75)), 4.75)
	object.position.y = 2
	await physics_steps(2)
	check_near(await top_at(Vector3(-1.75, 0, -1.75)), 5.75)
	var counts := []
	for change in [
		object.set.bind("collision", false),
		object.set.bind("collision", true),
		object.reparent.bind(self)
	]:
		change.call()
		await frames(2)
		counts.append(body.get_shape_owners().size())
	check_equal(counts, [1, 3, 1])
	check_equal(meshes_of(object).size(), 1)


func test_it_gives_its_mass_only_if_asked_and_wakes_what_lay_on_a_block_that_goes():
	var shelf := object_in(StaticBody3D.new(), volume_of(Vector3i(3, 1, 3)))
	var body := RigidBody3D.new()
	body.position = Vector3(1.25, 1, 1.25)
	var object := object_in(body, volume_of(Vector3i(2, 1, 2)))
	object.cell_size = 0.25
	check_equal([body.mass, object.get_mass()], [1.0, 31.25])
	object.apply_mass = true
	object.density = 1000
	while not body.sleeping:
		await physics_steps(1)
	check_equal([body.mass, body.center_of_mass], [62.5, Vector3(0.25, 0.125, 0.25)])
	shelf.set_block(Vector3i(1, 0, 1), VoxelWorld.AIR)
	await physics_steps(40)
	check(body.position.y < 0.0)


func test_it_is_aimed_at_and_built_on_where_it_has_moved_to():
	var holder := Node3D.new()
	var object := object_in(holder, volume_of(Vector3i(2, 1, 2)))
	object.cell_size = 2.0
	holder.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(100, 0, 0))
	var hit := object.raycast(Vector3(101, 0.5, 5), Vector3.FORWARD, 9.0)
	check_equal(
		[hit.cell, hit.normal, hit.adjacent_cell], [Vector3i.ZERO, Vector3i.LEFT, Vector3i.LEFT]
	)
	check_near(hit.position, Vector3(101, 0.5, 0))
	check_equal(object.place_block(hit, object.get_block_id(&"door"), Vector3.FORWARD), OK)
	check_equal(object.set_block_data(Vector3i.LEFT, {key = 7}), OK)
	check_equal(object.set_block_property(Vector3i.LEFT, &"open", true), OK)
	check_equal(object.get_block_property(Vector3i.LEFT, &"open"), true)
	check_equal(
		[object.get_block_state(Vector3i.LEFT), object.get_block_data(Vector3i.LEFT)],
		[1, {key = 7}]
	)
	object.set_block_property(Vector3i.LEFT, &"open", false)
	hit = object.raycast(Vector3(101, 3, 5), Vector3.FORWARD, 9.0)
	check_equal([hit.cell, object.get_block_name(hit.block)], [Vector3i.LEFT, &"door"])
	check_equal(object.local_to_map(object.map_to_local(Vector3i(-3, 0, 4))), Vector3i(-3, 0, 4))
	check_equal(object.get_block(Vector3i(1, 0, 1)), object.get_block_id(&"planks"))
	object.set_block(Vector3i.LEFT, 1)
	check_equal(object.get_block_data(Vector3i.LEFT), null)


func test_a_shared_volume_is_followed_but_never_changed():
	var volume := volume_of(Vector3i(40, 1, 1))
	var objects := [0, 1].map(func(_index): return object_in(Node3D.new(), volume))
	var before := meshes_of(objects[0])
	objects[0].set_block(Vector3i(5, 0, 0), VoxelWorld.AIR)
	volume.fill_box(AABB(Vector3(16, 0, 0), Vector3(24, 1, 1)), 0)
	await frames(2)
	check_equal(objects.map(func(own): return own.get_block(Vector3i(5, 0, 0)) > 0), [false, true])
	check_equal(objects.map(func(own): return meshes_of(own).size()), [3, 1])
	check_equal(meshes_of(objects[0]).filter(func(mesh): return mesh in before).size(), 2)
	volume.block_names[1] = &"stone"
	check_equal(objects[1].get_block(Vector3i.ZERO), objects[1].get_block_id(&"stone"))

	var scene := PackedScene.new()
	scene.pack(objects[0])
	DirAccess.make_dir_recursive_absolute(output)
	ResourceSaver.save(scene, output.path_join("prop.tscn"))
	for copy in [load(output.path_join("prop.tscn")).instantiate(), objects[0].duplicate()]:
		add_child(copy)
		check_equal([copy.get_block(Vector3i(5, 0, 0)), meshes_of(copy).size()], [0, 3])
		copy.set_block(Vector3i.ZERO, VoxelWorld.AIR)
	check(objects[0].get_block(Vector3i.ZERO) > 0)


func test_it_takes_the_worlds_blocks_and_follows_their_changes():
	var object := object_in(StaticBody3D.new(), volume_of(Vector3i.ONE, &"ruby"))
	object.position = Vector3(0, 60, 0)
	var world := flat_world()
	world.blocks = block_set([&"stone", &"ruby"])
	await frames(2)
	check_equal(object.get_block(Vector3i.ZERO), 2)
	world.blocks.blocks[1].shape = VoxelBlock.SHAPE_SLAB
	await physics_steps(3)
	check_near(await top_at(Vector3(0.5, 50, 0.5)), 60.5)
	world.free()
	await physics_steps(3)
	check_near(await top_at(Vector3(0.5, 50, 0.5)), 61.0)


func test_a_volume_becomes_one_mesh():
	var volume := volume_of(Vector3i(20, 2, 3))
	volume.set_block(Vector3i(19, 1, 2), volume.get_block_type(&"glass"))
	var mesh := volume.create_mesh(null)
	check_equal([mesh.get_aabb(), mesh.get_surface_count()], [AABB(Vector3.ZERO, volume.size), 2])
	check_equal(volume.create_mesh(block_set([&"planks", &"glass"])).get_surface_count(), 1)
	check_equal(VoxelVolume.new().create_mesh(null).get_surface_count(), 0)
	check_equal(await on_a_thread(volume.create_mesh.bind(null)), null)
	check_message("main thread")


func test_many_palettes_do_not_use_up_the_ids():
	var volume := VoxelVolume.new()
	volume.size = Vector3i(10, 10, 10)
	volume.set_blocks(range(1, 1001))
	for palette in 6:
		for number in range(1, 1001):
			volume.block_names[number] = "type %d #0000%02x" % [number, palette]
		check(object_in(Node3D.new(), volume.duplicate(true)).get_block(Vector3i.ZERO) > 0)


func test_what_is_past_a_limit_or_invalid_is_refused():
	var body := StaticBody3D.new()
	var object := object_in(body, volume_of(Vector3i(257, 1, 1)))
	check_message("the longest side of an object is 257, but must be from 0 to 256")
	check_equal(object.set_block(Vector3i.ZERO, 1), ERR_INVALID_PARAMETER)
	check_message("257")
	object.volume.size.x = 256
	for refusal in [
		["set_block", [Vector3i.LEFT, 1], "257"],
		["set_block", [Vector3i.MIN, 1], "longest side"],
		["set_block", [Vector3i.ZERO, 9999], "id 9999"],
		["set_block_data", [Vector3i.ZERO, self], "plain data"],
		["set_block_property", [Vector3i.ZERO, &"age", 1], "age"],
		["place_block", [null, 1, Vector3.UP], "null"],
		["raycast", [Vector3.ZERO, Vector3.ZERO, 1.0], "direction"],
		["set", [&"cell_size", NAN], "cell_size"],
		["set", [&"density", 0], "density"],
		["set", [&"origin_cell", Vector3i.MAX], "origin_cell"],
	]:
		object.callv(refusal[0], refusal[1])
		check_message(refusal[2])
	await frames(2)
	check_equal([object.volume.size, body.get_shape_owners().size()], [Vector3i(256, 1, 1), 16])

	object.volume = volume_of(Vector3i(27, 27, 27))
	object.volume.set_blocks(range(27 ** 3).map(func(index): return index % 2))
	await frames(3)
	check_message("is 9841, but must be from 0 to 8192")
	check_equal([body.get_shape_owners().size(), meshes_of(object).size()], [0, 8])


## A sailor and a crate, who meet only this ship.
func _board(ship: AnimatableBody3D, layer: int) -> Array:
	var sailor := CharacterBody3D.new()
	_add_shape(sailor, CapsuleShape3D.new(), Vector3.ZERO)
	sailor.position = Vector3(3, 1.05, 0)
	add_child(sailor)
	var crate := RigidBody3D.new()
	crate.position = Vector3(-3.5, 0.02, 3.5)
	object_in(crate, volume_of(Vector3i.ONE, &"crate")).apply_mass = true
	for body in [ship, sailor, crate]:
		body.collision_layer = layer
		body.collision_mask = layer
	return [sailor, crate]


func _add_shape(body: Node3D, shape: Shape3D, middle: Vector3) -> Shape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = middle
	body.add_child(holder)
	return shape
