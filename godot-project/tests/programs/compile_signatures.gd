extends SceneTree
## Prints which ways of overriding `_generate` compile.

const SIGNATURES := [
	"(volume: VoxelVolume, _origin: Vector3i, _seed: int) -> VoxelVolume",
	"(volume, _origin, _seed)",
	"(volume: VoxelVolume, _origin: Vector3i) -> VoxelVolume",
	"(_origin: Vector3i, volume: VoxelVolume, _seed: int) -> VoxelVolume",
	"(volume: VoxelVolume, _origin: Vector3i, _seed: String) -> VoxelVolume",
]


func _initialize():
	var compiles := func(signature):
		var script := GDScript.new()
		script.source_code = (
			'@warning_ignore_start("untyped_declaration")\nextends VoxelScriptedSource\n'
			+ "func _generate%s:\n\treturn volume\n" % signature
		)
		return script.reload() == OK
	print("compiled: ", SIGNATURES.map(compiles))
	quit()
