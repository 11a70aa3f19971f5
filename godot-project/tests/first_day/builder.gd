@tool
extends "hands.gd"
## What the visits that build have in common: the scene's world, its palette and its ground.

## The default landscape's ground at the origin.
const GROUND := -3
## Holds all that a visit builds.
const SITE := AABB(Vector3(-16, GROUND - 10, -16), Vector3(32, 30, 32))

var world: Node3D:
	get:
		return EditorInterface.get_edited_scene_root().get_node("VoxelWorld")
var cursor: Node3D:
	get:
		return get_tree().root.find_child("VoxelCursor", true, false)


func _settle():
	await point_at(middle(named("Palette")) if named("Palette") else Vector2.ZERO)
	await until("the preview is whole", func(): return world.get_stats().jobs_pending == 0)


func _choose(block: String):
	await click(await _in_palette(block))
	await point_at(_on_ground(0, 5))


func _in_palette(block: String) -> Vector2:
	var palette: ItemList = named("Palette")
	var index := func(): return range(palette.item_count).map(palette.get_item_text).find(block)
	await until("the palette has " + block, func(): return index.call() >= 0)
	palette.get_v_scroll_bar().value = palette.get_item_rect(index.call()).position.y
	var place := palette.get_item_rect(index.call(), false).get_center()
	return palette.get_screen_position() + place - Vector2(0, palette.get_v_scroll_bar().value)


func _block(x: int, above_ground: int, z: int) -> StringName:
	return world.get_block_name(world.get_block(Vector3i(x, GROUND + above_ground, z)))


func _on_ground(x: int, z: int, above := 0) -> Vector2:
	return in_view(Vector3(x + 0.5, GROUND + above, z + 0.5))


## Checks that `action` changes blocks, and that one undo and one redo each cover all of it.
func _undoably(what: String, action: Callable):
	var before := _survey()
	await action.call()
	var after := _survey()
	check(after != before, what + " changes blocks")
	await key("ctrl+z")
	check(_survey() == before, what + " is undone")
	await key("ctrl+shift+z")
	check(_survey() == after, what + " is redone")


func _survey() -> PackedInt32Array:
	var blocks := PackedInt32Array()
	var surveyed := world
	for x in range(SITE.position.x, SITE.end.x):
		for y in range(SITE.position.y, SITE.end.y):
			for z in range(SITE.position.z, SITE.end.z):
				var cell := Vector3i(x, y, z)
				blocks.append(surveyed.get_block(cell))
				if blocks[-1]:
					blocks.append(surveyed.get_block_state(cell))
					blocks.append(surveyed.get_block_properties(cell).hash())
	return blocks
