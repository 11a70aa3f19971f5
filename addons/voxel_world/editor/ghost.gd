@tool
extends VoxelWorld
## A world of only the blocks that a click would put down, so that they look as they will then.

## Where the two worlds have a face in the same place, this lets this one's show.
const SWELLING := 0.01

var _nothing := VoxelVolume.new()
## The last volume that was mirrored, and what that made of it.
var _unmirrored: VoxelVolume
var _mirrored: VoxelVolume


func _init() -> void:
	_nothing.size = Vector3i.ONE
	collision_distance = 0
	lighting = false
	draw_bounds = true


## Lets go of its blocks, so that it gives no warning when one of them is renamed or removed.
func empty() -> void:
	source = _nothing


## Puts the middle of `volume` at the origin of `middle`, whose units are cells.
func display(world: VoxelWorld, volume: VoxelVolume, middle: Transform3D, mirror: bool) -> void:
	if blocks != world.blocks:
		blocks = world.blocks
	if mirror:
		volume = _mirror(volume)
	if source != volume:
		source = volume
	var size := Vector3(volume.size)
	var longest := size[size.max_axis_index()]
	# The editor's camera may be anywhere that the mouse reaches from.
	view_distance = mini(world.view_distance * 2 + int(longest), 1024)
	var swollen := middle.scaled_local(Vector3.ONE * (1.0 + SWELLING * 2 / longest))
	global_transform = swollen.translated_local(-size / 2)
	show()


## A paste does more than a negative scale would: it changes a door's hinge, and no texture.
func _mirror(volume: VoxelVolume) -> VoxelVolume:
	if volume != _unmirrored:
		_unmirrored = volume
		source = volume
		paste(volume, Vector3i.ZERO, 0, false, true)
		_mirrored = copy(AABB(Vector3.ZERO, volume.size))
		_restore_snapshot(null)
	return _mirrored
