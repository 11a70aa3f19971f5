@tool
extends Node3D
## What the tool in hand shows at the mouse: a mark on the cells, and a few words.

signal caption_changed

const VoxelAim := preload("aim.gd")
const VoxelGhost := preload("ghost.gd")
const Marker := preload("marker.gd")

## From the mouse to the caption's corner, clear of the pointer.
const CAPTION_OFFSET := Vector2(22, 20)

var world: VoxelWorld:
	set(value):
		world = value
		# It holds on to the last world's blocks, and a copy of their textures.
		if _ghost:
			_ghost.queue_free()
			_ghost = null
var caption: String:
	set(value):
		caption = value
		caption_changed.emit()

var _marker := Marker.new()
var _ring := MeshInstance3D.new()
var _ghost: VoxelGhost


func _init() -> void:
	name = "VoxelCursor"
	var material := Marker.prepare(_ring)
	material.no_depth_test = true
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_ring.mesh = ImmediateMesh.new()
	add_child(_marker)
	add_child(_ring)


static func describe_size(area: AABB) -> String:
	return "%d × %d × %d" % [area.size.x, area.size.y, area.size.z]


func clear() -> void:
	caption = ""
	for mark: Node3D in get_children():
		mark.hide()


## Clears it for longer than a move of the mouse.
func put_away() -> void:
	clear()
	if _ghost:
		_ghost.empty()


func mark(area: AABB, color: Color, is_round := false) -> void:
	_marker.mark(VoxelAim.grid_of(world), area, color, is_round)


## Shows `volume` as it would be after a paste into `area`.
func mark_blocks(
	volume: VoxelVolume, area: AABB, color: Color, turns := 0, mirror := false
) -> void:
	if not _ghost:
		_ghost = VoxelGhost.new()
		add_child(_ghost)
	var middle := VoxelAim.grid_of(world).translated_local(area.get_center())
	_ghost.display(world, volume, middle.rotated_local(Vector3.UP, turns * PI / 2), mirror)
	_marker.outline(VoxelAim.grid_of(world), area, color)


## Draws a band through `points`, which lie around `middle`. All are in cells.
func mark_ring(middle: Vector3, points: PackedVector3Array, color: Color) -> void:
	var band: ImmediateMesh = _ring.mesh
	band.clear_surfaces()
	band.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for point: Vector3 in points + points.slice(0, 1):
		band.surface_add_vertex(point)
		band.surface_add_vertex(point.lerp(Vector3(middle.x, point.y, middle.z), 0.05))
	band.surface_end()
	_ring.global_transform = VoxelAim.grid_of(world)
	_ring.material_override.albedo_color = Color(color, 0.8)
	_ring.show()


## Writes the caption on a 3D view's overlay, if the mouse is over that view.
func draw_caption(overlay: Control) -> void:
	var mouse := overlay.get_local_mouse_position()
	if caption.is_empty() or not Rect2(Vector2.ZERO, overlay.size).has_point(mouse):
		return
	var font := overlay.get_theme_font(&"bold", &"EditorFonts")
	var font_size := overlay.get_theme_font_size(&"bold_size", &"EditorFonts")
	var extent := font.get_string_size(caption, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
	var editor_scale := EditorInterface.get_editor_scale()
	var plate := Rect2(mouse + CAPTION_OFFSET * editor_scale, extent).grow(4 * editor_scale)
	var shift := (overlay.size - plate.end).minf(0.0)
	overlay.draw_rect(Rect2(plate.position + shift, plate.size), Color(0, 0, 0, 0.65))
	var baseline := plate.get_center() - extent / 2 + Vector2(0, font.get_ascent(font_size))
	overlay.draw_string(font, baseline + shift, caption, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
