@tool
extends "round_brush.gd"
## Within a ball, replaces one type of block: the one that the stroke began on.

var _old: int


func _init() -> void:
	settings = [&"radius"]


func hover(aim: VoxelAim) -> void:
	var area := area_between(aim.cell, aim.cell).grow(bench.radius)
	bench.cursor.mark(area, REMOVING if bench.is_removing else ADDING, true)
	var old := _old if bench.is_in_stroke() else bench.world.get_block(aim.cell)
	var names := [bench.world.get_block_name(old), &"air" if bench.is_removing else bench.block]
	bench.cursor.caption = "%s → %s" % names


func begin() -> void:
	_old = bench.world.get_block(start.cell)


func dab(middle: Vector3i, _share: float) -> void:
	var world := bench.world
	var new := bench.filling()
	var type := world.get_block_type(new)
	var values := bench.filling_values()
	if new == _old and values.is_empty() or new < 0:
		return
	for x: int in range(-bench.radius, bench.radius + 1):
		for z: int in range(-bench.radius, bench.radius + 1):
			var room := reach() ** 2 - x * x - z * z
			var height := floori(sqrt(room)) if room >= 0.0 else -1
			for y: int in range(-height, height + 1):
				var cell := middle + Vector3i(x, y, z)
				if world.get_block(cell) == _old:
					_replace(cell, new, type, values)


## Stairs that become other stairs keep their turn, and a log its pose.
func _replace(cell: Vector3i, id: int, type: VoxelBlock, values: Dictionary) -> void:
	var world := bench.world
	if type and type.orientation:
		var pose := {&"pose": world.get_block_property(cell, &"pose")}
		values = BlockValues.complete(type, values.merged(pose))
	BlockValues.put(world, cell, id, world.get_block_state(cell) if id else 0, values)
