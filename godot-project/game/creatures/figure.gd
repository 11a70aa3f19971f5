class_name Figure
extends MeshInstance3D
## A creature's body: one mesh of boxes, which the shader animates.
##
## So a creature is one draw call, and its legs move smoothly however seldom it has a turn.

const SHADER := preload("figure.gdshader")
const UNIT := 1.0 / 16.0

var _material := ShaderMaterial.new()


## `colors` replaces those of the limbs that it names. A clear one leaves its limb out.
func _init(species: Species, colors := {}) -> void:
	if colors not in species.meshes:
		species.meshes[colors] = build(species.limbs, species.neck, colors)
	mesh = species.meshes[colors]
	extra_cull_margin = 0.5
	material_override = _material
	_material.shader = SHADER
	_material.set_shader_parameter(&"phase", randf() * TAU)


## UV holds the y and z of a limb's pivot. UV2 holds how it swings, and whether it bows. The alpha
## of a limb that glows is 0.
static func build(limbs: Array[Limb], neck: Vector2, colors: Dictionary) -> ArrayMesh:
	var cube := BoxMesh.new().get_mesh_arrays()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for limb: Limb in limbs:
		var color: Color = colors.get(limb.resource_name, limb.color)
		if color.a == 0.0:
			continue
		var bows := limb.motion == Limb.Motion.HEAD
		var swing: float = [0.0, 1.0, -1.0, 0.0][limb.motion]
		var pivot := neck if bows else Vector2(limb.box.end.y, limb.box.get_center().z)
		surface.set_color(Color(color, float(not limb.glows)))
		surface.set_uv(pivot * UNIT)
		for side: float in [1.0, -1.0] if limb.is_paired else [1.0]:
			var center := limb.box.get_center() * Vector3(side, 1.0, 1.0)
			surface.set_uv2(Vector2(swing * side, float(bows)))
			for index: int in cube[Mesh.ARRAY_INDEX]:
				surface.set_normal(cube[Mesh.ARRAY_NORMAL][index])
				surface.add_vertex((center + cube[Mesh.ARRAY_VERTEX][index] * limb.box.size) * UNIT)
	return surface.commit()


## How far the legs swing and the head is down, in radians, and the pace of the strides.
func pose(angles_and_pace: Vector3) -> void:
	_material.set_shader_parameter(&"pose", angles_and_pace)


func show_light(light: Color) -> void:
	_material.set_shader_parameter(&"surroundings", light)


func flash() -> void:
	create_tween().tween_method(_show_pain, 0.7, 0.0, 0.35)


func _show_pain(amount: float) -> void:
	_material.set_shader_parameter(&"pain", amount)
