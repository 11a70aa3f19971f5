@tool
extends "builder.gd"
## Builds with blocks that have properties and orientations. The camera looks toward -X and -Z.


func build_with_values():
	await click(middle(named("Clear all edits")))
	await key("Return")
	world.fill_box(AABB(Vector3(-5, GROUND, -1), Vector3(5, 3, 1)), world.get_block_id(&"bricks"))
	await _place_on_a_wall()
	await _turn_by_hand()
	await _choose_and_pick_values()
	await _mirror_a_paste()


func _place_on_a_wall():
	for step in [["log", -5], ["torch", -4], ["ladder", -3]]:
		await _choose(step[0])
		await point_at(_on_wall(step[1], 1.5))
		var shown := _ghost_block()
		await _undoably("placing a " + step[0], xdotool.bind(["click", 1]))
		check(shown == _spelt(step[1], 1, 0), "it lands as it showed: %s" % [shown])
	check(abs(_basis(-5, 1, 0).y.z) == 1.0, "a log lies along the wall's normal")
	check(_basis(-4, 1, 0).y == Vector3.BACK, "a torch stands out of the wall")
	check(_basis(-3, 1, 0).z == Vector3.FORWARD, "a ladder has its back to the wall")
	await _choose("plank_slab")
	await click(_on_wall(-2, 2.8))
	check(_spelt(-2, 2, 0) == [&"plank_slab", 4], "a slab hangs from the upper half")


func _turn_by_hand():
	await _choose("door")
	await click(_on_ground(2, 3))
	var facing := _basis(2, 0, 3)
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	check(facing.z.dot(camera.global_basis.z) < -0.5, "a door faces the user")
	await point_at(_on_ground(0, 3))
	await key("r")
	check(not named("Auto turn").button_pressed, "a turn by hand ends the automatic one")
	await xdotool(["click", 1])
	var turned := facing.rotated(Vector3.UP, PI / 2)
	check(_basis(0, 0, 3).is_equal_approx(turned), "it goes on from what was shown")
	await point_at(_on_ground(-2, 3))
	await key("o")
	await xdotool(["click", 1])
	check(_basis(-2, 0, 3) == facing, "O has blocks turn themselves again")
	await click(middle(named("Erase")))
	for x in [-2, 0]:
		world.set_block(Vector3i(x, GROUND, 3), 0)


func _choose_and_pick_values():
	await _choose("wheat")
	await choose_item(value_picker(named("BlockPanel"), "age"), "7")
	await click(middle(named("Box")))
	await _undoably("a box of wheat", drag.bind([_on_ground(-7, 4), _on_ground(-6, 5)]))
	check(_spelt(-6, 0, 4)[0] == &"wheat[age=7]", "a box has the values")
	await choose_item(value_picker(named("BlockPanel"), "age"), "2")
	await click(middle(named("Place")))
	await _undoably("another age", click.bind(_on_ground(-6, 5, 0) + Vector2.UP * 4))
	check(_spelt(-6, 0, 5)[0] == &"wheat[age=2]", "only a value changes")

	await click(middle(named("Pick")))
	await point_at(in_view(Vector3(-4.5, GROUND + 1.5, 1)))
	check(cursor.caption == "log[pose=sideways]", "the pick names the values: " + cursor.caption)
	await xdotool(["click", 1])
	check(value_picker(named("BlockPanel"), "pose").text == "sideways", "the panel follows")
	await key("b")
	await click(_on_ground(4, 5))
	check(_spelt(4, 0, 5) == _spelt(-5, 1, 0), "what was picked is placed as it was")
	await key("c")
	await _undoably("a ball of logs", click.bind(_on_ground(6, 3)))
	check(_spelt(6, 0, 3)[0] == &"log[pose=sideways]", "a ball has the pose")
	await _choose("door")
	await key("b")
	await choose_item(value_picker(named("BlockPanel"), "open"), "true")
	await point_at(_on_ground(-2, 4))
	check("open=true" in _ghost_block()[0], "the preview has the values")
	await _until_the_ghost_is_drawn()
	screenshot("tools-9-values")


func _mirror_a_paste():
	world.set_block(Vector3i(3, GROUND, 3), world.get_block_id(&"bricks"))
	await key("m")
	await drag([_on_ground(0, 3), _on_ground(4, 4)])
	await key("ctrl+c")
	await point_at(_on_ground(-2, 6))
	await key("ctrl+v")
	await key("n")
	check("Mirrored" in cursor.caption and named("Mirror").button_pressed, "N mirrors the copy")
	await _until_the_ghost_is_drawn()
	screenshot("tools-10-mirror")
	var shown := [_ghost_block(Vector3i(1, 0, 0)), _ghost_block(Vector3i(2, 0, 0))]
	await _undoably("a mirrored paste", xdotool.bind(["click", 1]))
	check(shown == [_spelt(-3, 0, 5), _spelt(-2, 0, 5)], "it lands as it showed: %s" % [shown])
	check(shown[0][0] == &"bricks" and "hinge=right" in shown[1][0], "left and right change places")
	await key("n")


func _ghost() -> Node3D:
	return cursor.find_children("*", "VoxelWorld", true, false)[0]


func _until_the_ghost_is_drawn():
	var is_built := func():
		return _ghost().get_stats().meshes and not _ghost().get_stats().jobs_pending
	await until("the preview at the mouse is drawn", is_built)


func _ghost_block(cell := Vector3i.ZERO) -> Array:
	return _name_and_state(_ghost(), cell)


func _spelt(x: int, above_ground: int, z: int) -> Array:
	return _name_and_state(world, Vector3i(x, GROUND + above_ground, z))


func _name_and_state(holder: Node3D, cell: Vector3i) -> Array:
	var one = holder.copy(AABB(cell, Vector3.ONE))
	var spelt := StringName(one.block_names.get(one.get_block(Vector3i.ZERO), "air"))
	return [spelt, one.get_block_state(Vector3i.ZERO)]


func _basis(x: int, above_ground: int, z: int) -> Basis:
	return world.get_block_basis(Vector3i(x, GROUND + above_ground, z))


func _on_wall(x: int, height: float) -> Vector2:
	return in_view(Vector3(x + 0.6, GROUND + height, 0))
