extends VoxelWorld
## A world whose script has callbacks of its own.

var calls := {}


func _ready():
	calls.ready = true


func _process(_delta):
	calls.process = true


func _physics_process(_delta):
	calls.physics = true
