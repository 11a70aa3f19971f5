@tool
extends SceneTree
## Builds a scene in the editor and saves it there, with a volume in a file of each kind.

const Files := preload("files.gd")


func _initialize():
	var path := Files.new_path("editor")
	if not path:
		quit(1)
		return
	DirAccess.make_dir_absolute(path)
	await create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame

	var scene := Node3D.new()
	scene.name = "Scene"
	EditorInterface.add_root_node(scene)
	var world := _add_world(scene, "Landscape")
	var volume := _build_on_landscape(world)
	_build_level(_add_world(scene, "Level"), volume.duplicate())
	await process_frame

	EditorInterface.save_scene_as(path.path_join("scene.tscn"), false)
	ResourceSaver.save(volume, path.path_join("volume.tres"))
	ResourceSaver.save(volume, path.path_join("volume.res"))
	EditorInterface.close_scene()
	await process_frame
	quit()


func _add_world(scene: Node, name: String) -> VoxelWorld:
	var world := VoxelWorld.new()
	world.name = name
	world.view_distance = 16
	scene.add_child(world)
	world.owner = scene
	return world


## Returns a copy of a part of what it built.
func _build_on_landscape(world: VoxelWorld) -> VoxelVolume:
	world.world_seed = 1234
	world.fill_box(AABB(Vector3(-1, 100, -1), Vector3(3, 1, 2)), world.get_block_id(&"planks"))
	world.set_block(Vector3i(0, 101, 0), world.get_block_id(&"roof_stairs"), 7)
	world.set_block(Vector3i(3, -9, 3), VoxelWorld.AIR)
	world.set_block_data(Vector3i(0, 101, 0), {sign = "Welcome", uses = 2})
	world.set_chunk_data(Vector3i(0, 6, 0), [&"spawner", 1.5])
	return world.copy(AABB(Vector3(-1, 100, -1), Vector3(3, 2, 2)))


## Its block set refers to the addon's textures, mesh and shader by their paths.
func _build_level(world: VoxelWorld, volume: VoxelVolume):
	var ruby := VoxelBlock.new()
	ruby.name = &"ruby"
	ruby.tint = Color.RED
	ruby.shape = VoxelBlock.SHAPE_SLAB
	ruby.light_emission = 9
	ruby.custom_data = {hardness = 3.0}
	var blocks := VoxelBlockSet.create_default()
	blocks.blocks.append(ruby)
	world.blocks = blocks
	world.source = volume
	world.draw_bounds = false
	world.cell_size = 0.5
	world.set_block(Vector3i(0, 1, 0), world.get_block_id(&"ruby"), 4)
