extends "case.gd"
## The base of tests of sources.


## A small world in the tree, which streams only once it has an observer.
func world_of(source: Resource, world_seed := 0) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.source = source
	world.world_seed = world_seed
	world.view_distance = 32
	world.collision_distance = 0
	world.save_folder = output
	add_child(world)
	return world


## Bare hills from -40 to 24.
func hills() -> VoxelNoiseSource:
	var source := VoxelNoiseSource.new()
	source.noise = FastNoiseLite.new()
	return source


func curve_through(points: Array) -> Curve:
	var curve := Curve.new()
	for point in points:
		curve.add_point(point, 0.0, 0.0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return curve


## A structure of bricks, three high, with the marker `top`.
func pillars(placement: int, frequency: float) -> VoxelStructure:
	var template := VoxelTemplate.new()
	template.volume = VoxelVolume.new()
	template.volume.size = Vector3i(1, 3, 1)
	var bricks := template.volume.get_block_type(&"bricks")
	template.volume.fill_box(AABB(Vector3.ZERO, template.volume.size), bricks)
	template.markers = {top = Vector3i(0, 2, 0)}
	var structure := VoxelStructure.new()
	structure.name = &"pillar"
	structure.placement = placement
	structure.frequency = frequency
	structure.templates.append(template)
	return structure


func name_at(world: VoxelWorld, cell: Vector3i) -> StringName:
	return world.get_block_name(world.get_block(cell))


## The area of that radius around a cell, over the heights that terrain has.
func around(cell: Vector3i, radius: int) -> AABB:
	return AABB(
		Vector3(cell.x - radius, -64, cell.z - radius), Vector3(radius * 2, 160, radius * 2)
	)


## It is equal for equal blocks, whatever ids they have.
func fingerprint(world: VoxelWorld, area := around(Vector3i.ZERO, 16)) -> Array:
	var volume := world.copy(area)
	var numbers := volume.get_blocks()
	var types := []
	for number in volume.block_names:
		types.append([str(volume.block_names[number]), numbers.count(number), numbers.find(number)])
	types.sort()
	var heights := range(area.size.x).map(
		func(x): return world.get_surface_height(int(area.position.x) + x, int(area.position.z) + x)
	)
	return [types, heights]


## A slot is made on the world's source, and opened again after `change`.
func check_slot_keeps_its_terrain(world: VoxelWorld, change: Callable):
	var mismatches := record(world.source_mismatch)
	check_equal(world.open_slot("slot"), OK)
	world.set_block(Vector3i(0, 90, 0), world.get_block_id(&"bricks"))
	var before := fingerprint(world)
	check_equal(world.close_slot(), OK)
	change.call()
	world.set_block(Vector3i(0, 90, 0), world.get_block_id(&"bricks"))
	check(fingerprint(world) != before, "the change does nothing")
	check_equal(world.open_slot("slot"), OK)
	check_equal(fingerprint(world), before)
	await frames(2)
	check_equal(mismatches, [])
