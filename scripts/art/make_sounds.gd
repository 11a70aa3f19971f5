extends SceneTree
## Makes the game's sounds. Each `_sound_NAME` gives the sample of NAME.wav at a time in seconds.
##
##   godot --headless --script scripts/art/make_sounds.gd

const FOLDER := "res://godot-project/game/sounds"
const RATE := 22050
## The seconds of those that are not short.
const LENGTHS: Dictionary[String, float] = {
	bleat = 0.7,
	hum = 0.55,
	splash = 0.7,
	creak = 0.4,
	coins = 0.5,
	glass = 0.4,
	growl = 0.9,
	eat = 0.55,
	chime = 0.9,
	relic = 2.2,
	fanfare = 4.5,
	timber = 2.2,
	birds = 17.0,
	crickets = 4.0
}
## The peaks of those that must not be loud.
const PEAKS: Dictionary[String, float] = {birds = 0.1, crickets = 0.045, click = 0.4, pickup = 0.5}

var _random := RandomNumberGenerator.new()
var _smoothed := 0.0


func _initialize() -> void:
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("_sound_"):
			_record(method.name.trim_prefix("_sound_"))
	quit()


func _record(title: String) -> void:
	_random.seed = 1
	var samples: Array[float] = []
	for index: int in int(LENGTHS.get(title, 0.25) * RATE):
		samples.append(call("_sound_" + title, float(index) / RATE))
	var gain: float = PEAKS.get(title, 0.7) / maxf(samples.max(), -samples.min())
	var bytes := PackedByteArray()
	bytes.resize(samples.size() * 2)
	for index: int in samples.size():
		# Short fades, so that neither end clicks.
		var fade := minf(minf(index / 20.0, (samples.size() - 1 - index) / 300.0), 1.0)
		bytes.encode_s16(index * 2, roundi(samples[index] * gain * fade * 32767.0))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	stream.save_to_wav(FOLDER.path_join(title + ".wav"))


func _sound_wood(time: float) -> float:
	return (
		_ring(time, 190.0, 32.0) + 0.6 * _ring(time, 415.0, 50.0) + _noise(0.4) * exp(-time * 90.0)
	)


func _sound_rock(time: float) -> float:
	return (
		0.35 * _ring(time, 870.0, 70.0)
		+ 0.4 * _ring(time, 130.0, 40.0)
		+ _noise(0.6) * exp(-time * 45.0)
	)


func _sound_soil(time: float) -> float:
	return 0.25 * _ring(time, 85.0, 28.0) + _noise(0.1) * exp(-time * 22.0)


func _sound_grit(time: float) -> float:
	return _noise(0.35) * (0.6 + 0.4 * sin(time * 430.0)) * _swell(time, 0.25) * exp(-time * 14.0)


func _sound_leaves(time: float) -> float:
	return (
		_noise(0.8)
		* (0.5 + 0.5 * sin(time * 170.0) * sin(time * 67.0))
		* _swell(time, 0.25)
		* exp(-time * 9.0)
	)


func _sound_glass(time: float) -> float:
	return (
		_ring(time, 2350.0, 18.0)
		+ 0.7 * _ring(time, 3710.0, 24.0)
		+ _noise(0.9) * exp(-time * 60.0)
	)


func _sound_splash(time: float) -> float:
	var bubbles := (
		_ring(time - 0.15, 420.0 + time * 900.0, 22.0)
		+ _ring(time - 0.3, 300.0 + time * 700.0, 25.0)
	)
	return _noise(0.5 * exp(-time * 3.0)) * _swell(time, 0.7) * exp(-time * 5.0) + 0.06 * bubbles


func _sound_creak(time: float) -> float:
	var rasp := fmod(time * (70.0 + time * 110.0), 1.0) / 90.0
	return 0.4 * _ring(rasp, 620.0, 420.0) * _swell(time, 0.28) + _ring(time - 0.27, 150.0, 40.0)


func _sound_click(time: float) -> float:
	return _ring(time, 740.0, 110.0) + 0.4 * _ring(time, 1560.0, 170.0)


func _sound_pickup(time: float) -> float:
	return _ring(time, 520.0 + time * 3200.0, 28.0)


func _sound_craft(time: float) -> float:
	return (
		_ring(time, 310.0, 55.0) + _ring(time - 0.1, 415.0, 45.0) + _noise(0.5) * exp(-time * 80.0)
	)


func _sound_coins(time: float) -> float:
	return (
		_ring(time, 2093.0, 20.0)
		+ _ring(time - 0.07, 2794.0, 13.0)
		+ 0.3 * _ring(time - 0.07, 5230.0, 25.0)
	)


func _sound_bleat(time: float) -> float:
	var tremble := 0.65 + 0.35 * sin(time * TAU * 11.0)
	return _voice(time * (265.0 - time * 25.0), 265.0, 850.0, 1750.0) * tremble * _swell(time, 0.7)


func _sound_hum(time: float) -> float:
	var syllables := _swell(time, 0.22) + _swell(time - 0.24, 0.3)
	return _voice(time * (135.0 + time * 45.0), 150.0, 260.0, 950.0) * syllables


func _sound_hurt(time: float) -> float:
	return _voice(time * (190.0 - time * 160.0), 170.0, 520.0, 1000.0) * _swell(time, 0.22)


func _sound_thud(time: float) -> float:
	return _ring(time, 120.0 - time * 200.0, 22.0) + 1.5 * _noise(0.25) * exp(-time * 45.0)


func _sound_growl(time: float) -> float:
	var rattle := 0.55 + 0.45 * sin(time * TAU * 27.0)
	return (
		(_voice(time * (72.0 - time * 14.0), 68.0, 300.0, 720.0) + 4.0 * _noise(0.2))
		* rattle
		* _swell(time, 0.9)
	)


func _sound_eat(time: float) -> float:
	return _noise(0.3) * exp(-fmod(time, 0.18) * 32.0) * (0.7 + 0.3 * sin(time * 900.0))


func _sound_snip(time: float) -> float:
	return _noise(0.95) * _swell(time, 0.09) + 0.7 * _ring(time - 0.09, 3100.0, 70.0)


## A creak that quickens, and then the crash.
func _sound_timber(time: float) -> float:
	var creak := (
		_ring(fmod(time * (14.0 + time * 22.0), 1.0) / 50.0, 380.0, 300.0) * _swell(time, 1.5)
	)
	var crash := _noise(0.22) * exp(-(time - 1.5) * 5.0) * 3.0 if time > 1.5 else 0.0
	return 0.4 * creak + crash + _ring(time - 1.5, 62.0, 7.0)


func _sound_chime(time: float) -> float:
	return _tune(time, [7, 12], 0.11, 6.0)


func _sound_relic(time: float) -> float:
	return _tune(time, [0, 3, 7, 10, 14, 19], 0.13, 2.6)


func _sound_fanfare(time: float) -> float:
	return _tune(time, [-5, 0, 4, 7, 4, 7, 9, 12, 7, 16], 0.22, 1.7)


func _sound_birds(time: float) -> float:
	var song := 0.0
	# Each call's start, its number of notes, and their pitch.
	for bird: Vector3 in [
		Vector3(1.0, 3, 2900), Vector3(4.6, 5, 3700), Vector3(9.2, 2, 2300), Vector3(12.5, 4, 3200)
	]:
		var note := fposmod(time - bird.x, 0.16)
		if time >= bird.x and time < bird.x + bird.y * 0.16:
			song += sin(TAU * note * (bird.z + note * 5200.0 * cos(bird.x))) * _swell(note, 0.1)
	return song + 1.2 * _noise(0.015) * _swell(time, 17.0)


func _sound_crickets(time: float) -> float:
	var pulses := pow(sin(time * TAU * 15.0), 2.0)
	var near := sin(time * TAU * 4300.0) * _swell(fmod(time, 0.8), 0.2)
	return pulses * (near + 0.4 * sin(time * TAU * 3900.0) * _swell(fmod(time + 0.55, 1.0), 0.25))


## A struck tone, which dies away at the rate `damping`.
func _ring(time: float, pitch: float, damping: float) -> float:
	return sin(time * TAU * pitch) * exp(-time * damping) if time > 0.0 else 0.0


## Bells, each so many semitones above C.
func _tune(time: float, notes: Array[int], gap: float, damping: float) -> float:
	var sum := 0.0
	for index: int in notes.size():
		var pitch := 523.25 * pow(2.0, notes[index] / 12.0)
		sum += (
			_ring(time - index * gap, pitch, damping)
			+ 0.3 * _ring(time - index * gap, pitch * 2.0, damping * 2.0)
		)
	return sum


## Duller as `brightness` goes from 1 toward 0.
func _noise(brightness: float) -> float:
	_smoothed = lerpf(_smoothed, _random.randf_range(-1.0, 1.0), brightness)
	return _smoothed


func _swell(time: float, length: float) -> float:
	return pow(sin(time / length * PI), 0.7) if time > 0.0 and time < length else 0.0


## Harmonics of `pitch`, loudest near two resonances. `cycles` counts the pitch's periods so far.
func _voice(cycles: float, pitch: float, low: float, high: float) -> float:
	var sum := 0.0
	for harmonic: int in range(1, 14):
		var near_low := 1.0 / (1.0 + pow((harmonic * pitch - low) / 180.0, 2.0))
		var near_high := 0.4 / (1.0 + pow((harmonic * pitch - high) / 250.0, 2.0))
		sum += sin(cycles * TAU * harmonic) * (near_low + near_high)
	return sum
