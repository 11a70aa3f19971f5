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
	if "--serve" in OS.get_cmdline_user_args():
		TranslationServer.set_locale("en")
		add_child(DedicatedServer.new(self))
		return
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
	if settings.problem:
		scene.tell("The settings could not be read", settings.problem)
	if autoplay:
		add_child(autoplay)


func _notification(what: int) -> void:
	if what != NOTIFICATION_WM_CLOSE_REQUEST:
		return
	if scene is Game and scene.save_now() != OK and not _has_warned_of_loss:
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


## Returns what went wrong, if anything.
func play(request: WorldRequest) -> String:
	var game: Game = GAME.instantiate()
	var problem := game.open(request, settings)
	if problem:
		game.free()
	else:
		game.left.connect(_show_title, CONNECT_DEFERRED | CONNECT_ONE_SHOT)
		_switch_to(game)
	return problem


func _show_title(reason := "") -> void:
	var title: Title = TITLE.instantiate()
	title.settings = settings
	title.save_folder = folder.path_join("saves")
	title.world_chosen.connect(_on_world_chosen, CONNECT_DEFERRED)
	title.benchmark_chosen.connect(_run_benchmark, CONNECT_DEFERRED)
	title.quit_chosen.connect(quit, CONNECT_DEFERRED)
	_switch_to(title)
	if reason:
		title.tell("Not connected", reason)


func _on_world_chosen(request: WorldRequest) -> void:
	var problem := play(request)
	if problem:
		scene.tell("The world could not be opened", problem)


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
	if _guard:
		_guard.watch()
	scene = next
	add_child(next)
