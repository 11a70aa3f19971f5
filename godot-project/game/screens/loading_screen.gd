class_name LoadingScreen
extends Screen
## Hides the world until its first view is complete.

var world: VoxelWorld


func _ready() -> void:
	world.view_ready.connect(close, CONNECT_ONE_SHOT)


func _process(_delta: float) -> void:
	%Progress.ratio = world.get_load_progress()
