extends SceneTree
## Looks, from outside, at a project whose one scene has a world, a camera and no script.


func _initialize():
	var world: VoxelWorld = load("res://main.tscn").instantiate()
	root.add_child(world)
	RenderingServer.render_loop_enabled = false
	await world.view_ready
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var picture := root.get_texture().get_image()
	picture.save_png(OS.get_cmdline_user_args()[0].path_join("bare_scene.png"))

	var greens := {}
	for x in picture.get_width():
		var color := picture.get_pixel(x, picture.get_height() - 20)
		if color.g > color.r * 1.1 and color.g > color.b * 1.3:
			greens[color] = true
	var ray := PhysicsRayQueryParameters3D.create(Vector3(0.5, 0, 0.4), Vector3(0.5, -10, 0.4))
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	if greens.size() >= 6 and hit.get("collider") == world:
		print("the ground is textured and solid")
	quit()
