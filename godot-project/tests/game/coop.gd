extends "../support/game_case.gd"
## The game hosts, and its guests are other games in this process, on the loopback address.

const PASSWORD := "şifre"

var _guests := []


func stop():
	for guest in _guests:
		var path: NodePath = guest.get_path()
		guest.get_parent().free()
		get_tree().set_multiplayer(null, path)
	_guests.clear()
	if main:
		var path := main.get_path()
		await super()
		get_tree().set_multiplayer(null, path)


func test_the_password_the_name_and_its_owner_are_checked():
	await _host()
	check_equal(await _refusal(await _call("Ada", "sifre")), "The password is wrong.")
	check("taken" in await _refusal(await _call("HOST")))
	var first := await _join("[b]%s\nAda")
	check("[b]%sAda has joined." in notices())
	_on_server(first).receive(game.catalog.item(&"coal"), 3)
	first.leave()
	await _until(func(): return game.roster.characters.size() == 1)
	check("taken" in await _refusal(await _call("[b]%sada", PASSWORD, "another computer")))
	var again := await _join("[b]%sAda")
	check_equal(again.player.inventory.to_save(), {0: [&"coal", 3]})
	var guest := again.get_parent()
	game.leave()
	check("ended" in await _refusal(guest))


func test_players_see_each_other_and_the_creatures_and_chat_stays_text():
	await _host()
	var guests := [await _join("Ada"), await _join("Back")]
	guests[0].player.position.x += 3.0
	_on_server(guests[0]).receive(game.catalog.item(&"torch"), 1)
	var sheep := spawn(&"sheep", Vector3(0, 0, -9))
	await _until(
		func(): return guests[1].roster.find("Ada") and guests[1].roster.find("Ada").held()
	)
	await _until(func(): return guests[1].population.find(sheep.id))
	await _until(func(): return guests[1].roster.find("Ada").position.x > 3.0)
	await hands.tap(&"chat")
	await hands.type("[color=red]%d {use}")
	hands.control("Line").text_submitted.emit(hands.control("Line").text)
	guests[1].chat.say.rpc_id(Game.SERVER, "a\nb" + "c".repeat(999))
	await _until(func(): return guests[0].chat.history.size() == 2)
	check_equal(
		guests[0].chat.history,
		["Host: [color=red]%d {use}", "Back: ab" + "c".repeat(157)] as Array[String]
	)
	var id := sheep.id
	sheep.vanish()
	await _until(func(): return not guests[1].population.find(id))


func test_seven_guests_fit_and_an_eighth_is_told_so():
	await _host()
	for number in Link.MAX_GUESTS:
		await _join("Ş".repeat(19) + str(number))
	await _until(func(): return _guests[0].scene.roster.characters.size() == 8)
	check_equal(await _refusal(await _call("Late")), "The game is full.")


func test_a_guest_gets_nothing_by_asking_for_what_it_cannot_have():
	await _host()
	var guest := await _join("Ada")
	var far := CAMP + Vector3i(30, -2, 0)
	var trader := spawn(&"trader", Vector3(0, 0, 30))
	var edited: int = game.world.get_stats().edited_cells
	for request in [
		[guest.actions.mine, far, game.outdoors.block_at(far)],
		[guest.actions.mine, Vector3i.MAX, &""],
		[guest.actions.mine, CAMP + Vector3i.DOWN, &"gold_ore"],
		[guest.actions.use, Vector3(NAN, 0, 0), Vector3.DOWN, false],
		[guest.actions.use, guest.player.eye_position(), Vector3.ZERO, false],
		[guest.actions.use_entity, trader.id],
		[guest.actions.strike, -1],
		[guest.storage.move, true, 0, 0],
		[guest.storage.move, false, 99, 7],
		[guest.exchanges.craft, 0],
		[guest.exchanges.craft, -1],
		[guest.exchanges.deal, trader.id, 99],
		[guest.survival.land, NAN],
		[guest.atlas.add_pin, Vector3.INF, ""],
		[guest.roster._report, Vector3.ONE * 1e30, 0.0, 0.0, 0, 0],
		[guest.roster._report, guest.player.position, 0.0, 0.0, 99, 0],
	]:
		request[0].bindv(request.slice(1)).rpc_id(Game.SERVER)
	spawn(&"sheep", Vector3(0, 0, -1))
	guest.world.set_block(CAMP + Vector3i(2, 0, 0), 1)
	await _until(func(): return guest.world.get_block(CAMP + Vector3i(2, 0, 0)) == 0)
	errors.take().map(func(message): check("edits" in message, message))
	var who := _on_server(guest)
	check_equal([who.inventory.to_save(), who.markers.size(), who.vitals.health], [{}, 0, 20.0])
	check(who.position.length() < 9.0 and game.world.get_stats().edited_cells == edited)


func test_the_night_passes_only_when_all_sleep_and_a_far_guest_has_a_living_world():
	await _host()
	var guest := await _join("Ada")
	game.outdoors.day.hours = 21.0
	game.beds.use(game.player, CAMP)
	await frames(200)
	check(game.outdoors.day.is_night() and hands.screen() is SleepScreen)
	game.beds.use(_on_server(guest), CAMP)
	await _until(func(): return guest.outdoors.day.day() == 2 and not guest.player.is_sleeping)

	var village := game.world.find_structure(&"village", Vector3i(3000, 0, 0))
	game.roster.teleport(_on_server(guest), game.outdoors.foot_of(village.markers.well[0]))
	await _until(func(): return guest.population.entities.any(func(own): return own is Trader))
	check(guest.player.position.distance_to(village.markers.well[0]) < 3.0)


func test_a_night_grows_wheat_once_however_many_sleep_beside_it():
	await _host()
	var guest := await _join("Ada")
	var field := AABB(CAMP + Vector3i(-5, 12, -5), Vector3(10, 1, 10))
	for layer in [[Vector3.DOWN, Farm.FARMLAND], [Vector3.ZERO, Farm.WHEAT]]:
		var area := AABB(field.position + layer[0], field.size)
		game.world.fill_box(area, game.world.get_block_id(layer[1]))
	game.outdoors.day.hours = 26.0
	for who in [game.player, _on_server(guest)]:
		game.beds.use(who, CAMP)
	await _until(func(): return not game.outdoors.day.is_night())
	var total := 0
	for cell in game.outdoors.find([Farm.WHEAT], field, 100):
		total += game.world.get_block_property(cell, &"age")
	var seconds := (Beds.MORNING - 2.0) / 24.0 * game.outdoors.day.day_length * 60.0
	check_near(total / 100.0, 0.5 * seconds / game.world.random_tick_seconds, 0.3)


func test_addresses_are_read_and_bad_ones_refused():
	var request := WorldRequest.new("", "")
	for good in [
		["pc.lan", "pc.lan", 24680],
		["10.0.0.2:7", "10.0.0.2", 7],
		["::1", "::1", 7],
		["[::1]:9", "::1", 9]
	]:
		check_equal(
			[request.read_address(good[0]), request.address, request.port], [true] + good.slice(1)
		)
	for bad in ["", ":7", "pc:", "pc:0", "pc:65536", "pc:" + "9".repeat(30), "*"]:
		check(not request.read_address(bad), bad)


func _host():
	await start()
	get_tree().set_multiplayer(SceneMultiplayer.new(), main.get_path())
	main.settings.nickname = "Host"
	var request := request_for("slot")
	request.landscape = VoxelLandscape.new()
	request.role = WorldRequest.Role.HOST
	request.address = "127.0.0.1"
	request.port = 0
	request.password = PASSWORD
	await open(request)


func _call(nickname: String, password := PASSWORD, computer := "computer") -> Main:
	var window := SubViewport.new()
	window.own_world_3d = true
	window.size = Vector2i(1280, 720)
	add_child(window)
	var guest: Main = MAIN.instantiate()
	guest.folder = output.path_join(computer)
	DirAccess.make_dir_recursive_absolute(guest.folder)
	window.add_child(guest)
	get_tree().set_multiplayer(SceneMultiplayer.new(), guest.get_path())
	_guests.append(guest)
	guest.settings.quality = 0
	guest.settings.nickname = nickname
	var request := WorldRequest.new("", "")
	request.role = WorldRequest.Role.GUEST
	request.read_address("127.0.0.1:%d" % game.link.peer.host.get_local_port())
	request.password = password
	check_equal(guest.play(request), "")
	await frames(1)
	return guest


func _join(nickname: String) -> Game:
	var guest: Game = (await _call(nickname)).scene
	await _until(func(): return guest.player.is_present and _on_server(guest).is_present)
	return guest


func _refusal(guest: Main) -> String:
	await _until(func(): return guest.scene is Title)
	return guest.scene.menus.top().get_node("%Message").text


func _on_server(guest: Game) -> Character:
	return game.roster.characters[guest.player.peer_id]


## The test's own time limit ends a wait that never would.
func _until(condition: Callable):
	while not condition.call():
		await frames(1)
