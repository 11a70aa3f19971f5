class_name BenchmarkReport
## Describes the computer and the frames of a flight, in English, for the developer who gets it.

const PERCENTILES: Array[float] = [50.0, 90.0, 99.0, 99.9]
const GIB := 1024.0 * 1024.0 * 1024.0


static func write(quality: Quality, load_seconds: float, frame_ms: PackedFloat64Array) -> String:
	var sorted := frame_ms.duplicate()
	sorted.sort()
	var seconds := 0.0
	for time: float in sorted:
		seconds += time / 1000.0
	var times := PackedStringArray()
	for percent: float in PERCENTILES:
		times.append(
			"p%s %.1f" % [String.num(percent).trim_suffix(".0"), percentile(sorted, percent)]
		)

	var window := DisplayServer.window_get_size()
	var game_version: String = ProjectSettings.get_setting("application/config/version")
	var lines := [
		"Voxel World %s on Godot %s" % [game_version, Engine.get_version_info().string],
		"OS: %s %s" % [OS.get_distribution_name(), OS.get_version()],
		"Processor: %s, %d threads" % [OS.get_processor_name(), OS.get_processor_count()],
		"Graphics card: %s" % RenderingServer.get_video_adapter_name(),
		(
			"Renderer: %s, %s"
			% [
				RenderingServer.get_current_rendering_method(),
				RenderingServer.get_video_adapter_api_version()
			]
		),
		"Memory: %.1f GiB" % (OS.get_memory_info().physical / GIB),
		"Preset: %s, at %d x %d" % [quality.title, window.x, window.y],
		"Loading: %.2f s" % load_seconds,
		"Frames: %d in %.1f s, %.1f a second" % [sorted.size(), seconds, sorted.size() / seconds],
		"Frame time in ms: %s, slowest %.1f" % [", ".join(times), sorted[-1]],
	]
	return "\n".join(lines)


## The least of the values that this share of them do not exceed.
static func percentile(sorted: PackedFloat64Array, percent: float) -> float:
	return sorted[maxi(ceili(sorted.size() * percent / 100.0) - 1, 0)]
