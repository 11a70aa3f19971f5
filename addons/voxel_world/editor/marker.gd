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
	prepare(self)
	prepare(_edges).no_depth_test = true
	_edges.mesh = ArrayMesh.new()
	var edges := BoxShape3D.new().get_debug_mesh().surface_get_arrays(0)
	_edges.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, edges)
	add_child(_edges)


## Gives `instance` a see-through material that light and fog leave alone, and returns that.
static func prepare(instance: MeshInstance3D) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.disable_fog = true
	# Or water would be drawn over it.
	material.render_priority = 1
	instance.material_override = material
	instance.cast_shadow = SHADOW_CASTING_SETTING_OFF
	return material


func mark(grid: Transform3D, area: AABB, color: Color, is_round := false) -> void:
	var size := area.size + Vector3.ONE * MARGIN
	global_transform = grid.translated_local(area.get_center()).scaled_local(size)
	mesh = _ball if is_round else _box
	material_override.albedo_color = Color(color, 0.3)
	_edges.material_override.albedo_color = color
	_edges.visible = not is_round
	show()


func outline(grid: Transform3D, area: AABB, color: Color) -> void:
	mark(grid, area, color)
	mesh = null
