class_name Benchmark
extends Node3D
## Flies the same course on every computer, as fast as it can draw, and reports the frames' times.

signal left

const LOADING := preload("../screens/loading_screen.tscn")
const REPORT := preload("report_screen.tscn")
const SPEED := 30.0
const RADIUS := 420.0
## Above the highest ground that lies ahead.
const CLEARANCE := 26.0

@export var outdoors: Outdoors
@export var menus: Menus
@export var camera: Camera3D
@export var status: Label
@export_range(1.0, 120.0, 1.0, "suffix:s") var duration := 30.0

var settings: Settings

var _heights := Curve.new()
var _frame_ms := PackedFloat64Array()
var _load_seconds := 0.0
var _flown_seconds := 0.0
var _last_usec := 0
var _vsync := DisplayServer.window_get_vsync_mode()


func _enter_tree() -> void:
	outdoors.settings = settings


func _ready() -> void:
	set_process(false)
	_survey()
	_fly_to(0.0)
	var loading: LoadingScreen = LOADING.instantiate()
	loading.world = outdoors.world
	menus.open(loading)
	_last_usec = Time.get_ticks_usec()
	outdoors.world.view_ready.connect(_take_off, CONNECT_ONE_SHOT)


func _exit_tree() -> void:
	DisplayServer.window_set_vsync_mode(_vsync)


func _process(_delta: float) -> void:
	_frame_ms.append(_lap() * 1000.0)
	_flown_seconds += _frame_ms[-1] / 1000.0
	status.text = tr("Measuring… %d s left. Esc stops.") % ceili(duration - _flown_seconds)
	_fly_to(_flown_seconds)
	if _flown_seconds >= duration:
		_land()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		left.emit()


## The height of the course is found beforehand, so that it costs the flight nothing.
func _survey() -> void:
	var ground: Array[float] = []
	for second: int in ceili(duration) + 4:
		var place := _place_at(second - 1.0)
		ground.append(maxi(outdoors.world.get_surface_height(roundi(place.x), roundi(place.z)), 0))
	_heights.max_domain = ceilf(duration)
	_heights.max_value = 1000.0
	for second: int in ceili(duration) + 1:
		_heights.add_point(Vector2(second, ground.slice(second, second + 4).max() + CLEARANCE))


func _place_at(seconds: float) -> Vector3:
	var angle := seconds * SPEED / RADIUS
	return Vector3(1.0 - cos(angle), 0.0, -sin(angle)) * RADIUS


func _fly_to(seconds: float) -> void:
	camera.position = _place_at(seconds) + Vector3.UP * _heights.sample(seconds)
	camera.rotation = Vector3(-0.25, -seconds * SPEED / RADIUS, 0.0)


func _lap() -> float:
	var before := _last_usec
	_last_usec = Time.get_ticks_usec()
	return (_last_usec - before) / 1e6


func _take_off() -> void:
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	_load_seconds = _lap()
	set_process(true)


func _land() -> void:
	set_process(false)
	status.hide()
	DisplayServer.window_set_vsync_mode(_vsync)
	var screen: ReportScreen = REPORT.instantiate()
	screen.report = BenchmarkReport.write(settings.preset(), _load_seconds, _frame_ms)
	menus.open(screen)
	menus.changed.connect(left.emit)
