class_name Figure
extends MeshInstance3D
## A creature's body: one mesh of boxes, which the shader animates.
##
## So a creature is one draw call, and its legs move smoothly however seldom it has a turn.

const SHADER := preload("figure.gdshader")
const UNIT := 1.0 / 16.0

var _material := ShaderMaterial.new()


func _init(species: Species) -> void:
	if not species.mesh:
		species.mesh = _build(species)
	mesh = species.mesh
	extra_cull_margin = 0.5
	material_override = _material
	_material.shader = SHADER
	_material.set_shader_parameter(&"phase", randf() * TAU)


## `stride` is how far the legs swing and `bow` how far the head is down, both in radians.
func pose(stride: float, bow: float, is_running: bool) -> void:
	_material.set_shader_parameter(&"pose", Vector3(stride, bow, 16.0 if is_running else 8.0))


func show_light(light: Color) -> void:
	_material.set_shader_parameter(&"surroundings", light)


## UV holds the y and z of a limb's pivot. UV2 holds how it swings, and whether it bows.
static func _build(species: Species) -> ArrayMesh:
	var cube := BoxMesh.new().get_mesh_arrays()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for limb: Limb in species.limbs:
		var bows := limb.motion == Limb.Motion.HEAD
		var swing: float = [0.0, 1.0, -1.0, 0.0][limb.motion]
		var pivot := species.neck if bows else Vector2(limb.box.end.y, limb.box.get_center().z)
		for side: float in [1.0, -1.0] if limb.is_paired else [1.0]:
			var center := limb.box.get_center() * Vector3(side, 1.0, 1.0)
			for index: int in cube[Mesh.ARRAY_INDEX]:
				surface.set_color(limb.color)
				surface.set_normal(cube[Mesh.ARRAY_NORMAL][index])
				surface.set_uv(pivot * UNIT)
				surface.set_uv2(Vector2(swing * side, float(bows)))
				surface.add_vertex((center + cube[Mesh.ARRAY_VERTEX][index] * limb.box.size) * UNIT)
	return surface.commit()
