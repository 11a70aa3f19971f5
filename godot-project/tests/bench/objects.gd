extends "harness.gd"
## Objects, and a large schematic.


## Each turns and moves in every frame, against as many bare nodes that do.
func _objects() -> Dictionary:
	var world := VoxelWorld.new()
	world.view_distance = 96
	world.collision_distance = 0
	world.add_child(VoxelObserver.new())
	root.add_child(world)
	await settle_for_good(world)
	var holders := range(500).map(func(_index): return Node3D.new())
	holders.map(root.add_child)
	var without := await _mean_frame_ms(holders)
	var volumes := holders.map(func(_holder): return _lumpy(8))
	for index in holders.size():
		holders[index].add_child(MeshInstance3D.new())
		holders[index].get_child(0).mesh = volumes[index].create_mesh(null)
	var plain := await _mean_frame_ms(holders) - without
	for index in holders.size():
		holders[index].get_child(0).free()
		var object := VoxelObject.new()
		object.volume = volumes[index]
		holders[index].add_child(object)
	return {added_ms = await _mean_frame_ms(holders) - without, plain_meshes_ms = plain}


## From the call until the mesh and the shapes of a rigid body have followed.
func _object_edit() -> Dictionary:
	var body := RigidBody3D.new()
	var object := VoxelObject.new()
	object.volume = _lumpy(32)
	object.apply_mass = true
	body.add_child(object)
	root.add_child(body)
	var times := []
	while times.size() < 201:
		var way := Vector3(randf() - 0.5, randf() - 0.5, randf() - 0.5).normalized()
		var hit := object.raycast(body.to_global(Vector3.ONE * 16 + way * 30), -way, 30.0)
		await frames(1)
		var start := Time.get_ticks_usec()
		object.set_block(hit.cell if times.size() % 2 else hit.adjacent_cell, 1 - times.size() % 2)
		(func(): times.append((Time.get_ticks_usec() - start) / 1000.0)).call_deferred()
		await frames(1)
	times.sort()
	return {boxes = body.get_shape_owners().size(), edit_ms = times[100], edit_p90_ms = times[180]}


func _schematic() -> Dictionary:
	seed(1)
	var volume := VoxelVolume.new()
	volume.size = Vector3i(250, 160, 250)
	for number in 600:
		volume.get_block_type("minecraft:oak_stairs[variety=%d]" % number)
	# Short runs of any block, which is harder than a building.
	var blocks := PackedInt32Array()
	blocks.resize(250 * 250)
	var all := PackedInt32Array()
	for _layer in 160:
		for index in range(0, blocks.size(), 4):
			var block := randi() % 601 if randi() % 2 else 0
			for cell in 4:
				blocks[index + cell] = block
		all.append_array(blocks)
	volume.set_blocks(all)
	var path := folder.path_join("large.schem")
	volume.save_file(path)
	var loaded := VoxelVolume.new()
	var seconds := milliseconds_of(loaded.load_file.bind(path)) / 1000.0
	return {load_s = seconds if loaded.size == volume.size else INF}


## A ball of two kinds of block.
func _lumpy(side: int) -> VoxelVolume:
	var volume := VoxelVolume.new()
	volume.size = Vector3i.ONE * side
	var types := [&"stone", &"planks"].map(volume.get_block_type)
	for index in side ** 3:
		var cell := Vector3i(index % side, index / side % side, index / side / side)
		if (Vector3(cell) + Vector3.ONE * (0.5 - side / 2.0)).length() < side / 2.0:
			volume.set_block(cell, types.pick_random())
	return volume


func _mean_frame_ms(holders: Array) -> float:
	await frames(30)
	frame_costs.clear()
	for frame in 300:
		for index in holders.size():
			var heading := Basis(Vector3.UP, index + frame * 0.01)
			holders[index].transform = Transform3D(
				heading, heading * Vector3(index / 6.0, index % 40 - 20, 0)
			)
		await frames(1)
	return Array(frame_costs).reduce(func(sum, cost): return sum + cost) / 300
