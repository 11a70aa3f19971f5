class_name AutoplaySkills
extends Autoplay
## What a player does in the world, done with the same keys.


func count(id: StringName) -> int:
	return game.player.inventory.count_of(game.catalog.item(id))


func feet() -> Vector3i:
	return game.outdoors.cell_at(game.player.position + Vector3.UP * 0.1)


func turn_to(point: Vector3) -> void:
	var player := game.player
	var way := point - player.eyes.global_position
	var yaw := angle_difference(player.rotation.y, atan2(-way.x, -way.z))
	var pitch := atan2(way.y, Vector2(way.x, way.z).length()) - player.eyes.rotation.x
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = -Vector2(yaw, pitch) / Player.MOUSE_RADIANS_PER_PIXEL
	Input.parse_input_event(motion)
	await frames(1)


## Goes as near as there is a way to.
func walk_to(goal: Vector3) -> void:
	for _attempt: int in 8:
		var path := game.world.find_path(game.player.position, goal, 1.8, 1.0, 3.0, true, 50_000)
		if await _follow(path.points):
			break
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
	var trunk := _nearest_trunk()
	await walk_to(game.outdoors.foot_of(trunk))
	for height: int in 6:
		if game.outdoors.block_at(trunk + Vector3i.UP * height) == &"log":
			await mine(trunk + Vector3i.UP * height)
	await walk_to(game.outdoors.foot_of(trunk))
	await frames(60)


## Takes the offer on the open screen that gives the one item for the other.
func take_offer(result: StringName, paid_with: StringName) -> void:
	var before := count(result)
	for button: OfferButton in control("Offers").get_children():
		var offer: Resource = button.get_meta(&"offer")
		var cost: Dictionary = offer.price if offer is Trade else offer.ingredients
		if offer.result.id == result and game.catalog.item(paid_with) in cost:
			await click(button)
	await expect(count(result) > before, "%s is had for %s" % [result, paid_with])


func slot_of(id: StringName) -> int:
	var slots := range(game.player.inventory.size()).map(game.player.inventory.item_in)
	return slots.find(game.catalog.item(id))


func take_in_hand(id: StringName) -> void:
	await type(str(slot_of(id) + 1))
	await expect(game.player.held() == game.catalog.item(id), "%s is in hand" % id)


## Puts a block on top of the one at `support`.
func place(id: StringName, support: Vector3i) -> void:
	await take_in_hand(id)
	await turn_to(game.outdoors.center_of(support) + Vector3.UP * 0.49)
	await tap(&"use")
	await expect(game.outdoors.block_at(support + Vector3i.UP) == id, "%s is placed" % id)


func _follow(points: PackedVector3Array) -> bool:
	var player := game.player
	for point: Vector3 in points.slice(1):
		var frames_left := 120
		while ((point - player.position) * Vector3(1.0, 0.0, 1.0)).length() > 0.25:
			hold(&"move_forward", true)
			hold(&"jump", point.y > player.position.y + 0.6 or player.submersion > 0.0)
			await turn_to(Vector3(point.x, player.eyes.global_position.y - 0.1, point.z))
			frames_left -= 1
			if frames_left == 0:
				return false
	return true


func _nearest_trunk() -> Vector3i:
	var nearest := Vector3i.MAX
	var distance := INF
	for x: int in range(feet().x - 40, feet().x + 40):
		for z: int in range(feet().z - 40, feet().z + 40):
			for y: int in range(feet().y - 6, feet().y + 8):
				var cell := Vector3i(x, y, z)
				if cell.distance_to(feet()) < distance and _is_trunk(cell):
					nearest = cell
					distance = cell.distance_to(feet())
	return nearest


func _is_trunk(cell: Vector3i) -> bool:
	var block_at := game.outdoors.block_at
	return (
		block_at.call(cell) == &"log" and block_at.call(cell + Vector3i.DOWN) in [&"grass", &"dirt"]
	)
