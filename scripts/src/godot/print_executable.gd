extends MainLoop


func _process(_delta: float) -> bool:
	print("executable: ", OS.get_executable_path())
	return true
