class_name AutoplayErrands
extends AutoplaySkills
## Dealings with creatures and villages, done with a player's keys.


func nearest(is_wanted: Callable) -> Entity:
	var found := game.population.entities.filter(is_wanted)
	found.sort_custom(func(a: Entity, b: Entity) -> bool: return _distance(a) < _distance(b))
	return found[0] if found else null


func use_entity(entity: Entity, picture := "") -> void:
	await expect(entity != null, "there is such a creature")
	# From one side after another, since a wall or a villager may be in the way.
	for attempt: int in 24:
		await turn_to(entity.box().get_center())
		await frames(2)
		if game.player.hand.entity == entity:
			if picture:
				await take_picture(picture)
			await tap(&"use")
			return
		var side := entity.position.direction_to(game.player.position) * Vector3(1.0, 0.0, 1.0)
		await walk_to(entity.position + side.normalized().rotated(Vector3.UP, attempt) * 2.0)
		await frames(30)
	await expect(false, "%s is reached" % entity.to_save())


## Mines what is in the way, such as a vine or rubble.
func use_block(cell: Vector3i) -> void:
	var center := game.outdoors.center_of(cell)
	for _attempt: int in 8:
		await turn_to(center + Vector3.DOWN * 0.15)
		await frames(2)
		var hit := game.player.hand.hit
		if hit and game.outdoors.block_at(hit.cell) == game.outdoors.block_at(cell):
			await tap(&"use")
			return
		if hit and game.player.position.distance_to(center) < 4.0:
			await mine(hit.cell)
		else:
			await walk_to(center)
			await frames(60)
	await expect(false, "the block at %s is reached" % cell)


func open_the_shop() -> void:
	# The trader may step aside just as the key is pressed.
	for _attempt: int in 4:
		if screen() is not TradeScreen:
			await use_entity(nearest(func(entity: Entity) -> bool: return entity is Trader))
			await frames(20)
	await expect(screen() is TradeScreen, "the trader trades")


func buy_maps(maps: int) -> void:
	await open_the_shop()
	for _map: int in maps:
		while count(&"coin") < 12:
			await take_offer(&"coin", &"log" if count(&"log") > 1 else &"wheat")
		await take_offer(&"old_map", &"coin")
	await tap(&"pause")


## Cuts the village's ripe wheat, and sows it again.
func harvest(wanted: int) -> void:
	var is_ripe := func(cell: Vector3i) -> bool:
		return game.world.get_block_property(cell, &"age") == Farm.RIPE
	while count(&"wheat") < wanted:
		var ripe := (
			game
			. outdoors
			. find([Farm.WHEAT], AABB(feet(), Vector3.ZERO).grow(100), 999)
			. filter(is_ripe)
		)
		await expect(not ripe.is_empty(), "there is ripe wheat")
		await walk_to(game.outdoors.foot_of(ripe[0]))
		await mine(ripe[0])
		await frames(50)
		await place(&"seeds", ripe[0] + Vector3i.DOWN)


func help_the_farmer() -> void:
	var maps := count(&"old_map")
	var is_farmer := func(entity: Entity) -> bool:
		return entity is Villager and entity is not Trader and entity.calling().title == "Farmer"
	for _attempt: int in 4:
		if count(&"old_map") == maps:
			await use_entity(nearest(is_farmer))
	await expect(count(&"old_map") == maps + 2, "the farmer gives maps")


## Uses the nearest bed that can be walked to, and returns its place.
func lie_down() -> Vector3:
	for cell: Vector3i in game.outdoors.find([Beds.BED], AABB(feet(), Vector3.ZERO).grow(80), 99):
		var bed := game.outdoors.center_of(cell)
		if _path_to(bed).points[-1].distance_to(bed) < 1.6:
			await walk_to(bed)
			await use_block(cell)
			return bed
	await expect(false, "a bed can be reached")
	return Vector3.ZERO


## Strikes at lurkers until none is near.
func fight(picture := "") -> void:
	var is_lurker := func(entity: Entity) -> bool:
		return entity is Lurker and _distance(entity) < 10.0
	for frame: int in PATIENCE_FRAMES:
		var lurker := nearest(is_lurker)
		if not lurker or screen():
			break
		await turn_to(lurker.box().get_center())
		if picture and frame == 20:
			await take_picture(picture)
		var aimed_at: Variant = game.player.hand.entity
		hold(&"mine", is_instance_valid(aimed_at) and aimed_at is Lurker)
	hold(&"mine", false)
	await expect(game.player.vitals.is_alive(), "the fight is won")


func _distance(entity: Entity) -> float:
	return entity.position.distance_to(game.player.position)
