extends SceneTree
## Writes the record of the classes.

const Classes := preload("classes.gd")
const Files := preload("files.gd")


func _initialize():
	var path := Files.new_path("classes.txt")
	if path:
		var text := Classes.to_text(Classes.describe(Classes.public_names()))
		FileAccess.open(path, FileAccess.WRITE).store_string(text)
	quit(0 if path else 1)
