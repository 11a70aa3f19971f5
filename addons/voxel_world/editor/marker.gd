@tool
extends MeshInstance3D
## A see-through box or ball that marks cells in the viewport.

## Keeps its faces off those of the blocks.
const MARGIN := 0.02

var _box := BoxMesh.new()
var _ball := SphereMesh.new()
var _edges := MeshInstance3D.new()


func _init() -> void:
	hide()
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	material_override = _new_material()
	_edges.mesh = ArrayMesh.new()
	var edges := BoxShape3D.new().get_debug_mesh().surface_get_arrays(0)
	_edges.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, edges)
	_edges.cast_shadow = SHADOW_CASTING_SETTING_OFF
	_edges.material_override = _new_material()
	_edges.material_override.no_depth_test = true
	add_child(_edges)


func mark(grid: Transform3D, area: AABB, color: Color, is_round := false) -> void:
	var size := area.size + Vector3.ONE * MARGIN
	global_transform = grid.translated_local(area.get_center()).scaled_local(size)
	mesh = _ball if is_round else _box
	material_override.albedo_color = Color(color, 0.3)
	_edges.material_override.albedo_color = color
	_edges.visible = not is_round
	show()


func _new_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.disable_fog = true
	return material
