extends SceneTree
## Paints the game's item icons, each from a few shapes on 16 x 16 pixels.
##
##   godot --headless --script scripts/art/paint_items.gd

const FOLDER := "res://godot-project/game/items/icons"
const SIZE := 16
const WOOD := Color("8f6236")
const HEADS: Dictionary[String, Color] = {
	wooden = Color("d0a566"), stone = Color("8e8e92"), iron = Color("dfe5ea")
}
## Corners, as x and y in turn.
const TOOL_HEADS: Dictionary[String, Array] = {
	pickaxe =
	[3, 2.4, 8, 0.8, 12.6, 1.8, 14.2, 3.4, 15.2, 8, 13.6, 13, 12.4, 7.5, 10.7, 5.3, 8.5, 3.6],
	axe = [8, 1, 10, 1, 14.5, 6, 12.5, 8, 10, 6.5, 8, 9, 4.5, 7, 5, 3.5],
	shovel = [11, 1, 15, 1, 15, 5, 11.5, 9, 7, 4.5],
}
const Shapes := preload("item_shapes.gd")
const BLADE := [5, 8.6, 12.4, 1.2, 15, 1, 14.8, 3.6, 7.4, 11]
const HILT := [2.4, 7.6, 4, 6.4, 9.6, 12, 8.4, 13.6, 5.8, 11.8, 2.6, 15, 1, 13.4, 4.2, 10.2]
const HANDLE := [1, 13.4, 11.6, 2.8, 13.2, 4.4, 2.6, 15]
const INGOT := [1, 9, 3, 6.5, 11, 3.5, 14, 5, 15, 8.5, 5.5, 13]

var _image: Image


func _initialize() -> void:
	for material: String in HEADS:
		for tool: String in TOOL_HEADS:
			_paint(
				"%s_%s" % [material, tool], [[HANDLE, WOOD], [TOOL_HEADS[tool], HEADS[material]]]
			)
		_paint(material + "_sword", [[BLADE, HEADS[material]], [HILT, WOOD]])
	_paint("star_sword", [[BLADE, Color("8fd8ff")], [HILT, Color("f0c040")]])
	_paint(
		"hoe", [[HANDLE, WOOD], [[6, 1, 12, 1, 14.5, 4.5, 12.5, 6, 10.5, 3.8, 6, 4], HEADS.stone]]
	)
	for title: String in Shapes.ICONS:
		_paint(title, Shapes.ICONS[title].map(_read_layer))
	_paint("stick", [[HANDLE, WOOD]])
	_paint("iron_ingot", [[INGOT, HEADS.iron]])
	_paint("gold_ingot", [[INGOT, Color("f0c040")]])
	_paint(
		"coal",
		[
			[[2, 8, 5, 3, 10, 2, 14, 7, 13, 12, 7, 14, 3, 12], Color("3d3d44")],
			[[5, 6, 9, 4, 10, 8], Color("5c5c66")]
		]
	)
	_paint(
		"coin",
		[
			[_oval(Vector2(8, 8), Vector2(6.1, 6.1)), Color("f0c040")],
			[[7, 5, 9, 5, 9, 11, 7, 11], Color("c7922a")]
		]
	)
	_paint(
		"door",
		[
			[_box(4, 1, 12, 15), Color("b0803f")],
			[_box(6, 3, 10, 7), Color("bfe0ee")],
			[_box(10, 9, 11, 11), Color("ffe070")]
		]
	)
	_paint(
		"house",
		[
			[_box(4, 8, 12, 14), Color("f2ead6")],
			[[1, 9, 8, 1.5, 15, 9], Color("c8643c")],
			[_box(7, 10, 9, 14), WOOD]
		]
	)
	quit()


## Each layer is a shape's corners and its colour.
func _paint(title: String, layers: Array) -> void:
	_image = Image.create_empty(SIZE, SIZE, false, Image.FORMAT_RGBA8)
	for layer: Array in layers:
		_fill(PackedFloat32Array(layer[0]).to_byte_array().to_vector2_array(), layer[1])
	_outline()
	# Large enough that smooth filtering keeps the pixels sharp.
	_image.resize(SIZE * 6, SIZE * 6, Image.INTERPOLATE_NEAREST)
	_image.save_png(FOLDER.path_join(title + ".png"))


func _read_layer(text: String) -> Array:
	var words := text.split(" ", true, 2)
	var numbers := Array(words[2].split_floats(" "))
	match words[1]:
		"box":
			numbers = _box.callv(numbers)
		"oval":
			numbers = _oval(Vector2(numbers[0], numbers[1]), Vector2(numbers[2], numbers[3]))
	return [numbers, Color(words[0])]


func _oval(middle: Vector2, radii: Vector2) -> Array:
	var corners := []
	for corner: int in 24:
		var point := middle + Vector2.from_angle(corner * TAU / 24.0) * radii
		corners.append_array([point.x, point.y])
	return corners


## Lit from above.
func _fill(shape: PackedVector2Array, color: Color) -> void:
	for index: int in SIZE * SIZE:
		var point := Vector2(index % SIZE, index >> 4) + Vector2(0.5, 0.5)
		if not Geometry2D.is_point_in_polygon(point, shape):
			continue
		var is_top := not Geometry2D.is_point_in_polygon(point + Vector2.UP, shape)
		var is_bottom := not Geometry2D.is_point_in_polygon(point + Vector2.DOWN, shape)
		_image.set_pixelv(
			point, color.lightened(0.25 * int(is_top)).darkened(0.25 * int(is_bottom))
		)


func _outline() -> void:
	var inner: Image = _image.duplicate()
	for index: int in SIZE * SIZE:
		var pixel := Vector2i(index % SIZE, index >> 4)
		for side: Vector2i in [Vector2i.UP, Vector2i.LEFT, Vector2i.RIGHT, Vector2i.DOWN]:
			var beside := inner.get_pixelv((pixel + side).clampi(0, SIZE - 1))
			if inner.get_pixelv(pixel).a == 0.0 and beside.a > 0.0:
				_image.set_pixelv(pixel, beside.darkened(0.65))


func _box(left: float, top: float, right: float, bottom: float) -> Array:
	return [left, top, right, top, right, bottom, left, bottom]
