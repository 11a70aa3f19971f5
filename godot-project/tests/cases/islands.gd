extends "../support/network_case.gd"

const TRUNK := AABB(Vector3(2, GROUND, 2), Vector3(1, 4, 1))
const TOP := Vector3i(2, GROUND + 3, 2)


func test_a_felled_tree_is_lifted_out_and_stamped_back_lying():
	var world := flat_world()
	_plant(world)
	check_equal(world.find_islands(TRUNK.grow(4)), [] as Array[Dictionary])
	world.set_block(TRUNK.position, VoxelWorld.AIR)
	var islands := world.find_islands(TRUNK.grow(4))
	check_equal([islands.size(), islands[0].cells.size()], [1, 4])
	check_equal(islands[0].area, AABB(Vector3(2, GROUND + 1, 2), Vector3(1, 4, 1)))
	var object := VoxelObject.new()
	object.volume = world.lift_cells(islands[0].cells)
	add_child(object)
	check_equal(
		[world.count_blocks(TRUNK.grow(1)).keys(), world.get_block_data(TOP)], [[&"stone"], null]
	)
	check_equal(object.get_block_data(Vector3i(0, 2, 0)), "carved")

	object.transform = Transform3D(Basis(Vector3.BACK, -1.4), Vector3(10, GROUND + 0.8, 0.1))
	world.set_block(Vector3i(10, GROUND, 0), 1)
	var stamped := world.stamp_object(object)
	check_equal(stamped.area, AABB(Vector3(10, GROUND, 0), Vector3(4, 1, 1)))
	check_equal(world.count_blocks(stamped.area), {stone = 1, log = 2, torch = 1})
	check_equal(stamped.left_over.map(func(own): return own.id), [world.get_block_id(&"log")])
	check_equal(world.get_block_data(Vector3i(12, GROUND, 0)), "carved")
	check_equal(world.get_block_basis(Vector3i(13, GROUND, 0)).y, Vector3.RIGHT)

	object.cell_size = 0.5
	for refusal in [
		[world.stamp_object.bind(object), "that of the world's"],
		[world.stamp_object.bind(null), "null"],
		[world.lift_cells.bind([TOP, "no cell"]), "a Vector3i"],
		[world.find_islands.bind(TRUNK.grow(200)), "from 0 to 256"],
	]:
		check(not refusal[0].call())
		check_message(refusal[1])


func test_a_client_lifts_and_stamps_only_its_own_cells():
	var server := serve()
	replicator_of(server).edit_filter = func(_peer_id, _edit): return true
	replicator_of(server).shared_block_data = ["log"]
	_plant(server)
	var client := await join()
	var object: VoxelObject = VoxelObject.new()
	object.volume = client.lift_cells([Vector3i(TRUNK.position), TOP])
	client.add_child(object)
	await until(func(): return server.count_blocks(TRUNK) == {log = 2})
	object.position = TRUNK.position
	client.stamp_object(object)
	await until(func(): return server.count_blocks(TRUNK) == {log = 4})
	check_equal(server.get_block_data(TOP), "carved")


func test_the_manuals_debris_is_saved_with_its_chunk_and_reaches_other_players():
	var page := FileAccess.get_file_as_string("res://docs/objects.md")
	var script := GDScript.new()
	script.source_code = (
		"extends Node3D\n" + page.get_slice("```gdscript\nextends Node3D\n", 1).get_slice("```", 0)
	)
	script.reload()
	var server := serve()
	server.open_slot("debris")
	var client := shared_world()
	var all := [server, client].map(
		func(world):
			var debris: Node3D = script.new()
			debris.name = "Debris"
			debris.world = world
			world.add_sibling(debris)
			return debris
	)
	var objects := func(side): return all[side].find_children("*", "VoxelObject", true, false)
	add_observer(0, server)
	_plant(server)
	server.set_block(TRUNK.position, VoxelWorld.AIR)
	all[0].drop_islands(TRUNK.grow(4))
	await join(client)
	var rest := Vector3(2, GROUND, 2)
	var is_at_rest := func(side):
		return objects.call(side).any(
			func(own): return own.global_position.distance_to(rest) < 0.05
		)
	await until(is_at_rest.bind(1))
	check_equal(objects.call(1)[0].get_block_data(Vector3i(0, 2, 0)), "carved")

	var observers := server.find_children("*", "VoxelObserver", false, false)
	observers.map(func(own): own.position.x = 900)
	await until(func(): return not objects.call(0) and not objects.call(1))
	observers.map(func(own): own.position.x = 0)
	await until(is_at_rest.bind(1))
	server.open_slot("another")
	await until(func(): return not objects.call(0))
	await settle(server)
	check_equal(server.get_edited_chunks().size(), 0)
	server.open_slot("debris")
	await until(is_at_rest.bind(0))
	await settle(server)
	check_equal(objects.call(0).size(), 1)


func _plant(world: VoxelWorld):
	world.fill_box(TRUNK, world.get_block_id(&"log"))
	world.set_block_data(TOP, "carved")
	world.set_block(TOP + Vector3i.UP, world.get_block_id(&"torch"))
