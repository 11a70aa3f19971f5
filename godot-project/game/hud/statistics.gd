class_name Statistics
extends Label
## Figures on the frame and the world, which a key shows and hides.

const SECONDS_BETWEEN_UPDATES := 0.25
const MIB := 1024.0 * 1024.0

@export var hud: Hud

var _seconds := 0.0
var _frames := 0
var _slowest := 0.0


func _process(delta: float) -> void:
	_seconds += delta
	_frames += 1
	_slowest = maxf(_slowest, delta)
	if _seconds >= SECONDS_BETWEEN_UPDATES:
		text = _describe() if visible else ""
		_seconds = 0.0
		_frames = 0
		_slowest = 0.0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"statistics"):
		visible = not visible


func _describe() -> String:
	var game := hud.game
	var stats := game.world.get_stats()
	var cell := game.outdoors.cell_at(game.player.position)
	var draw_calls := Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
	var triangles := Performance.get_monitor(Performance.RENDER_TOTAL_PRIMITIVES_IN_FRAME)
	var population := game.population
	var spent := population.near_scheduler.get_spent_ms() + population.far_scheduler.get_spent_ms()
	var lines := [
		tr("%d frames a second, slowest %.1f ms") % [_frames / _seconds, _slowest * 1000.0],
		tr("%d draw calls, %d triangles") % [draw_calls, triangles],
		(
			tr("%d chunks, %d meshes, %d jobs waiting")
			% [stats.chunks_loaded, stats.meshes, stats.jobs_pending]
		),
		tr("Blocks and light: %.1f MiB") % ((stats.block_bytes + stats.light_bytes) / MIB),
		tr("%d creatures and drops: %.2f ms") % [population.entities.size(), spent],
		tr("Position: %d, %d, %d") % [cell.x, cell.y, cell.z],
		tr("Seed %d") % game.world.world_seed,
	]
	return "\n".join(lines)
