extends RefCounted
## Finds and copies the files that releases made.

const FOLDER := "res://godot-project/tests/released"


## Where the files of the project's own version go. It is empty if they have been made already,
## because a later library must never write over them.
static func new_path(file: String) -> String:
	var folder := FOLDER.path_join(ProjectSettings.get_setting("application/config/version"))
	var path := folder.path_join(file)
	if FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path):
		push_error("%s exists already." % path)
		return ""
	DirAccess.make_dir_recursive_absolute(folder)
	# The editor must not scan them, or it might save them anew.
	FileAccess.open(folder.path_join(".gdignore"), FileAccess.WRITE)
	return path


## Copies a folder with all that is in it, except the locks of slots.
static func copy(from: String, to: String):
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(from):
		if file != "lock":
			DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder in DirAccess.get_directories_at(from):
		copy(from.path_join(folder), to.path_join(folder))
