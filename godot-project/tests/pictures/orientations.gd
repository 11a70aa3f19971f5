extends "base/sample_case.gd"
## A block in each of the 24 orientations, against six of Godot's own quads that are turned alike.

const FACES := {
	left_texture = Vector3.LEFT,
	right_texture = Vector3.RIGHT,
	bottom_texture = Vector3.DOWN,
	top_texture = Vector3.UP,
	front_texture = Vector3.FORWARD,
	back_texture = Vector3.BACK,
}
const TERRAIN := 1
const QUADS := 2
const ITEMS := 4
## A normal map's four quarters lean four ways.
const SLOPES := [
	Color(0.75, 0.5, 0.93), Color(0.5, 0.75, 0.93), Color(0.3, 0.4, 0.95), Color(0.6, 0.3, 0.95)
]

## Where each block is, and how it is turned.
var _places: Array[Transform3D] = []


func test_textures_turn_with_cubes_boxes_and_items():
	var block := new_block(&"die")
	var own := [Color.WHITE, Color.YELLOW, Color.CYAN, Color.MAGENTA, Color.RED, Color.BLUE]
	var materials := []
	for face in FACES:
		block.set(face, texture_of([Color.RED, Color.GREEN, Color.BLUE, own.pop_back()], 2))
		materials.append(_plain_material())
		materials[-1].albedo_texture = block.get(face)
	var world := _world_of_24(block)
	_add_quads(materials)
	var same_hue := func(a, b): return hue_of(a) == hue_of(b) and hue_of(a) != "k"
	var expected := await _read(world, QUADS)
	_check_alike(await _read(world, TERRAIN, "orientations"), expected, same_hue, "cubes")
	_add_items(world)
	_check_alike(await _read(world, ITEMS), expected, same_hue, "items")
	block.boxes = [AABB(Vector3.ONE * 0.02, Vector3.ONE * 0.96)]
	block.shape = VoxelBlock.SHAPE_BOXES
	_check_alike(await _read(world, TERRAIN), expected, same_hue, "boxes")


func test_a_shaders_normal_map_is_right_on_every_face():
	var material := _white_material("NORMAL_MAP = texture(bumps, VOXEL_UV).rgb;")
	material.set_shader_parameter(&"bumps", texture_of(SLOPES, 2))
	await _check_normals(new_block(&"bumpy", {material = material}), "shader_normals")


func test_a_textures_normal_map_is_right_on_every_face():
	var texture := voxel_texture({albedo = texture_of([Color.WHITE], 1)})
	texture.normal = texture_of(SLOPES, 2)
	var block := new_block(&"bumpy", {texture = texture, material = _white_material("")})
	await _check_normals(block, "texture_normals")


## Three suns of three colours make each normal a colour of its own.
func _check_normals(block: VoxelBlock, title: String):
	environment.ambient_light_energy = 0.0
	for index in 3:
		var sun := DirectionalLight3D.new()
		sun.light_color = [Color.RED, Color.GREEN, Color.BLUE][index]
		sun.basis = Basis(Vector3.BACK, index * TAU / 3.0) * Basis(Vector3.RIGHT, 0.5)
		camera.add_child(sun)
	var world := _world_of_24(block)
	var material := _plain_material()
	material.normal_enabled = true
	material.normal_texture = texture_of(SLOPES, 2)
	_add_quads(FACES.keys().map(func(_face): return material))
	var expected := await _read(world, QUADS)
	check(gap_between(expected[0], expected[1]) > 0.1, "the map does not show")
	var is_near := func(a, b): return gap_between(a, b) < 0.06
	_check_alike(await _read(world, TERRAIN, title), expected, is_near, "loose chunks")
	await wait_for_batches(world)
	_check_alike(await _read(world, TERRAIN), expected, is_near, "batches")
	_add_items(world)
	_check_alike(await _read(world, ITEMS), expected, is_near, "items")
	block.boxes = [AABB(Vector3.ONE * 0.02, Vector3.ONE * 0.96)]
	block.shape = VoxelBlock.SHAPE_BOXES
	_check_alike(await _read(world, TERRAIN), expected, is_near, "boxes")


func _world_of_24(block: VoxelBlock) -> VoxelWorld:
	block.orientation = VoxelBlock.ORIENTATION_ANY
	var world := empty_world([block])
	world.lighting = false
	for top in FACES.values():
		for back in FACES.values().filter(func(way): return way.dot(top) == 0.0):
			var cell := Vector3i(_places.size() % 6 * 3 - 8, 0, _places.size() / 6 * 3 - 5)
			_places.append(Transform3D(Basis(top.cross(back), top, back), world.map_to_local(cell)))
			world.set_block(cell, 1)
			world.set_block_basis(cell, _places[-1].basis)
	return world


## It leaves out the blocks' shading by side, which Godot's own material lacks.
func _white_material(more: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	var lines := [
		"shader_type spatial;",
		INCLUDE,
		"uniform sampler2D bumps : filter_nearest;",
		"void vertex() { VOXEL_VERTEX }",
		"void fragment() { VOXEL_SHADE(vec3(1.0)) %s }" % more,
	]
	material.shader.code = "\n".join(lines)
	return material


func _plain_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	return material


func _add_quads(materials: Array):
	for index in 6:
		var out: Vector3 = FACES.values()[index]
		var up := Vector3.UP if out.y == 0.0 else Vector3.FORWARD
		var quad := QuadMesh.new()
		quad.material = materials[index]
		for place in _places:
			show_mesh(quad, place * Transform3D(up.cross(out), up, out, out * 0.5)).layers = QUADS


func _add_items(world: VoxelWorld):
	var mesh := world.create_block_mesh(1)
	for place in _places:
		show_mesh(mesh, place).layers = ITEMS


## The colour of each quarter of each face of each block, seen from above and then from below.
func _read(world: VoxelWorld, layer: int, title := "") -> Array:
	var colors := []
	camera.size = 14.0
	camera.cull_mask = layer
	for sun in camera.get_children():
		sun.layers = layer
	for side in [1.0, -1.0]:
		camera.look_at_from_position(Vector3.ONE * 55.0 * side, Vector3.ZERO)
		var picture := await take_picture(world, title if side > 0.0 else "")
		for place in _places:
			for axis in 3:
				for quarter in 4:
					var offset := Vector3.ZERO
					offset[axis] = side * 0.5
					offset[(axis + 1) % 3] = quarter % 2 * 0.5 - 0.25
					offset[(axis + 2) % 3] = quarter / 2 * 0.5 - 0.25
					colors.append(color_at(picture, place.origin + offset))
	return colors


func _check_alike(actual: Array, expected: Array, is_alike: Callable, what: String):
	var wrong := range(actual.size()).filter(
		func(at): return not is_alike.call(actual[at], expected[at])
	)
	var first := wrong.slice(0, 3).map(func(at): return [at, actual[at], expected[at]])
	check(wrong.is_empty(), "%s: %d of %d differ: %s" % [what, wrong.size(), actual.size(), first])
