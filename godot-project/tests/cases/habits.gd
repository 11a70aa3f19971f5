extends "../support/case.gd"
## What a script expects of any class of Godot's.

enum Own { FIRST, SECOND }


func test_constants_are_in_enums_and_still_plain_numbers():
	var shape: VoxelBlock.Shape = VoxelBlock.SHAPE_STAIRS
	var block := VoxelBlock.new()
	block.shape = shape
	check_equal(block.shape, 2)
	block.shape = Own.SECOND
	check(block.shape == VoxelBlock.Shape.SHAPE_SLAB)
	var enums := {
		VoxelBlock = {Shape = 6, Transparency = 3, Orientation = 5},
		VoxelStructure = {Placement = 4},
		VoxelWorld = {DebugDraw = 2},
	}
	for type in enums:
		for own in enums[type]:
			check_equal(ClassDB.class_get_enum_constants(type, own).size(), enums[type][own])
	check(ClassDB.is_class_enum_bitfield(&"VoxelWorld", &"DebugDraw"))


func test_untyped_arrays_are_converted_and_typed_ones_shared():
	var cases := [
		[VoxelBlockSet.new(), &"blocks", VoxelBlock.new()],
		[VoxelLandscape.new(), &"biomes", VoxelBiome.new()],
		[VoxelLandscape.new(), &"ores", VoxelOre.new()],
		[VoxelBiome.new(), &"structures", VoxelStructure.new()],
		[VoxelStructure.new(), &"templates", VoxelTemplate.new()],
		[VoxelStructure.new(), &"pieces", VoxelTemplate.new()],
	]
	for case in cases:
		var owner_of_list = case[0]
		owner_of_list[case[1]] = [case[2], null]
		var list: Array = owner_of_list[case[1]]
		check(list == [case[2], null] and list.get_typed_class_name() == case[2].get_class())

		owner_of_list.call("set_" + case[1], [case[2], 7])
		check_message("7 at index 1")
		check(is_same(owner_of_list[case[1]], list))

		var typed := list.duplicate()
		owner_of_list[case[1]] = typed
		check(is_same(owner_of_list[case[1]], typed))
	var typed_owner := VoxelBlockSet.new()
	var untyped: Array = [VoxelBlock.new()]
	typed_owner.blocks = untyped
	check_equal(typed_owner.blocks.size(), 1)


func test_generate_is_a_virtual_method():
	var methods := ClassDB.class_get_method_list(&"VoxelScriptedSource", true)
	var generate: Dictionary = methods.filter(func(own): return own.name == "_generate")[0]
	check(generate.flags & METHOD_FLAG_VIRTUAL)
	var names: Array = generate.args.map(func(argument): return argument.name)
	check_equal(names, ["volume", "origin", "world_seed"])


## In a process of its own, since a script error in this one's log would fail the run.
func test_a_wrong_signature_of_generate_does_not_compile():
	var printed := run_program("compile_signatures.gd")
	check("compiled: [true, true, false, false, false]" in printed, printed)
	check("_generate(VoxelVolume, Vector3i, int) -> VoxelVolume" in printed, printed)


func test_biomes_ores_and_structures_are_listed_by_name():
	var landscape := VoxelLandscape.new()
	var biome := landscape.biomes[0]
	check_equal([biome.resource_name, landscape.ores[0].resource_name], ["plains", "coal_ore"])
	check_equal(biome.structures[0].resource_name, String(biome.structures[0].name))
	biome.name = &"meadow"
	check_equal(biome.resource_name, "meadow")
	biome.resource_name = "Where it all begins"
	biome.name = &"heath"
	check_equal(biome.resource_name, "Where it all begins")


func test_a_disabled_world_is_read_and_edited_but_builds_nothing():
	var world := flat_world()
	await settle(world)
	world.process_mode = Node.PROCESS_MODE_DISABLED
	var before := world.get_stats()
	var body := preload("../support/walker.gd").new()
	body.position = Vector3(5000, GROUND + 1, 0)
	add_child(body)
	world.track_body(body)
	check_equal(world.set_block(Vector3i(0, GROUND, 0), 1), OK)
	await physics_steps(5)
	check_equal(world.get_block(Vector3i(0, GROUND, 0)), 1)
	check_equal(world.get_stats().colliders, before.colliders)
	check_near((await physics_ray(Vector3(9.5, 90, 0.4), Vector3(9.5, 1, 0.4))).position.y, GROUND)
	world.process_mode = Node.PROCESS_MODE_INHERIT
	await physics_steps(60)
	check_near(body.position.y, GROUND, 0.05)


## A project's `class_name Workbench` would win over a constant of that name that is used as a type.
func test_the_addons_scripts_use_no_type_name_that_a_game_is_likely_to_take():
	var declared := RegEx.create_from_string(r"(?m)^(?:const|enum|class) (?!Voxel)([A-Z][a-z]\w*)")
	var folders := ["res://addons/voxel_world"]
	while folders:
		var folder: String = folders.pop_back()
		folders.append_array(Array(DirAccess.get_directories_at(folder)).map(folder.path_join))
		for file in Array(DirAccess.get_files_at(folder)).filter(
			func(own): return own.ends_with(".gd")
		):
			var code := FileAccess.get_file_as_string(folder.path_join(file))
			for found in declared.search_all(code):
				var as_type := r'(?m)^[^#"\n]*(: |-> |\[| as | is )%s\b(?!\.(new|[a-z_]+\(|[A-Z_]+\b))'
				var use := RegEx.create_from_string(as_type % found.get_string(1)).search(code)
				check(use == null, "%s has %s as a type" % [file, found.get_string(1)])
