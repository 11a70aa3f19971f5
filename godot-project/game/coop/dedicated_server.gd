class_name DedicatedServer
extends Node
## Runs a world with no player of its own. It saves on Ctrl+C and on a `kill`, and then ends.

const USAGE := (
	"Usage: --headless -- --serve [--world NAME] [--port N] [--password TEXT] [--bind ADDRESS]"
	+ " [--saves FOLDER] [--seed TEXT] [--peaceful] [--creative]"
)
const WITH_VALUES: Array[String] = [
	"--world", "--port", "--password", "--bind", "--saves", "--seed"
]
const AUTOSAVE_SECONDS := 20.0

var _main: Main
var _has_failed_to_stop := false


func _init(main: Main) -> void:
	_main = main


func _ready() -> void:
	var request := WorldRequest.new(_main.folder.path_join("saves"), "server")
	request.role = WorldRequest.Role.DEDICATED
	request.world_seed = randi()
	var problem := _read_options(request)
	if not problem:
		problem = _main.play(request)
	if problem:
		printerr(problem)
		_main.quit(1)
		return
	var game: Game = _main.scene
	Engine.max_fps = 60
	game.world.autosave_seconds = AUTOSAVE_SECONDS
	game.noticed.connect(func(text: String) -> void: print(text))
	game.link.replicator.stop_requested.connect(_stop.bind(game), CONNECT_DEFERRED)
	print('Serving "%s" on port %d' % [request.slot, request.port])


## Returns what is wrong with them, if anything.
func _read_options(request: WorldRequest) -> String:
	var words := Array(OS.get_cmdline_user_args())
	while words:
		var option: String = words.pop_front()
		if option in WITH_VALUES and words.is_empty():
			return "%s needs a value\n%s" % [option, USAGE]
		var value: String = words.pop_front() if option in WITH_VALUES else ""
		match option:
			"--serve":
				pass
			"--world":
				request.slot = value
			"--password":
				request.password = value
			"--saves":
				request.folder = value
			"--seed":
				request.world_seed = NewWorldScreen.seed_of(value)
			"--peaceful":
				request.is_peaceful = true
			"--creative":
				request.is_creative = true
			"--bind" when value.is_valid_ip_address():
				request.address = value
			"--port" when request.read_port(value):
				pass
			_:
				return "Cannot use %s %s\n%s" % [option, value, USAGE]
	return ""


func _stop(game: Game) -> void:
	if game.save_now() == OK:
		print("Saved, and stopping")
		_main.quit()
	elif _has_failed_to_stop:
		_main.quit(1)
	else:
		_has_failed_to_stop = true
		printerr("It could not save, so it goes on. Stop it again to lose the changes.")
