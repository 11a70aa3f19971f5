extends SceneTree
## Compiles each script named on the command line. Faults show in the log.


func _initialize():
	var failures := 0
	for path in OS.get_cmdline_user_args():
		var script: GDScript = load("res://" + path.replace("\\", "/"))
		failures += 0 if script and script.can_instantiate() else 1
	quit(1 if failures > 0 else 0)
