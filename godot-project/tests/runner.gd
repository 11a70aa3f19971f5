extends SceneTree
## Runs every `test_` method of the scripts in one folder, each on a fresh node.
##
##   godot --headless --fixed-fps 60 --script runner.gd -- FOLDER OUTPUT_FOLDER filter=TEXT
##
## A test fails if it checks nothing, never ends, or logs an error or warning it did not expect.

const Case := preload("support/case.gd")
const ErrorLog := preload("support/error_log.gd")
const SHADERS := "res://addons/voxel_world/shaders"

var _log := ErrorLog.new()
var _passed := 0
var _failed := 0
## Tests that draw share one folder for their pictures.
var _is_headless := DisplayServer.get_name() == "headless"
## Software rendering takes seconds to compile a shader, so they outlast the tests that draw.
var _shaders := []


func _initialize():
	OS.add_logger(_log)
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	for file in DirAccess.get_files_at(SHADERS):
		if file.ends_with(".gdshader") and not _is_headless:
			_shaders.append(load(SHADERS.path_join(file)))
			# This starts it compiling, ahead of any pipeline that could block it on Mobile.
			_shaders[-1].get_rid()
	var arguments := OS.get_cmdline_user_args()
	var folder: String = get_script().resource_path.get_base_dir().path_join(arguments[0])
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			await _run_script(
				folder.path_join(file), arguments[1], arguments[2].trim_prefix("filter=")
			)
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 else 0)


func _physics_process(_delta):
	# Stepped without any pause, Jolt's threads never get the time to free their finished jobs.
	# It comes first in the step, where it also lets Godot's physics thread park before a test asks
	# the server for something, which can otherwise wait for ever.
	OS.delay_usec(200)


func _run_script(path: String, output: String, filter: String):
	var script: GDScript = load(path)
	if not script or not script.can_instantiate():
		return _record(path, ["it does not compile"])
	for method in script.get_script_method_list():
		var title := "%s.%s" % [path.get_file().get_basename(), method.name]
		if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
			var case: Case = script.new()
			case.errors = _log
			case.output = output.path_join(title) if _is_headless else output
			_record(title, await _run_test(case, method.name))


func _run_test(case: Case, method: String) -> Array:
	_log.take()
	root.add_child(case)
	var started := Time.get_ticks_msec()
	case.run(method)
	while not case.is_done and Time.get_ticks_msec() - started < case.time_limit_seconds * 1000:
		await process_frame
	var failures := case.failures.duplicate()
	if not case.is_done:
		failures.append("it never reported")
	elif case.checks == 0:
		failures.append("it checked nothing")
	case.queue_free()
	paused = false
	await process_frame
	await process_frame
	for message in _log.take():
		failures.append("unexpected in the log: " + message)
	return failures


func _record(title: String, failures: Array):
	print("FAILED " if failures else "ok ", title)
	for failure in failures.slice(0, 8):
		print("    ", failure)
	if failures:
		_failed += 1
	else:
		_passed += 1
