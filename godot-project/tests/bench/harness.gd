extends SceneTree
## Runs the scenario named on the command line, and prints one line: RESULT {json}.
##
##   godot --headless --script SCENARIOS.gd -- SCENARIO EMPTY_FOLDER
##
## Frames are paced here at 60 Hz, so a frame's cost is all that the main thread did between two
## sleeps.

const FRAME_USEC := 16667

var folder: String
var frame_costs := PackedFloat64Array()
var _woke: int


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	var arguments := OS.get_cmdline_user_args()
	folder = arguments[1]
	await process_frame
	prepare()
	_woke = Time.get_ticks_usec()
	print("RESULT ", JSON.stringify(await call("_" + arguments[0])))
	quit()


## Work before the clock starts.
func prepare() -> void:
	pass


func frames(count: int) -> void:
	for _frame in count:
		await process_frame
		var cost := Time.get_ticks_usec() - _woke
		frame_costs.append(cost / 1000.0)
		OS.delay_usec(maxi(0, FRAME_USEC - cost))
		_woke = Time.get_ticks_usec()


func settle(world: VoxelWorld) -> void:
	await frames(1)
	while world.get_stats().jobs_pending > 0:
		await frames(1)


## Batches are merged again a while after the last change, which is no pending work.
func settle_for_good(world: VoxelWorld) -> void:
	await settle(world)
	await frames(90)


## From the start of `edit` until `area` shows it, with the frames' pacing.
func milliseconds_until_shown(world: VoxelWorld, area: AABB, edit: Callable) -> float:
	var start := Time.get_ticks_usec()
	edit.call()
	# The nearest edit is shown just before the frame is drawn.
	RenderingServer.frame_pre_draw.emit()
	while not world.is_area_ready(area):
		await frames(1)
	return (Time.get_ticks_usec() - start) / 1000.0


func frame_figures() -> Dictionary:
	frame_costs.sort()
	var count := frame_costs.size()
	return {p99_ms = frame_costs[int(count * 0.99)], max_ms = frame_costs[-1]}


func milliseconds_of(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - start) / 1000.0


## What the process has used so far. Empty on a system without /proc.
func usage() -> Dictionary:
	if not FileAccess.file_exists("/proc/self/stat"):
		return {}
	var times := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().split(" ")
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")
	return {
		cpu_s = (times[13].to_int() + times[14].to_int()) / 100.0,
		memory_mib = pages[1].to_int() / 256.0
	}


func usage_since(before: Dictionary) -> Dictionary:
	var now := usage()
	for figure: String in now:
		now[figure] -= before[figure]
	return now


func bytes_in(path: String) -> int:
	var total := 0
	for file in DirAccess.get_files_at(path):
		total += FileAccess.get_size(path.path_join(file))
	for inner in DirAccess.get_directories_at(path):
		total += bytes_in(path.path_join(inner))
	return total
