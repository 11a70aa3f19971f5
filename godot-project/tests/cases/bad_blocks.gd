extends "../support/farm_case.gd"
## A block that makes no sense gets one message that names it, and the last valid set stays.

var _world: VoxelWorld


func _ready():
	_world = world_of([wheat()])
	put(_world, CELL, &"wheat", {age = 3})


func test_bad_properties():
	var cases := [
		["1024", {a = range(33), b = range(32)}],
		["1024", {a = range(200000)}],
		["empty", {age = []}],
		["only once", {age = [1, 1.0]}],
		["only once", {age = [true, "true"]}],
		["without any of", {age = ["a,b"]}],
		["without any of", {"a=b": [1]}],
		["name", {"": [1]}],
		["value", {age = [""]}],
		["a number, a boolean or a name", {age = [Vector2.ONE]}],
		["a number, a boolean or a name", {age = null}],
		["a number, a boolean or a name", {age = [[1, 2]]}],
		["orientation", {pose = [1, 2]}],
		["256", {"a".repeat(200): ["b".repeat(200)]}],
	]
	for case in cases:
		_check_refused(block(&"odd", {properties = case[1]}), case[0])
	var tilting := {properties = {age = range(200)}, orientation = VoxelBlock.ORIENTATION_ANY}
	_check_refused(block(&"odd", tilting), "1024")


func test_too_many_values_in_the_whole_set():
	var others := [&"a", &"b", &"c"].map(
		func(own): return block(own, {properties = {n = range(1024)}})
	)
	_check_refused(block(&"odd", {properties = {n = range(1024)}}), "4095", others)


func test_bad_variants():
	var cases := [
		['"colour"', {colour = 1}, {}],
		["one of 0, 1", {age = 2}, {}],
		["one of 0, 1", {age = [0, 9]}, {}],
		['"pose"', {pose = &"sideways"}, {}],
		["a number, a boolean or a name", {age = null}, {}],
		["light_emission", {age = 1}, {light_emission = 16}],
		["light_emission", {age = 1}, {light_emission = "bright"}],
		["texture", {age = 1}, {texture = BoxMesh.new()}],
		["boxes", {age = 1}, {shape = VoxelBlock.SHAPE_BOXES}],
		["collision_boxes", {age = 1}, {collision_boxes = POST}],
		["collision_boxes", {age = 1}, {collision_boxes = [1]}],
		["mesh", {age = 1}, {shape = VoxelBlock.SHAPE_MESH}],
		["shape", {age = 1}, {shape = 99}],
	]
	for case in cases:
		var odd := block(&"odd", {properties = {age = [0, 1]}})
		odd.add_variant(case[1], case[2])
		_check_refused(odd, case[0])


func test_a_variant_for_a_field_that_cannot_vary_is_not_added():
	var odd := block(&"odd")
	for field in ["name", "orientation", "texure", "resource_name", "script", 7]:
		check_equal(odd.add_variant({}, {field: 1}), null)
		check_message('"odd"')
	check(odd.variants.is_empty())


func test_bad_boxes():
	var outside := [
		AABB(),
		AABB(Vector3.ZERO, Vector3(1, 2.5, 1)),
		AABB(Vector3.ZERO, Vector3(16, 16, 16)),
		AABB(Vector3.ONE / -2, Vector3.ONE),
		AABB(Vector3.ONE, -Vector3.ONE),
		AABB(Vector3.ZERO, Vector3(NAN, 1, 1)),
	]
	for field in [&"boxes", &"arms", &"collision_boxes", &"collision_arms"]:
		for box in outside:
			var odd := fence(&"odd")
			odd.set(field, [box])
			_check_refused(odd, "a box")
	_check_refused(boxes(&"odd", []), "boxes")
	_check_refused(boxes(&"odd", range(33).map(func(_index): return POST)), "32")
	_check_refused(boxes(&"odd", [POST], {collision_arms = [TALL_RAIL]}), "arms")
	_check_refused(
		boxes(&"odd", [TALL_POST], {orientation = VoxelBlock.ORIENTATION_AXIS}), "tilted"
	)


func test_bad_numbers():
	for cost in [0.5, -1.0, NAN, INF]:
		_check_refused(block(&"odd", {walk_cost = cost}), "walk_cost")
	for orientation in [-1, 5]:
		_check_refused(block(&"odd", {orientation = orientation}), "orientation")
	_check_refused(block(&"odd", {biome_tints = {plains = "green"}}), "biome_tints")


func test_bad_strips():
	var cases := [
		["16 x 40", {albedo = picture(16, 40), frame_count = 3}],
		["16 x 16", {frame_count = 2}],
		["48 x 32", {albedo = picture(48, 32), frame_count = 3, variation_count = 2}],
		["normal", {albedo = picture(16, 48), frame_count = 3, normal = picture(16, 32)}],
		["emission", {albedo = picture(48, 16), variation_count = 3, emission = picture(32, 16)}],
		["frame_count", {frame_count = 0}],
		["frame_count", {frame_count = 1 << 40}],
		["variation_count", {variation_count = -1}],
		["frame_rate", {frame_rate = NAN}],
		["emission_energy", {emission_energy = -1.0}],
	]
	for case in cases:
		_check_refused(block(&"odd", {texture = _strip(case[1])}), case[0])


func test_a_map_may_be_one_tile_for_a_square_grid():
	var fields := {frame_count = 2, variation_count = 2, normal = picture(7, 7)}
	_world.blocks = set_of([wheat(), block(&"odd", {texture = _strip(fields)})])
	check_equal(_world.get_block_id(&"odd"), 3)


func test_a_strip_that_holds_itself_or_nothing_gets_a_message():
	var strip := _strip({albedo = null})
	strip.albedo = strip
	check_message("a plain texture")
	_world.blocks = set_of([wheat(), block(&"odd", {texture = strip})])
	check_equal(_world.get_block_id(&"odd"), 3)
	check_message("placeholder")


func test_an_animated_texture_is_told_what_to_use():
	var animated: Texture2D = ClassDB.instantiate(&"AnimatedTexture")
	animated.set_frame_texture(0, picture(16, 16))
	_world.blocks = set_of([wheat(), block(&"odd", {texture = animated})])
	check_equal(_world.get_block_id(&"odd"), 3)
	_check_logged("VoxelTexture")


func test_a_name_that_reads_as_values_of_another_block_is_refused():
	_world.blocks = set_of([wheat(), block(&"wheat[age=3]")])
	check_equal(_world.get_block_property(CELL, &"age"), 3)
	check_message("wheat[age=3]")


func test_a_mended_block_is_taken_up():
	var odd := block(&"odd", {texture = _strip({frame_count = 2})})
	_check_refused(odd, "frame_count")
	odd.texture.albedo = picture(16, 32)
	check_equal(_world.get_block_id(&"odd"), 3)


func _strip(fields: Dictionary) -> VoxelTexture:
	var strip := VoxelTexture.new()
	strip.albedo = picture(16, 16)
	for field in fields:
		strip.set(field, fields[field])
	return strip


func _check_refused(odd: VoxelBlock, text: String, others := []):
	_world.blocks = set_of([wheat()] + others + [odd])
	check(_world.get_block_id(&"odd") == -1, "it was accepted despite '%s'" % text)
	check_equal(_world.get_block_property(CELL, &"age"), 3)
	_check_logged(text)


func _check_logged(text: String):
	var messages: Array[String] = errors.take()
	var is_right := messages.size() == 1 and text in messages[0] and '"odd' in messages[0]
	check(is_right, "logged %s, expected one message with the block and '%s'" % [messages, text])
