class_name Main
extends Node
## Goes between the title, the game and the benchmark, and ends the program.

const TITLE := preload("title/title.tscn")
const GAME := preload("game.tscn")
const BENCHMARK := preload("benchmark/benchmark.tscn")

## Where the settings and the worlds are kept.
var folder := "user://"
var settings: Settings
## The title, the game or the benchmark.
var scene: Node

var _guard: StartGuard
var _has_warned_of_loss := false


func _ready() -> void:
	var autoplay := Autoplay.from_command_line(self)
	settings = Settings.new(folder.path_join("settings.cfg"))
	_guard = StartGuard.new(folder.path_join("override.cfg"), settings)
	add_child(_guard)
	add_child(ShaderGuard.new())
	if _guard.has_last_start_failed:
		settings.make_safe()
		settings.save()
	settings.apply()
	get_tree().auto_accept_quit = false
	_show_title()
	if _guard.has_last_start_failed:
		scene.tell(
			"Safe settings",
			"The last start failed, so the graphics are on safe settings. See Settings."
		)
	if autoplay:
		add_child(autoplay)


func _notification(what: int) -> void:
	if what != NOTIFICATION_WM_CLOSE_REQUEST:
		return
	if scene is Game and scene.world.save_now() != OK and not _has_warned_of_loss:
		_has_warned_of_loss = true
		scene.notify(tr("Close the window again to quit without saving."))
	else:
		quit()


func quit(exit_code := 0) -> void:
	_switch_to(Node.new())
	# Sounds are let go of only once the audio thread has seen them stop.
	for _frame: int in 8:
		OS.delay_msec(15)
		await get_tree().process_frame
	get_tree().quit(exit_code)


func _show_title() -> void:
	var title: Title = TITLE.instantiate()
	title.settings = settings
	title.save_folder = folder.path_join("saves")
	title.world_chosen.connect(_play, CONNECT_DEFERRED)
	title.benchmark_chosen.connect(_run_benchmark, CONNECT_DEFERRED)
	title.quit_chosen.connect(quit, CONNECT_DEFERRED)
	_switch_to(title)


func _play(request: WorldRequest) -> void:
	var game: Game = GAME.instantiate()
	if game.open(request, settings) != OK:
		scene.tell("The world could not be opened", game.world.get_last_error())
		game.free()
		return
	game.left.connect(_show_title, CONNECT_DEFERRED)
	_switch_to(game)


func _run_benchmark() -> void:
	var benchmark: Benchmark = BENCHMARK.instantiate()
	benchmark.settings = settings
	benchmark.left.connect(_show_title, CONNECT_DEFERRED)
	_switch_to(benchmark)


func _switch_to(next: Node) -> void:
	if scene:
		remove_child(scene)
		scene.queue_free()
	get_tree().paused = false
	_guard.watch()
	scene = next
	add_child(next)
