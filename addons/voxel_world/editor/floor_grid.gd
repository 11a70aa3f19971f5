@tool
extends MeshInstance3D
## The grid of the floor that building is locked to. It fades away from the mouse.

const Marker := preload("marker.gd")

const RADIUS := 14
const COLOR := Color(1.0, 0.85, 0.4)
## Keeps the lines off the faces of the blocks below.
const LIFT := 0.02


func _init() -> void:
	name = "FloorGrid"
	hide()
	Marker.prepare(self).vertex_color_use_as_albedo = true
	var lines := ImmediateMesh.new()
	lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for line: int in range(-RADIUS, RADIUS + 1):
		for step: int in range(-RADIUS, RADIUS):
			_add_line(lines, Vector2(line, step), Vector2(line, step + 1))
			_add_line(lines, Vector2(step, line), Vector2(step + 1, line))
	lines.surface_end()
	mesh = lines


func _add_line(lines: ImmediateMesh, from: Vector2, to: Vector2) -> void:
	for end: Vector2 in [from, to]:
		lines.surface_set_color(Color(COLOR, 1.0 - smoothstep(0.0, RADIUS, end.length())))
		lines.surface_add_vertex(Vector3(end.x, LIFT, end.y))
