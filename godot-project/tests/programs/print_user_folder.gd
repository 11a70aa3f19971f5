extends SceneTree


func _initialize():
	print(OS.get_user_data_dir())
	quit()
