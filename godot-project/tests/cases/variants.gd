extends "../support/farm_case.gd"

const LOW := AABB(Vector3.ZERO, Vector3(1, 0.25, 1))
const FIXED := [
	"name",
	"properties",
	"variants",
	"orientation",
	"custom_data",
	"flow_reach",
	"flow_speed",
	"flow_makes_sources",
	"flow_reactions"
]


func test_a_variant_changes_shape_collision_rays_and_light():
	var machine := _machine(["plain", "slab", "boxes", "mesh", "tall", "ghost", "pool", "lamp"])
	var mesh := BoxMesh.new()
	mesh.size = Vector3(1, 0.5, 1)
	machine.add_variant({mode = "slab"}, {shape = VoxelBlock.SHAPE_SLAB})
	machine.add_variant({mode = "boxes"}, {shape = VoxelBlock.SHAPE_BOXES, boxes = [LOW]})
	machine.add_variant({mode = "mesh"}, {shape = VoxelBlock.SHAPE_MESH, mesh = mesh})
	machine.add_variant({mode = "tall"}, {collision_boxes = [TALL_POST]})
	machine.add_variant({mode = ["ghost", "pool"]}, {collision = false, ray_layers = 2})
	machine.add_variant({mode = "pool"}, {liquid = true, climbable = true})
	machine.add_variant({mode = "lamp"}, {light_emission = 12, light_color = Color.BLUE})
	var world := world_of([machine])
	world.daylight = 0.0
	var tops := {slab = 0.5, boxes = 0.25, mesh = 0.75, tall = 1.5, ghost = 0, pool = 0, lamp = 1}
	put(world, CELL, &"machine")
	for mode in tops.merged({plain = 1}):
		world.set_block_property(CELL, &"mode", mode)
		await settle(world)
		var top: float = tops.get(mode, 1)
		check_near(top_at(world, 4.5, 4.5), top)
		check_near(
			(await physics_ray(FEET + Vector3.UP * 4, FEET + Vector3.DOWN)).position.y, GROUND + top
		)
		var moved := world.move_box(walker_box(FEET + Vector3.UP * 4), Vector3.DOWN * 9)
		check_near(moved.travel.y, top - 4)
		check_equal([moved.submersion > 0, moved.can_climb], [mode == "pool", mode == "pool"])
		check_equal(world.get_block_light(CELL + Vector3i.UP), 11 if mode == "lamp" else 0)


func test_later_variants_win_field_by_field():
	var machine := _machine([0, 1, 2])
	machine.add_variant({}, {shape = VoxelBlock.SHAPE_SLAB, light_emission = 9})
	machine.add_variant({mode = [1, 2]}, {light_emission = 5})
	machine.add_variant({mode = 2}, {shape = VoxelBlock.SHAPE_CUBE})
	var world := world_of([machine])
	for expected in [[0, 0.5, 8], [1, 0.5, 4], [2, 1.0, 4]]:
		put(world, CELL, &"machine", {mode = expected[0]})
		await settle(world)
		check_near(top_at(world, 4.5, 4.5), expected[1])
		check_equal(world.get_block_light(CELL + Vector3i.UP), expected[2])


func test_every_field_can_vary_and_is_saved_even_at_its_default():
	var plain := VoxelBlock.new()
	var changes := {}
	for field in ClassDB.class_get_property_list(&"VoxelBlock", true):
		if field.usage & PROPERTY_USAGE_STORAGE and field.name not in FIXED:
			changes[field.name] = plain.get(field.name)
	var machine := _machine([0, 1])
	machine.shape = VoxelBlock.SHAPE_SLAB
	machine.collision_boxes = [TALL_POST]
	machine.add_variant({mode = 1}, changes)
	machine.add_variant({mode = 0}, {})
	for extension in ["tres", "res"]:
		var loaded: VoxelBlock = load(_saved(machine, "machine." + extension))
		for field in changes:
			check_equal(loaded.variants[0].get(field), changes[field])
			check_equal(loaded.variants[1].get(field), null)
		var world := world_of([loaded])
		for mode in 2:
			put(world, CELL, &"machine", {mode = mode})
			check_near(top_at(world, 4.5, 4.5), [1.5, 1.0][mode])


func test_a_variant_with_resources_loads_on_a_thread():
	var machine := _machine([0, 1])
	var strip := VoxelTexture.new()
	strip.albedo = load("res://addons/voxel_world/blocks/textures/wall.png")
	strip.variation_count = 3
	var changes := {shape = VoxelBlock.SHAPE_MESH, mesh = BoxMesh.new(), mesh_textures = [strip]}
	machine.add_variant({mode = 1}, changes.merged({collision_boxes = [LOW], top_texture = strip}))
	var path := _saved(set_of([machine, fence()]), "set.tres")
	check_equal(ResourceLoader.load_threaded_request(path, "", true), OK)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames(1)
	var world := world_of([])
	world.blocks = ResourceLoader.load_threaded_get(path)
	check_equal(world.blocks.blocks[1].variants[0].get(&"top_texture").variation_count, 3)
	put(world, CELL, &"machine", {mode = 1})
	check_near(top_at(world, 4.5, 4.5), 0.25)


func test_a_deep_duplicate_has_variants_of_its_own():
	var machine := _machine([0, 1])
	machine.add_variant({mode = 1}, {collision_boxes = [LOW], collision = true})
	var copy: VoxelBlock = machine.duplicate_deep()
	check_equal(copy.variants[0].get(&"collision"), true)
	copy.variants[0].get(&"collision_boxes").append(POST)
	copy.variants[0].condition.mode = 0
	copy.properties.mode.append(2)
	machine.duplicate(true).variants[0].set(&"collision", false)
	machine.duplicate().add_variant({}, {})
	check_equal(machine.variants.size(), 1)
	check_equal(machine.variants[0].condition, {mode = 1})
	check_equal(machine.variants[0].get(&"collision"), true)
	check_equal(machine.variants[0].get(&"collision_boxes"), [LOW])
	check_equal(machine.properties, {mode = [0, 1]})


func test_copies_of_the_built_in_set_share_nothing_that_a_script_would_change():
	var before := _described(VoxelBlockSet.create_default())
	for type in VoxelBlockSet.create_default().blocks:
		for list in [type.boxes, type.arms, type.collision_boxes, type.collision_arms]:
			list.append(LOW)
		type.mesh_textures.append(null)
		type.biome_tints[&"moon"] = Color.RED
		for values in type.properties.values():
			values.append(&"more")
		for variant in type.variants:
			variant.set(&"walk_cost", 3.0)
			variant.condition[&"more"] = 1
			if variant.get(&"collision_boxes"):
				variant.get(&"collision_boxes").append(LOW)
		type.variants.append(null)
		if type.texture is VoxelTexture:
			type.texture.frame_rate = 1.5
	var after := _described(VoxelBlockSet.create_default())
	for key in before:
		check(after[key] == before[key], key + " is shared")


func test_a_change_to_a_variant_shows_in_a_running_world():
	var machine := _machine([0, 1])
	var world := world_of([machine])
	put(world, CELL, &"machine", {mode = 1})
	await settle(world)
	var variant := machine.add_variant({mode = 1}, {shape = VoxelBlock.SHAPE_SLAB})
	var steps := [
		[func(): pass, 0.5, 0],
		[variant.set.bind(&"collision_boxes", [TALL_POST]), 1.5, 0],
		[variant.set.bind(&"light_emission", 9), 1.5, 8],
		[variant.set.bind(&"light_color", Color.RED), 1.5, 8],
		[variant.set.bind(&"collision_boxes", null), 0.5, 8],
		[variant.set.bind(&"condition", {mode = 0}), 1.0, 0],
	]
	for step in steps:
		step[0].call()
		await settle(world)
		var hit := await physics_ray(FEET + Vector3.UP * 4, FEET)
		check_near(hit.position.y, GROUND + step[1])
		check_equal(world.get_block_light(CELL + Vector3i.UP), step[2])


func _machine(modes: Array) -> VoxelBlock:
	return block(&"machine", {properties = {mode = modes}})


func _saved(resource: Resource, file_name: String) -> String:
	DirAccess.make_dir_recursive_absolute(output)
	check_equal(ResourceSaver.save(resource, output.path_join(file_name)), OK)
	return output.path_join(file_name)


func _described(types: VoxelBlockSet) -> Dictionary:
	var result := {}
	for type in types.blocks:
		var lists := [type.boxes, type.arms, type.collision_boxes, type.collision_arms]
		result[type.name + "'s boxes"] = str(lists, type.mesh_textures.size())
		result[type.name + "'s dictionaries"] = str(type.properties, type.biome_tints)
		result[type.name + "'s texture"] = type.texture.get(&"frame_rate") if type.texture else null
		var fields := [&"condition", &"collision_boxes", &"walk_cost"]
		var variants := type.variants.map(func(own): return fields.map(own.get) if own else null)
		result[type.name + "'s variants"] = str(variants)
	return result
