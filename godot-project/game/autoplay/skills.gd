class_name AutoplaySkills
extends Autoplay
## What a player does in the world, done with the same keys.

const SOILS: Array[StringName] = [&"grass", &"dirt", &"moss", &"snow"]


func count(id: StringName) -> int:
	return game.player.inventory.count_of(game.catalog.item(id))


func feet() -> Vector3i:
	return game.outdoors.cell_at(game.player.position + Vector3.UP * 0.1)


func turn_to(point: Vector3) -> void:
	var player := game.player
	var way := point - player.eyes.global_position
	var yaw := angle_difference(player.rotation.y, atan2(-way.x, -way.z))
	var pitch := atan2(way.y, Vector2(way.x, way.z).length()) - player.pitch
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = -Vector2(yaw, pitch) / Player.MOUSE_RADIANS_PER_PIXEL
	Input.parse_input_event(motion)
	await frames(1)


## Goes as near as there is a way to.
func walk_to(goal: Vector3) -> void:
	for _attempt: int in 24:
		var path := _path_to(goal)
		# A long way takes more than one search.
		if await _follow(path.points) and (path.is_complete or path.points.size() == 1):
			break
		hold(&"move_forward", false)
		hold(&"jump", false)
		await frames(20)
	hold(&"move_forward", false)
	hold(&"jump", false)
	await frames(20)


## Mines whatever is in the way too.
func mine(cell: Vector3i) -> void:
	if game.world.get_block(cell) != VoxelWorld.AIR:
		await turn_to(game.outdoors.center_of(cell))
		hold(&"mine", true)
		await until(
			"a block is mined", func() -> bool: return game.world.get_block(cell) == VoxelWorld.AIR
		)
		hold(&"mine", false)
		await frames(2)


func fell_a_tree() -> void:
	var trunk := await _nearest_trunk()
	await walk_to(game.outdoors.foot_of(trunk))
	# One that leans on a hill or on another tree does not topple.
	for height: int in 4:
		if game.outdoors.block_at(trunk + Vector3i.UP * height) == &"log":
			await mine(trunk + Vector3i.UP * height)
	await walk_to(game.outdoors.foot_of(trunk))
	await frames(60)


## Takes the offer on the open screen that gives the one item for the other.
func take_offer(result: StringName, paid_with: StringName) -> void:
	var before := count(result)
	for button: Button in control("Offers").find_children("*", "Button", false, false):
		var offer: Resource = button.get_meta(&"offer")
		var cost: Dictionary = offer.price if offer is Trade else offer.ingredients
		if offer.result.id == result and game.catalog.item(paid_with) in cost:
			await click(button)
	await until(
		"%s is had for %s" % [result, paid_with], func() -> bool: return count(result) > before
	)


func slot_of(id: StringName) -> int:
	var slots := range(game.player.inventory.size()).map(game.player.inventory.item_in)
	return slots.find(game.catalog.item(id))


## On the open screen.
func slot_button(slot: int) -> Control:
	var is_in_hotbar := slot < Player.HOTBAR_SLOTS
	var grid: SlotGrid = control("Hotbar" if is_in_hotbar else "Pack")
	return grid.get_child(slot - grid.first_slot)


func take_in_hand(id: StringName) -> void:
	# What was picked up on the way may have filled the hotbar.
	if slot_of(id) >= Player.HOTBAR_SLOTS:
		await tap(&"inventory")
		await drag(slot_button(slot_of(id)), slot_button(Player.HOTBAR_SLOTS - 1))
		await tap(&"inventory")
		await until(
			"it is on the hotbar", func() -> bool: return slot_of(id) == Player.HOTBAR_SLOTS - 1
		)
	await type(str(slot_of(id) + 1))
	await expect(game.player.held() == game.catalog.item(id), "%s is in hand" % id)


## Puts a block on top of the one at `support`.
func place(id: StringName, support: Vector3i) -> void:
	await take_in_hand(id)
	await turn_to(game.outdoors.center_of(support) + Vector3.UP * 0.49)
	await until("no creature is in the way", func() -> bool: return game.player.hand.hit != null)
	await tap(&"use")
	var block := game.catalog.item(id).block
	await until(
		"%s is placed" % id,
		func() -> bool: return game.outdoors.block_at(support + Vector3i.UP) == block
	)


func _follow(points: PackedVector3Array) -> bool:
	var player := game.player
	for point: Vector3 in points.slice(1):
		var frames_left := 120
		while ((point - player.position) * Vector3(1.0, 0.0, 1.0)).length() > 0.25:
			hold(&"move_forward", true)
			hold(&"sprint", points.size() > 30)
			hold(&"jump", point.y > player.position.y + 0.6 or player.submersion > 0.0)
			await turn_to(Vector3(point.x, player.eyes.global_position.y - 0.1, point.z))
			frames_left -= 1
			if frames_left == 0:
				return false
	return true


## The foot of the nearest tree that can be walked up to.
func _nearest_trunk() -> Vector3i:
	var start := game.player.position
	for reach: int in [24, 48, 96, 160]:
		var area := AABB(feet(), Vector3.ZERO).grow(reach)
		area = area.intersection(AABB(Vector3(-1e6, feet().y - 24, -1e6), Vector3(2e6, 48, 2e6)))
		var trunks := AutoplaySurvey.new(game.world, area).find(&"log").filter(_is_trunk)
		trunks.sort_custom(
			func(a: Vector3, b: Vector3) -> bool: return a.distance_to(start) < b.distance_to(start)
		)
		for trunk: Vector3i in trunks:
			var foot := game.outdoors.foot_of(trunk)
			if _path_to(foot).points[-1].distance_to(foot) < 1.5:
				return trunk
	await expect(false, "a tree can be reached")
	return feet()


## Not a stump, a fallen log or the corner of a house.
func _is_trunk(cell: Vector3i) -> bool:
	var block_at := game.outdoors.block_at
	if block_at.call(cell + Vector3i.DOWN) not in SOILS:
		return false
	return [1, 2, 3].all(
		func(y: int) -> bool: return block_at.call(cell + Vector3i.UP * y) == &"log"
	)


func _path_to(goal: Vector3) -> VoxelPath:
	return game.world.find_path(game.player.position, goal, 1.8, 1.0, 3.0, true, 100_000, false)
