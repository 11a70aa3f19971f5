@tool
extends EditorFileDialog
## Asks for a file, and saves blocks there as a VoxelStructure.

const MAX_SIDE := 64
const MAX_SCATTERED_WIDTH := 32

var _volume: VoxelVolume


func _init() -> void:
	title = "Save as structure"
	file_mode = FILE_MODE_SAVE_FILE
	add_filter("*.tres, *.res", "VoxelStructure")
	file_selected.connect(_save)


func ask(volume: VoxelVolume) -> void:
	if not volume:
		return
	if volume.size.min(Vector3i.ONE * MAX_SIDE) != volume.size:
		_complain("A structure is at most %d blocks on a side. Select less." % MAX_SIDE)
		return
	_volume = volume
	current_file = "structure.tres"
	popup_file_dialog()


func _save(path: String) -> void:
	var template := VoxelTemplate.new()
	template.volume = _volume
	# The one that is loaded, if any, so that the biomes that have it follow.
	var structure := ResourceLoader.get_cached_ref(path) as VoxelStructure
	if not structure:
		structure = VoxelStructure.new()
		structure.name = path.get_file().get_basename()
	if maxi(_volume.size.x, _volume.size.z) > MAX_SCATTERED_WIDTH:
		structure.placement = VoxelStructure.PLACEMENT_SITE
	structure.templates = [template]
	var error := ResourceSaver.save(structure, path)
	if error != OK:
		_complain("%s could not be written: %s." % [path, error_string(error)])


func _complain(message: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_ERROR)
