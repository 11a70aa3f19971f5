extends SceneTree
## One of the game's two players, in a process of its own and through its real menus.
##
##   godot --headless --script game_peer.gd -- ROLE PORT FOLDER
##
## The `host` and the `guest` race for one chest and one trader's last pickaxe, and the guest is
## killed. Then it comes back as `returning`, and once more as `visitor` to a dedicated server.

const CHEST := Vector3i(0, 0, -3)
const STACKS := 27

var hands := Hands.new()
var game: Game:
	get:
		return hands.game


class Hands:
	extends AutoplayErrands

	func _ready():
		process_mode = PROCESS_MODE_ALWAYS

	func take_picture(_title):
		await frames(1)


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	Engine.max_fps = 60
	hands.main = load("res://godot-project/game/main.tscn").instantiate()
	hands.main.folder = arguments[2].path_join("host" if arguments[0] == "host" else "guest")
	DirAccess.make_dir_recursive_absolute(hands.main.folder)
	root.size = Vector2i(1280, 720)
	root.add_child(hands.main)
	await process_frame
	root.add_child(hands)
	hands.main.settings.quality = 0
	hands.main.scene.listen_on = "127.0.0.1"
	await call("_as_" + arguments[0], arguments[1])
	print("The script is done.")
	hands.main.quit()


func _as_host(port: String):
	await _fill_in("Host", {Nickname = "Host", Port = port, Password = "sesame"})
	game.is_peaceful = true
	var feet := hands.feet()
	game.world.fill_box(AABB(feet - Vector3i(6, 0, 6), Vector3(13, 9, 13)), VoxelWorld.AIR)
	game.world.fill_box(
		AABB(feet - Vector3i(6, 1, 6), Vector3(13, 1, 13)), game.world.get_block_id(&"stone")
	)
	game.world.set_block(feet + CHEST, game.world.get_block_id(&"chest"))
	var contents := Inventory.new(STACKS)
	contents.add(game.catalog.item(&"coal"), STACKS * 64)
	game.world.set_block_data(feet + CHEST, contents.to_save())
	var stall := game.outdoors.foot_of(feet + Vector3i(0, 0, 2))
	var saved := {
		kind = &"trader", position = stall, places = {home = stall, work = stall, well = stall}
	}
	game.population.spawn(saved, game.population.column_at(stall))
	print("Hosting")
	await _wait(func(): return game.roster.find("Guest") and game.roster.find("Guest").is_present)
	for who in game.roster.characters.values():
		who.inventory.restore({0: [&"planks", 8], 1: [&"coin", 40]}, game.catalog)
	await _race(1)
	await _wait(func(): return not game.roster.find("Guest"))
	await _wait(func(): return game.chat.history.has("Guest: back"))
	var totals := {}
	for inventory in [
		game.storage.contents_of(feet + CHEST),
		game.player.inventory,
		game.roster.find("Guest").inventory
	]:
		for stack in inventory.to_save().values():
			totals[stack[0]] = totals.get(stack[0], 0) + stack[1]
	totals[&"planks"] += game.world.count_blocks(AABB(feet, Vector3.ZERO).grow(6)).planks
	var expected := {&"coal": STACKS * 64, &"planks": 16, &"coin": 50, &"iron_pickaxe": 1}
	await hands.expect(totals == expected, "nothing is lost or doubled: %s" % totals)
	await hands.expect(hands.count(&"coal") % (STACKS * 64) > 0, "each got some of the coal")
	game.leave()


## It is killed with a stack in its hand, and its chest open.
func _as_guest(port: String):
	await _join(port)
	await _wait(func(): return hands.count(&"planks") > 0)
	await _race(-1)
	await hands.use_block(hands.feet() + CHEST)
	await _wait(func(): return hands.screen() is ChestScreen)
	print("Owns ", _owned())
	await hands.click(hands.slot_button(hands.slot_of(&"coal")))
	await _wait(func(): return game.player.carried.item_in(0))
	print("Ready to drop")
	await hands.revived


func _as_returning(port: String):
	await _join(port)
	print("Owns ", _owned())
	game.chat.say.rpc_id(Game.SERVER, "back")
	await _wait(func(): return hands.main.scene is Title)


func _as_visitor(port: String):
	await _join(port)
	print("Owns ", _owned())
	await hands.place(&"planks", hands.feet() + Vector3i(hands.count(&"planks") - 5, -1, -2))
	print("Built, and owns ", _owned())
	await _wait(func(): return hands.main.scene is Title)


## The two go through the chest from opposite ends, and then again, where the other has been.
func _race(side: int):
	var feet := hands.feet()
	await _meet("build")
	for z in [-1, 0]:
		await hands.place(&"planks", feet + Vector3i(side * 2, -1, z))
	await hands.use_block(feet + CHEST)
	await _wait(func(): return hands.screen() is ChestScreen)
	await _meet("chest")
	for slot in range(STACKS) if side > 0 else range(STACKS - 1, -1, -1):
		await hands.click(hands.control("Contents").get_child(slot), MOUSE_BUTTON_LEFT, true)
	await hands.tap(&"pause")
	await hands.open_the_shop()
	var rows := hands.control("Offers").find_children("*", "Button", false, false)
	var is_wanted := func(own): return own.get_meta(&"offer").result.id == &"iron_pickaxe"
	var row: Button = rows.filter(is_wanted)[0]
	row.grab_focus()
	await _meet("trade")
	await hands.click(row)
	await _meet("done")
	await hands.tap(&"pause")


func _meet(word: String):
	await create_timer(0.5).timeout
	game.chat.say.rpc_id(Game.SERVER, word)
	for speaker in ["Host: ", "Guest: "]:
		await _wait(func(): return speaker + word in game.chat.history)


func _owned() -> Array:
	return [&"coal", &"planks", &"coin", &"iron_pickaxe"].map(hands.count)


func _join(port: String):
	await _fill_in("Join", {Nickname = "Guest", Address = "127.0.0.1:" + port, Password = "sesame"})


func _fill_in(form: String, fields: Dictionary):
	# The last process in this folder may have ended so soon that its start counts as failed.
	if hands.screen() is Prompt:
		await hands.click(hands.control("Accept"))
	await hands.click(hands.control(form))
	for field in fields:
		await hands.click(hands.control(field))
		hands.control(field).clear()
		await hands.type(fields[field])
	await hands.enter_world("Start")
	await hands.wait_for_loading()
	await hands.expect(
		game != null, "it is let in: " + ("" if game else hands.control("Message").text)
	)


func _wait(condition: Callable):
	while not condition.call():
		await process_frame
