extends "case.gd"
## The base of tests that run the game, from its main scene and in a folder of their own.

const MAIN := preload("res://godot-project/game/main.tscn")
## The spawn's cell, for seed 0 of landscape 1.
const CAMP := Vector3i(0, -3, 0)

var main: Main
var hands: AutoplayErrands
var game: Game:
	get:
		return main.scene as Game


class Hands:
	extends AutoplayErrands

	var case: Node

	func _ready():
		process_mode = PROCESS_MODE_ALWAYS

	func expect(condition, what):
		case.check(condition, what)
		await frames(1)


func run(method: String):
	process_mode = PROCESS_MODE_ALWAYS
	DirAccess.make_dir_recursive_absolute(output)
	if DisplayServer.get_name() == "headless":
		get_window().size = Vector2i(1280, 720)
	await call(method)
	await stop()
	for action in Bindings.ACTIONS:
		Input.action_release(action)
	Bindings.last_device = Bindings.Device.KEYBOARD
	InputMap.load_from_project_settings()
	TranslationServer.set_locale("en")
	is_done = true


func start(quality := 0):
	main = MAIN.instantiate()
	main.folder = output
	main.process_mode = PROCESS_MODE_PAUSABLE
	add_child(main)
	main.settings.quality = quality
	main.scene.listen_on = "127.0.0.1"
	main.settings.apply()
	hands = Hands.new()
	hands.case = self
	hands.main = main
	add_child(hands)
	await frames(2)


func stop():
	if main:
		main.free()
		main = null
		# Sounds are let go of only once the audio thread has seen them stop.
		for _frame in 8:
			OS.delay_msec(15)
			await frames(1)


## Opens a slot on landscape 1, whose ground around `CAMP` never changes.
func play(slot := "slot", is_creative := false, is_peaceful := true):
	var request := request_for(slot)
	request.is_creative = is_creative
	request.is_peaceful = is_peaceful
	request.landscape = VoxelLandscape.new()
	await open(request)


## As the title makes it.
func request_for(slot: String, world_seed := 0) -> WorldRequest:
	var request := WorldRequest.new(output.path_join("saves"), slot)
	request.world_seed = world_seed
	request.is_peaceful = true
	return request


## Starts the game if need be, and opens a slot without the menus.
func open(request: WorldRequest):
	if not main:
		await start()
	main.scene.world_chosen.emit(request)
	await frames(2)
	await hands.wait_for_loading()
	await frames(2)


func give(id: StringName, count := 1):
	game.player.inventory.add(game.catalog.item(id), count)


func build(block: StringName, corner: Vector3i, size := Vector3i.ONE):
	game.world.fill_box(AABB(CAMP + corner, size), game.world.get_block_id(block))


func spawn(kind: StringName, offset: Vector3) -> Entity:
	var position := game.outdoors.foot_of(CAMP) + offset
	var places := {home = position, work = position, well = position}
	var saved := {kind = kind, position = position, places = places}
	return game.population.spawn(saved, game.population.column_at(position))


## A level floor of grass with nothing on it, out to `radius` around the camp.
func clear_a_yard(radius := 12):
	build(&"air", Vector3i(-radius, 0, -radius), Vector3i(radius * 2 + 1, 24, radius * 2 + 1))
	build(&"grass", Vector3i(-radius, -1, -radius), Vector3i(radius * 2 + 1, 1, radius * 2 + 1))


func block_at(offset: Vector3i) -> StringName:
	return game.outdoors.block_at(CAMP + offset)


func entities_of(kind: Script) -> Array:
	return game.population.entities.filter(func(entity): return is_instance_of(entity, kind))


## With the item in hand, at a point from the middle of the camp's floor.
func use_at(id: StringName, offset: Vector3):
	await hands.take_in_hand(id)
	await hands.turn_to(game.outdoors.foot_of(CAMP) + offset)
	await hands.tap(&"use")


func stop_the_creatures():
	for scheduler in [game.population.near_scheduler, game.population.far_scheduler]:
		scheduler.process_mode = PROCESS_MODE_DISABLED


func choose(buttons: Array):
	for button in buttons:
		await hands.click(hands.control(button))


func travel(to: Vector3):
	game.player.position = Vector3(to.x, game.world.get_surface_height(int(to.x), int(to.z)), to.z)
	await settle(game.world)
	await frames(2)


func hold_for(action: StringName, count: int):
	hands.hold(action, true)
	await frames(count)
	hands.hold(action, false)
	await frames(1)


func press_pad(button: JoyButton):
	for is_down in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(2)


func tilt_pad(axis: JoyAxis, value: float, count: int):
	for tilt in [value, 0.0]:
		var event := InputEventJoypadMotion.new()
		event.axis = axis
		event.axis_value = tilt
		Input.parse_input_event(event)
		await frames(count if tilt else 2)


func notices() -> Array:
	return game.get_node("Hud/OverMenus/Notices").get_children().map(func(label): return label.text)
