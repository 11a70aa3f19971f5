extends "../support/case.gd"
## Runs every GDScript and shader snippet of the manual, and so of the classes' help.

const Fixture := preload("../support/snippet.gd")
const FIXTURE := "res://godot-project/tests/support/snippet.gd"


func test_every_snippet_runs():
	var pages := ["res://README.md"]
	for file in DirAccess.get_files_at("res://docs"):
		pages.append("res://docs/" + file)
	var snippet := RegEx.create_from_string("(?s)```(gdscript|glsl)\n(.*?)```")
	for page in pages:
		for found in snippet.search_all(FileAccess.get_file_as_string(page)):
			var code := found.get_string(2).replace("    ", "\t")
			if found.get_string(1) == "glsl":
				_compile_shader(code)
			else:
				await _run(code)
			var messages: Array[String] = errors.take()
			check(messages.is_empty(), "%s in %s:\n%s" % [messages, page, code])
	check(checks > 25, "only %d snippets were found" % checks)


func _compile_shader(code: String):
	var shader := Shader.new()
	shader.code = code
	check(not shader.get_shader_uniform_list().is_empty(), code)


## A snippet is a whole script, the members of one, or the body of a function.
func _run(code: String):
	Fixture.save_folder = output
	var host: Node = Fixture.new()
	if code.begins_with("extends VoxelScriptedSource"):
		add_child(host)
		host.world.source = _compile(code).new()
		check(host.world.get_block(Vector3i(5, 32, 5)) > VoxelWorld.AIR, code)
	elif code.begins_with("extends"):
		add_child(host)
		var node: Node = _compile(code).new()
		node.set(&"world", host.world)
		node.set(&"player", host)
		host.add_child(node)
		if "KEY_X" in code:
			var key := InputEventKey.new()
			key.keycode = KEY_X
			key.pressed = true
			get_viewport().push_input(key)
			check(host.world.get_stats().edited_cells > 0, "the key digs in:\n" + code)
	else:
		host.free()
		var has_functions := code.begins_with("func ") or "\nfunc " in code
		var members := code if has_functions else "func run() -> void:\n" + code.indent("\t")
		host = _compile('extends "%s"\n%s' % [FIXTURE, members]).new()
		add_child(host)
		await host.run()
	await physics_steps(3)
	await host.exercise()
	host.free()


func _compile(code: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = code
	check_equal(script.reload(), OK)
	return script
