class_name DayCycle
extends WorldEnvironment
## The clock, and the sun, moon, sky and fog that follow it.

signal night_fell
signal day_broke

const SUNRISE := 6.0
const SUNSET := 20.0
## Keeps the sun from passing straight overhead, where nothing would cast a shadow.
const TILT := 0.45
const WATER_COLOR := Color(0.13, 0.33, 0.55)

@export var world: VoxelWorld
## The sun by day, and the moon by night.
@export var light: DirectionalLight3D
## At 0 the clock stands still.
@export_range(0.0, 60.0, 1.0, "suffix:min") var day_length := 14.0
## Since the first midnight.
@export var hours := 8.0

# Each runs from the sun's lowest point to its highest, with the horizon in the middle.
@export_group("Colours")
@export var zenith_colors: Gradient
@export var horizon_colors: Gradient
@export var ambient_colors: Gradient
@export var light_colors: Gradient

var fog_distance := 128.0
var is_under_water := false
## The colour of white under the open sky.
var open_air := Color.WHITE


func _process(delta: float) -> void:
	var was_night := is_night()
	if day_length > 0.0:
		hours += delta * 24.0 / (day_length * 60.0)
	if is_night() != was_night:
		(day_broke if was_night else night_fell).emit()
	show_time()


func hour() -> float:
	return fposmod(hours, 24.0)


func day() -> int:
	return floori(hours / 24.0) + 1


func is_night() -> bool:
	return hour() < SUNRISE or hour() >= SUNSET


## The night, without its dusk and its dawn.
func is_dark() -> bool:
	return hour() < SUNRISE - 0.5 or hour() >= SUNSET + 1.0


func show_time() -> void:
	var heavens := Basis(Vector3.RIGHT, TILT) * Basis(Vector3.BACK, _sun_angle())
	var sun := heavens.x
	var height := sun.y * 0.5 + 0.5
	var horizon := horizon_colors.sample(height)

	light.basis = Basis.looking_at(sun if is_night() else -sun)
	light.light_color = light_colors.sample(height)
	# It fades at the horizon, where the one takes over from the other.
	light.light_energy = 0.8 * smoothstep(0.0, 0.12, absf(sun.y))
	world.daylight = lerpf(0.3, 1.0, smoothstep(-0.2, 0.15, sun.y))
	environment.ambient_light_color = ambient_colors.sample(height)
	open_air = environment.ambient_light_color * lerpf(0.35, 1.05, world.daylight)

	environment.fog_light_color = WATER_COLOR * open_air if is_under_water else horizon
	environment.fog_depth_begin = 0.0 if is_under_water else minf(fog_distance * 0.35, 60.0)
	environment.fog_depth_end = 22.0 if is_under_water else fog_distance
	# A long view is hazy all the way, and a short one is clear until its edge.
	environment.fog_depth_curve = 0.6 if is_under_water or fog_distance > 1000.0 else 1.8
	environment.fog_sky_affect = float(is_under_water)

	var sky := environment.sky.sky_material as ShaderMaterial
	sky.set_shader_parameter(&"to_heavens", heavens.transposed())
	sky.set_shader_parameter(&"zenith_color", zenith_colors.sample(height))
	sky.set_shader_parameter(&"horizon_color", horizon)
	sky.set_shader_parameter(&"cloud_color", open_air.lerp(horizon, 0.45))
	sky.set_shader_parameter(&"darkness", smoothstep(0.05, -0.25, sun.y))
	sky.set_shader_parameter(&"cloud_drift", fposmod(hours * 1.2, 256.0))


## From 0 at sunrise, through half a turn at sunset.
func _sun_angle() -> float:
	var since_sunrise := fposmod(hours - SUNRISE, 24.0)
	var daytime := SUNSET - SUNRISE
	if since_sunrise < daytime:
		return remap(since_sunrise, 0.0, daytime, 0.0, PI)
	return remap(since_sunrise, daytime, 24.0, PI, TAU)
