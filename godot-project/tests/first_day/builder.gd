@tool
extends "hands.gd"
## What the visits that build have in common: the scene's world, its palette and its ground.

## The default landscape's ground at the origin.
const GROUND := -3

var world: Node3D:
	get:
		return EditorInterface.get_edited_scene_root().get_node("VoxelWorld")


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
