@tool
extends RefCounted
## What a stroke of the mouse does. Each tool overrides the steps that it needs.

const VoxelAim := preload("../aim.gd")
const BlockValues := preload("../block_values.gd")
const Cursor := preload("../cursor.gd")
const VoxelWorkbench := preload("../workbench.gd")

const ADDING := Color(0.45, 0.85, 1.0)
const REMOVING := Color(1.0, 0.4, 0.35)

var bench: VoxelWorkbench
## Where the stroke began.
var start: VoxelAim
## The bench's properties that the tool follows. The dock shows only these.
var settings: Array[StringName] = [&"floor_height"]


## Decides what the mouse's ray meets.
func point(aim: VoxelAim) -> void:
	if bench.is_on_floor():
		aim.meet_floor(bench.floor_height)
	else:
		aim.meet_block()


## The mouse is over a block, with no button down.
func hover(aim: VoxelAim) -> void:
	bench.cursor.mark(area_between(aim.free_cell, aim.free_cell), ADDING)


## The button is down. This is called for the press too.
func drag(_aim: VoxelAim) -> void:
	pass


## Called a few times a second while the button is down.
func hold() -> void:
	pass


func release(_aim: VoxelAim) -> void:
	pass


static func area_between(a: Vector3i, b: Vector3i) -> AABB:
	return AABB(a.min(b), (a - b).abs() + Vector3i.ONE)


## How the next block has been turned by hand, or nothing if it stands as usual.
func describe_turn() -> String:
	if bench.turns_itself:
		return ""
	var notes := PackedStringArray()
	var pose: StringName = bench.full_values().get(&"pose", &"upright")
	if pose != &"upright":
		notes.append(pose.capitalize())
	if bench.state & 3:
		notes.append("Turned %d°" % (bench.state % 4 * 90))
	if bench.state & 4:
		notes.append("Upside down")
	return " · ".join(notes)


## From the stroke's start to the mouse, and `depth` cells out of the face, or into it if negative.
func dragged_box(aim: VoxelAim, depth: int) -> AABB:
	var near := start.free_cell if depth >= 0 else start.ground
	var far := aim.in_layer(near, start) + start.normal * (depth - signi(depth))
	return area_between(near, far)
