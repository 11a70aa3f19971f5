extends Camera3D
## Plays the scene that was built in the editor. An exported game takes no script from outside, so
## its checks are in here.

const RUBY := Vector3i(2, -3, 2)
const JADE := Vector3i(3, -3, 2)
const BRICK := Vector3i(0, -3, 0)

var _world: VoxelWorld


func _ready():
	var scene: Node = load("res://main.tscn").instantiate()
	add_sibling.call_deferred(scene)
	_world = scene.get_node("VoxelWorld")
	look_at_from_position(Vector3(3, 0, 5), Vector3(3, -2.5, 2))
	await _world.view_ready
	var visit := OS.get_environment("VISIT")
	if await call("_" + visit) and _world.get_open_slot() == "slot":
		print(visit, " passed")
	get_tree().quit()


func _open() -> bool:
	return _world.get_block(BRICK) == _world.get_block_id(&"bricks")


func _dig() -> bool:
	var picture := await _take_picture("8-exported")
	var ruby := _color_on(picture, RUBY)
	var hit := _world.raycast(Vector3(0.5, 9, 0.5), Vector3.DOWN, 20.0)
	var has_dug := hit.cell == BRICK and _world.set_block(hit.cell, VoxelWorld.AIR) == OK
	return has_dug and ruby.r > 3 * ruby.g and ruby.r > 2 * ruby.b and _shows_jade(picture)


func _reload() -> bool:
	var ray := PhysicsRayQueryParameters3D.create(Vector3(0.5, 9, 0.4), Vector3(0.5, -9, 0.4))
	await get_tree().physics_frame
	var ground: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).position
	var beside := _world.get_block_name(_world.get_block(BRICK + Vector3i.RIGHT))
	return is_equal_approx(ground.y, BRICK.y) and beside == &"bricks"


func _miss() -> bool:
	var picture := await _take_picture("9-missing-texture")
	var ruby := _color_on(picture, RUBY)
	return absf(ruby.r - ruby.b) < 0.05 and ruby.r > 3 * ruby.g and _shows_jade(picture)


func _shows_jade(picture: Image) -> bool:
	var jade := _color_on(picture, JADE)
	return jade.g > 3 * jade.r and jade.b > 2 * jade.r


func _color_on(picture: Image, cell: Vector3i) -> Color:
	return picture.get_pixelv(unproject_position(Vector3(cell) + Vector3(0.25, 1, 0.25)))


func _take_picture(title: String) -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	picture.save_png(OS.get_environment("PICTURES").path_join(title + ".png"))
	return picture
