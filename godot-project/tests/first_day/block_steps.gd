@tool
extends "inspector_hands.gd"
## Sets up a block with properties, a variant and boxes in the inspector, and finds it again.

const POST := AABB(Vector3(0.25, 0, 0.25), Vector3(0.5, 1, 0.5))

var _block: Resource
var _variant: Resource


func craft_a_block(world: Node):
	# Godot 4.6 leaks the buttons of an array's unused rows, so one element must fill a page.
	var per_page := "interface/inspector/max_array_dictionary_items_per_page"
	EditorInterface.get_editor_settings().set_setting(per_page, 1)
	# The inspector is built anew a second and a half later.
	await get_tree().create_timer(2.0).timeout
	_block = ClassDB.instantiate(&"VoxelBlock")
	_block.name = &"lantern"
	_block.tint = Color.GREEN
	_block.light_emission = 9
	_block.collision = false
	var blocks = ClassDB.class_call_static(&"VoxelBlockSet", &"create_default")
	blocks.blocks.append(_block)
	world.blocks = blocks
	await inspect(world, "blocks")
	await _type_properties()
	await _edit_boxes()
	await _pick_tints_and_connections()
	await _tick_a_variant()
	await _use_the_preview()
	await _preview_a_texture()
	await _name_a_block_with_values(world)
	await inspect(world.get_block_type(world.get_block_id(&"door")), "properties")
	await _picture("blocks-6-door")


func find_the_block(world: Node):
	_block = world.get_block_type(world.get_block_id(&"lantern"))
	_variant = _block.variants[0]
	check(_block.properties == {&"size": [1, 2, 3], &"lit": [true, false]}, "properties are back")
	check(_block.boxes == [POST] and _block.connects_to[0] == "fence", "so are the lists")
	check(_block.biome_tints == {&"desert": Color.YELLOW}, "and the tints")
	check(_variant.condition == {&"lit": false, &"size": [2, 3]}, "the condition is back")
	var changes := ["light_emission", "collision", "tint", "walk_cost", "boxes"].map(_variant.get)
	check(
		changes == [0, true, Color.RED, null, [POST.grow(-0.125)]], "and the ticks: %s" % [changes]
	)
	check((await inspect(_variant, "collision")).checked, "the inspector shows them")


func _type_properties():
	var holder := await inspect(_block, "properties")
	for entry in [["size", "1..3"], ["lit", "true, false"]]:
		await click(middle(await reveal(button("Add property"))))
		for column in 2:
			await _type_into(_lines(holder)[column - 2], entry[column])
	var typed := {&"size": [1, 2, 3], &"lit": [true, false]}
	check(_block.properties == typed, "properties are typed: %s" % _block.properties)
	# Changes that follow each other closely are one step.
	await get_tree().create_timer(1.0).timeout
	await _type_into(_lines(holder)[1], "1, 1")
	check('"lantern"' in named("BlockProblem").text, "the preview says what is wrong")
	await _picture("blocks-1-problem")
	await press("ctrl+z")
	check(_block.properties == typed and _lines(holder)[1].text == "1, 2, 3", "undo mends it")
	check(not named("BlockProblem"), "and the preview follows")


func _edit_boxes():
	check(not find("EditorProperty", _edits.bind("boxes")), "a cube has no field for boxes")
	await choose_item(_part(await field(_block, "shape"), "OptionButton"), "Boxes")
	await click(middle(_part(await field(_block, "boxes"), "Button")))
	await click(middle(await reveal(button("Add Element"))))
	await _type_box(POST)
	check(_block.boxes == [POST], "a box is typed: %s" % [_block.boxes])
	screenshot("blocks-2-boxes")
	await click(middle(_part(await field(_block, "boxes"), "Button")))


func _pick_tints_and_connections():
	await field(_block, "connects_to")
	await click(middle(button("Add block")))
	await type("fence\n")
	check(_block.connects_to == PackedStringArray(["fence"]), "a connection is picked")
	var holder := await field(_block, "biome_tints")
	await choose_item(button("Add biome"), "desert")
	var color := _part(holder, "ColorPickerButton")
	await click(middle(color))
	color.color = Color.YELLOW
	await click(middle(holder) - Vector2(900, 0))
	check(_block.biome_tints == {&"desert": Color.YELLOW}, "a tint is set: %s" % _block.biome_tints)


## Within its block, where Godot's own tick boxes do nothing.
func _tick_a_variant():
	_variant = ClassDB.instantiate(&"VoxelBlockVariant")
	var holder := await field(_block, "variants")
	holder.emit_changed(&"variants", [_variant])
	await click(middle(_part(await field(_block, "variants"), "Button")))
	await unfold(await field(null, "indices/0"))
	for property in ["lit", "size"]:
		await field(_variant, "condition")
		await choose_item(button("Add condition"), property)
	await choose_item(find("MenuButton", func(menu): return menu.text == "2"), "3")
	check(_variant.condition == {&"lit": false, &"size": [2, 3]}, "a condition is picked")
	screenshot("blocks-3-condition")

	for property in ["light_emission", "collision", "tint", "boxes", "walk_cost"]:
		await _tick(property)
		check(_variant.get(property) == _block.get(property), property + " starts as the block's")
	await get_tree().create_timer(1.0).timeout
	await _tick("walk_cost")
	check(_variant.get("walk_cost") == null, "a second click takes the tick away")
	await press("ctrl+z")
	check((await field(_variant, "walk_cost")).checked, "undo brings it back")
	await press("ctrl+shift+z")
	await _type_into(_part(await field(_variant, "light_emission"), "EditorSpinSlider"), "0")
	await click(middle(_part(await field(_variant, "collision"), "CheckBox")))
	(await field(_variant, "tint")).emit_changed(&"tint", Color.RED)
	await click(middle(_part(await field(_variant, "boxes"), "Button")))
	await _type_box(POST.grow(-0.125))
	check(_block.boxes == [POST], "a variant's boxes are its own")
	screenshot("blocks-4-variant")

	await inspect(_variant, "condition")
	await _picture("blocks-4-variant-alone")
	check(_count_pixels(_is_red) > 20, "a variant's preview meets its condition")
	await _tick("walk_cost")
	check(_variant.get("walk_cost") == 1.0, "a tick works in a variant by itself too")
	await _tick("walk_cost")


func _use_the_preview():
	await inspect(_block, "properties")
	await reveal(named("BlockPreview"))
	check(_count_pixels(_is_green) > 100 and _count_pixels(_is_red) == 0, "the block is shown")
	await choose_item(value_picker(named("BlockPreview"), "lit"), "false")
	await choose_item(value_picker(named("BlockPreview"), "size"), "3")
	check(_count_pixels(_is_green) == 0 and _count_pixels(_is_red) > 20, "values change it")
	var before := _count_pixels(_is_red)
	await drag([middle(named("Turntable")), middle(named("Turntable")) + Vector2(10, 80)])
	check(_count_pixels(_is_red) < before, "a drag turns it, to be seen from above")
	await drag([middle(named("Turntable")), middle(named("Turntable")) - Vector2(10, 80)])
	var is_cyan := func(color): return color.b > 0.8 and color.g > 0.7 and color.r < 0.5
	check(_count_pixels(is_cyan) == 0, "no boxes show unasked")
	await click(middle(named("Collision")))
	check(_count_pixels(is_cyan) > 5, "the collision boxes show")


func _preview_a_texture():
	var strip := Image.create_empty(8, 16, false, Image.FORMAT_RGB8)
	strip.fill(Color.RED)
	strip.fill_rect(Rect2i(0, 8, 8, 8), Color.GREEN)
	var texture = ClassDB.instantiate(&"VoxelTexture")
	texture.albedo = ImageTexture.create_from_image(strip)
	(await inspect(texture, "frame_count")).emit_changed(&"frame_count", 3)
	await until("a wrong strip is reported", named.bind("BlockProblem"))
	await _picture("blocks-5-texture")
	(await inspect(texture, "frame_count")).emit_changed(&"frame_count", 2)
	for is_its_color in [_is_red, _is_green]:
		await until("each frame shows", func(): return _count_pixels(is_its_color) > 500)
	await click(middle(named("Dark")))
	var is_bright := func(color): return _is_red(color) or _is_green(color)
	check(_count_pixels(is_bright) == 0, "it is dark in the dark")
	(await inspect(texture, "emission")).emit_changed(&"emission", texture.albedo)
	await until("its emission map glows", func(): return _count_pixels(is_bright) > 500)
	await click(middle(named("Dark")))


func _name_a_block_with_values(world: Node):
	await inspect(world, "blocks")
	var ore = ClassDB.instantiate(&"VoxelOre")
	var picker := _part(await inspect(ore, "block"), "Button")
	for step in [["wheat[age=7]", "wheat[age=7]"], ["wheat[age=9]", "cannot have age=9"]]:
		await click(middle(picker))
		await type(step[0] + "\n")
		check(ore.block == step[0] and step[1] in picker.tooltip_text, picker.tooltip_text)


func _tick(property: String):
	var holder := await field(_variant, property)
	var height: float = holder.get_child(0).size.y if property == "boxes" else holder.size.y
	await click(holder.get_screen_position() + Vector2(14, minf(height, 28) / 2))
	await _lay_out()


func _type_box(box: AABB):
	var numbers := [
		box.position.x, box.position.y, box.position.z, box.size.x, box.size.y, box.size.z
	]
	for index in 6:
		var holder := find("EditorPropertyAABB", is_instance_valid)
		await _type_into(
			holder.find_children("*", "EditorSpinSlider", true, false)[index], str(numbers[index])
		)


func _type_into(control: Control, text: String):
	await click(middle(await reveal(control)) + Vector2.UP * 4)
	await type(text + "\n")


func _lines(holder: Control) -> Array:
	var lines := holder.find_children("*", "LineEdit", true, false)
	return lines.filter(func(line): return line.is_visible_in_tree())


func _edits(holder: EditorProperty, property: String) -> bool:
	return holder.get_edited_property() == property


func _picture(title: String):
	await _lay_out()
	EditorInterface.get_inspector().scroll_vertical = 0
	await point_at(Vector2.ZERO)
	screenshot(title)


func _is_red(color: Color) -> bool:
	return color.r > 0.4 and color.g < 0.2


func _is_green(color: Color) -> bool:
	return color.g > 0.4 and color.r < 0.2 and color.b < 0.2


func _count_pixels(test: Callable) -> int:
	RenderingServer.force_draw()
	var picture: Image = named("Turntable").get_child(0).get_texture().get_image()
	var count := 0
	for x in range(0, picture.get_width(), 2):
		for y in range(0, picture.get_height(), 2):
			count += int(test.call(picture.get_pixel(x, y)))
	return count
