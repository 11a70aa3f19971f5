extends "../support/case.gd"

const OVERHEAD := preload("res://godot-project/examples/overhead/overhead.tscn")

var _region := NavigationRegion3D.new()


func _ready():
	_region.navigation_mesh = NavigationMesh.new()
	_region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	add_child(_region)


func test_a_level_under_a_moved_region_has_its_floors_in_the_right_place():
	_region.position = Vector3(300, 7, -40)
	_region.rotation.y = 0.5
	for size in [Vector3.ONE, Vector3(-1, 1, 1)]:
		var world := _level()
		world.position = Vector3(5, 2, 1)
		world.scale = size
		world.cell_size = 2.0
		var floors := _bake(world.global_transform)
		# The agent's radius is left free at the rim, and Godot's floors lie a little high.
		check_near(floors.position, Vector3(0.5, 6.5, 0.5), 0.8)
		check_near(floors.end, Vector3(23.5, 6.5, 19.5), 0.8)
		world.free()


func test_an_endless_world_is_baked_within_the_box_though_none_of_it_is_streamed():
	var world := new_flat_world()
	world.top_level = true
	_region.add_child(world)
	_region.position = Vector3(9000, GROUND, -7000)
	_region.rotation.y = PI / 2
	_region.navigation_mesh.filter_baking_aabb = AABB(Vector3(0, -4, 0), Vector3(40, 8, 10))
	_region.navigation_mesh.filter_baking_aabb_offset = Vector3(100, 0, 0)
	var floors := _bake(Transform3D.IDENTITY)
	check_near(floors.position, Vector3(9000.5, GROUND + 0.5, -7139.5), 0.8)
	check_near(floors.end, Vector3(9009.5, GROUND + 0.5, -7100.5), 0.8)
	check_equal(world.get_stats().colliders, 0)


func test_the_faces_of_other_nodes_are_kept():
	var body := StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = BoxShape3D.new()
	body.get_child(0).shape.size = Vector3(8, 6, 8)
	body.position.x = -10
	_region.add_child(body)
	_level()
	_region.navigation_mesh.filter_baking_aabb = AABB(Vector3.ONE * -30, Vector3.ONE * 60)
	var floors := _bake(Transform3D.IDENTITY)
	check_near(floors.position, Vector3(-13.5, 3.5, -3.5), 0.8)
	check_near(floors.end, Vector3(11.5, 3.5, 9.5), 0.8)


func test_the_collision_mask_counts_only_where_colliders_are_parsed():
	_level().collision_layer = 2
	_region.navigation_mesh.geometry_collision_mask = 1
	check(not _bake(Transform3D.IDENTITY).has_surface())
	_region.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_BOTH
	check(_bake(Transform3D.IDENTITY).has_surface())


func test_an_endless_world_without_a_box_names_the_fix():
	_region.add_child(new_flat_world())
	check(not _bake(Transform3D.IDENTITY).has_surface())
	check_message("filter_baking_aabb")


func test_a_scripted_sources_blocks_are_baked():
	scripted_world().reparent(_region)
	_region.navigation_mesh.filter_baking_aabb = AABB(Vector3(800, 40, 0), Vector3.ONE * 16)
	check_near(_bake(Transform3D.IDENTITY).get_center(), Vector3(808, 49.5, 8), 0.5)


func test_the_examples_walker_finds_its_way_and_again_after_an_edit():
	var example := OVERHEAD.instantiate()
	add_child(example)
	# So that the map has a new mesh by the next step, however busy the machine is. It is a new map,
	# since one that is switched over in the middle of a build never changes again.
	var owner_of_map := World3D.new()
	var map := owner_of_map.navigation_map
	NavigationServer3D.map_set_use_async_iterations(map, false)
	example.region.set_navigation_map(map)
	example.walker.agent.set_navigation_map(map)
	NavigationServer3D.region_set_use_async_iterations(example.region.get_rid(), false)
	var start: Vector3 = example.walker.position
	var world: VoxelWorld = example.world
	world.fill_box(AABB(start + Vector3(-2, -1, -8), Vector3(20, 1, 16)), 1)
	world.fill_box(AABB(start + Vector3(-2, 0, -8), Vector3(20, 12, 16)), VoxelWorld.AIR)
	await _baked(example.region)
	check(await _walk(example.walker, start + Vector3(14, 0, 0)) < 1.0)

	world.fill_box(AABB(start + Vector3(7, 0, -5), Vector3(1, 4, 10)), 1)
	await _baked(example.region)
	check(await _walk(example.walker, start) > 5.0, "it went through the wall")
	example.free()


## A floor of 12 x 3 x 10 blocks under the region.
func _level() -> VoxelWorld:
	var volume := VoxelVolume.new()
	volume.size = Vector3i(12, 8, 10)
	volume.fill_box(AABB(Vector3.ZERO, Vector3(12, 3, 10)), volume.get_block_type(&"stone"))
	var world := VoxelWorld.new()
	world.source = volume
	_region.add_child(world)
	return world


## Returns the box around the navigation mesh, in the given space.
func _bake(space: Transform3D) -> AABB:
	_region.bake_navigation_mesh(false)
	var to_space := space.affine_inverse() * _region.global_transform
	var corners := to_space * _region.navigation_mesh.get_vertices()
	if corners.is_empty():
		return AABB()
	return Array(corners).reduce(
		func(box, at): return box.expand(at), AABB(corners[0], Vector3.ZERO)
	)


## Waits until the map has the last of the bakes that are due.
func _baked(region: NavigationRegion3D):
	# There is a frame with no bake between one and the next.
	var quiet_frames := 0
	while quiet_frames < 3:
		await frames(1)
		quiet_frames = 0 if region.is_baking() else quiet_frames + 1
	await physics_steps(3)


## Returns how far it strayed along z.
func _walk(walker: Node3D, goal: Vector3) -> float:
	var strayed := 0.0
	walker.agent.target_position = goal
	for _step in 600:
		await physics_steps(1)
		strayed = maxf(strayed, absf(walker.position.z - goal.z))
	check_near(walker.position, goal, 1.1)
	return strayed
