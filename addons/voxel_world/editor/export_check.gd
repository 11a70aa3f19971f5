@tool
extends EditorExportPlugin
## Stops an export that would lack its library, and stands in for block textures that it lacks.

const ADDON := "res://addons/voxel_world/"
const CATEGORY := "Voxel World"
const PLACEHOLDER := ADDON + "blocks/missing_texture.tres"

var _has_failed := false
var _replaced: Array[String]


func _get_name() -> String:
	# Plugins run in the order of their names, and GDScript's takes every script that it meets.
	return "AVoxelWorld"


func _export_begin(
	features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_replaced.clear()
	_has_failed = false
	var architectures := PackedStringArray(["x86_64", "arm64"] if "universal" in features else [""])
	for architecture: String in architectures:
		var library := _library_for(features + PackedStringArray([architecture]))
		if library.is_empty() or not FileAccess.file_exists(library):
			_fail(library, features)


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if path.begins_with(ADDON + "editor/") or path.begins_with(ADDON + "icons/"):
		skip()
	elif type in ["VoxelBlock", "VoxelBlockSet"] or type == "PackedScene" and _has_blocks(path):
		for dependency: String in ResourceLoader.get_dependencies(path):
			_replace_if_missing(_path_of(dependency), path)


func _export_end() -> void:
	# Godot ends a command-line export with 0, whatever its plugins report.
	var arguments := " ".join(OS.get_cmdline_args())
	if _has_failed and "--export-" in arguments:
		EditorInterface.get_base_control().get_tree().quit.call_deferred(1)


## Empty if the extension names none.
func _library_for(features: PackedStringArray) -> String:
	var extension := ConfigFile.new()
	extension.load(ADDON + "voxel_world.gdextension")
	for key: String in extension.get_section_keys("libraries"):
		if Array(key.split(".")).all(features.has):
			return ADDON + extension.get_value("libraries", key)
	return ""


func _fail(library: String, features: PackedStringArray) -> void:
	_has_failed = true
	var platform := get_export_platform()
	var message := "%s is missing" % library
	if library.is_empty():
		message = "There is no library for %s (%s)" % [platform.get_os_name(), ", ".join(features)]
		# A file that cannot be copied is the one way for a plugin to stop an export.
		add_shared_object(ADDON + "bin/no_library_for_this_platform", [], "")
	var fix := "Take it from the addon's zip, or build it on that platform with `cargo addon`."
	message = "%s, so the game would not start. %s" % [message, fix]
	platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, CATEGORY, message)


func _has_blocks(scene: String) -> bool:
	if scene.ends_with(".tscn"):
		return FileAccess.get_file_as_string(scene).contains('type="VoxelBlock"')
	return false


func _path_of(dependency: String) -> String:
	var id := ResourceUID.text_to_id(dependency.get_slice("::", 0))
	if ResourceUID.has_id(id):
		return ResourceUID.get_id_path(id)
	return dependency.split("::")[-1]


## Without its texture, the whole file that holds the block would fail to load.
func _replace_if_missing(path: String, user: String) -> void:
	var is_image := path.get_extension() in ["png", "jpg", "jpeg", "webp", "svg", "bmp", "tga"]
	if not is_image or path in _replaced or FileAccess.file_exists(path) and not _is_left_out(path):
		return
	_replaced.append(path)
	add_file(path + ".remap", ('[remap]\n\npath="%s"\n' % PLACEHOLDER).to_utf8_buffer(), false)
	add_file(PLACEHOLDER, FileAccess.get_file_as_bytes(PLACEHOLDER), false)
	var message := "%s uses %s, which is missing. It shows as a placeholder." % [user, path]
	get_export_platform().add_message(
		EditorExportPlatform.EXPORT_MESSAGE_WARNING, CATEGORY, message
	)


func _is_left_out(path: String) -> bool:
	var preset := get_export_preset()
	for filter: String in preset.get_exclude_filter().split(",", false):
		if (
			path.matchn(filter.strip_edges())
			or path.trim_prefix("res://").matchn(filter.strip_edges())
		):
			return true
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES:
			return preset.has_export_file(path)
		EditorExportPreset.EXPORT_CUSTOMIZED:
			return preset.get_file_export_mode(path) == EditorExportPreset.MODE_FILE_REMOVE
	return false
