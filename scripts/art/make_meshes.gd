extends SceneTree
## Writes the meshes of the built-in doors, and of torches on walls and ceilings.
##
##   godot --headless --script scripts/art/make_meshes.gd

const FOLDER := "res://addons/voxel_world/blocks"
const DOOR_DEPTH := 0.1875
## The parts of the torch's texture.
const STICK := Rect2(0.4375, 0.0, 0.125, 1.0)
const FLAME := Rect2(0.4375, 0.0, 0.125, 0.125)
const CHARRED := Rect2(0.4375, 0.27, 0.125, 0.05)

var _lines := PackedStringArray()
var _corner_count := 0


func _initialize() -> void:
	# Seen from the front, which is toward -Z, the left is toward +X.
	var closed := Transform3D(Basis.from_scale(Vector3(-1, 1, 1)), Vector3(0.5, -0.5, -0.5))
	var open := Transform3D(Vector3.BACK, Vector3.UP, Vector3.LEFT, Vector3(0.5, -0.5, -0.5))
	var mirror := Transform3D.FLIP_X
	_write_door("door_left", closed)
	_write_door("door_right", mirror * closed)
	_write_door("door_left_open", open)
	_write_door("door_right_open", mirror * open)

	_add_torch(Transform3D(Basis(Vector3.RIGHT, -0.4), Vector3(0, -0.3, 0.48)))
	_add_iron(AABB(Vector3(-0.09, -0.2, 0.31), Vector3(0.18, 0.05, 0.19)))
	_write("torch_wall", "A torch that leans out from the wall at +Z.")

	_add_torch(Transform3D(Basis.IDENTITY, Vector3(0, -0.42, 0)))
	_add_iron(AABB(Vector3(-0.17, -0.2, -0.08), Vector3(0.34, 0.05, 0.16)))
	for side: float in [-0.17, 0.13]:
		_add_iron(AABB(Vector3(side, -0.15, -0.02), Vector3(0.04, 0.65, 0.04)))
	_write("torch_hanging", "A torch that hangs upright from the ceiling.")
	quit()


## The door is modelled with its hinges at x = 0, and then moved by `place`.
func _write_door(file: String, place: Transform3D) -> void:
	var whole := Rect2(0, 0, 1, 1)
	var stile := Rect2(1.0 / 32.0, 0, 4.0 / 32.0, 1)
	var edge := Rect2(12.0 / 32.0, 1.0 / 32.0, 8.0 / 32.0, 1.0 / 32.0)
	var half := Vector3(1, 1, DOOR_DEPTH)
	var latch_side := Rect2(29.0 / 32.0, 0, 2.0 / 32.0, 1)
	_lines.append("usemtl lower")
	var sole := Rect2(edge.position + Vector2(0, 27.0 / 32.0), edge.size)
	_add_box(AABB(Vector3.ZERO, half), place, [stile, latch_side, sole, Rect2(), whole, whole])
	_lines.append("usemtl upper")
	_add_box(AABB(Vector3.UP, half), place, [stile, latch_side, Rect2(), edge, whole, whole])
	_write(file, "A door, two cells tall. Each half has a texture of its own.")


func _add_torch(place: Transform3D) -> void:
	var stick := AABB(Vector3(-0.0625, 0, -0.0625), Vector3(0.125, 0.65, 0.125))
	_add_box(stick, place, [STICK, STICK, CHARRED, FLAME, STICK, STICK])


func _add_iron(box: AABB) -> void:
	_add_box(box, Transform3D.IDENTITY, [CHARRED, CHARRED, CHARRED, CHARRED, CHARRED, CHARRED])


## `parts` has the part of the texture for -X, +X, -Y, +Y, -Z and +Z. An empty one has no face.
func _add_box(box: AABB, place: Transform3D, parts: Array[Rect2]) -> void:
	for face: int in 6:
		if not parts[face].has_area():
			continue
		var out := Basis.IDENTITY[face >> 1]
		var across := Vector3.BACK if face < 2 else Vector3.RIGHT
		var up := Vector3.ONE - out - across
		var normal := place.basis * out * (face % 2 * 2 - 1)
		var corners: Array[Vector2] = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
		if (place.basis * across).cross(place.basis * up).dot(normal) < 0.0:
			corners.reverse()
		var names := PackedStringArray(["f"])
		for corner: Vector2 in corners:
			var share := across * corner.x + up * corner.y + out * (face % 2)
			var uv := parts[face].position + parts[face].size * Vector2(corner.x, 1.0 - corner.y)
			var at := place * (box.position + box.size * share)
			_add_line("v", [at.x, at.y, at.z])
			_add_line("vt", [uv.x, 1.0 - uv.y])
			_corner_count += 1
			names.append("%d/%d/%d" % [_corner_count, _corner_count, (_corner_count + 3) >> 2])
		_add_line("vn", [normal.x, normal.y, normal.z])
		_lines.append(" ".join(names))


func _add_line(kind: String, numbers: Array[float]) -> void:
	var words := numbers.map(func(number: float) -> String: return String.num(number + 0.0, 5))
	_lines.append("%s %s" % [kind, " ".join(words)])


func _write(file: String, comment: String) -> void:
	var text := "# %s\n%s\n" % [comment, "\n".join(_lines)]
	FileAccess.open(FOLDER.path_join(file + ".obj"), FileAccess.WRITE).store_string(text)
	_lines.clear()
	_corner_count = 0
