extends RefCounted
## Makes the game's sounds from noise and sine waves.

const RATE: int = 22050
const LOOP_TIME: float = 2.5
const CROSSFADE_TIME: float = 0.25
## Every sound is scaled to this peak, and mixed by its player's volume.
const PEAK: float = 0.9
## Fading in over this many seconds keeps a sound from starting with a click.
const ATTACK_TIME: float = 0.004


## A seamless loop of noise between two frequencies.
static func rush(low: float, high: float) -> AudioStreamWAV:
	var length: int = int(LOOP_TIME * RATE)
	var overlap: int = int(CROSSFADE_TIME * RATE)
	var samples: PackedFloat32Array = _noise(length + overlap, low, high)
	for index: int in overlap:
		var angle: float = PI / 2.0 * index / overlap
		samples[index] = samples[index] * sin(angle) + samples[length + index] * cos(angle)
	var stream: AudioStreamWAV = _to_stream(samples.slice(0, length + 1))
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = length
	return stream


## A tone that glides between two frequencies as it dies away, with [param grit] of noise.
static func thump(from: float, to: float, duration: float, grit: float) -> AudioStreamWAV:
	var samples: PackedFloat32Array = _noise(int(duration * RATE), 300.0, 1800.0)
	var phase: float = 0.0
	for index: int in samples.size():
		var progress: float = float(index) / samples.size()
		phase += TAU * lerpf(from, to, progress) / RATE
		samples[index] = (sin(phase) + samples[index] * grit) * _envelope(index, samples.size())
	return _to_stream(samples)


## Bell-like notes, one after another.
static func chime(frequencies: Array[float]) -> AudioStreamWAV:
	var spacing: int = int(0.09 * RATE)
	var ring: int = int(0.7 * RATE)
	var samples: PackedFloat32Array = []
	samples.resize(spacing * (frequencies.size() - 1) + ring)
	for note: int in frequencies.size():
		for index: int in ring:
			var phase: float = TAU * frequencies[note] * index / RATE
			var tone: float = sin(phase) + 0.25 * sin(2.0 * phase)
			samples[note * spacing + index] += tone * _envelope(index, ring)
	return _to_stream(samples)


static func _envelope(index: int, length: int) -> float:
	return minf(index / (ATTACK_TIME * RATE), 1.0) * pow(1.0 - float(index) / length, 4.0)


static func _noise(length: int, low: float, high: float) -> PackedFloat32Array:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = length
	var fast: float = 1.0 - exp(-TAU * high / RATE)
	var slow: float = 1.0 - exp(-TAU * low / RATE)
	var once: float = 0.0
	var twice: float = 0.0
	var rumble: float = 0.0
	var samples: PackedFloat32Array = []
	samples.resize(length)
	for index: int in length:
		once += (random.randf_range(-1.0, 1.0) - once) * fast
		twice += (once - twice) * fast
		rumble += (twice - rumble) * slow
		samples[index] = twice - rumble
	return samples


static func _to_stream(samples: PackedFloat32Array) -> AudioStreamWAV:
	var loudest: float = 0.0
	for sample: float in samples:
		loudest = maxf(loudest, absf(sample))
	var bytes: PackedByteArray = []
	bytes.resize(2 * samples.size())
	for index: int in samples.size():
		bytes.encode_s16(2 * index, roundi(samples[index] / loudest * PEAK * 32767.0))
	var stream: AudioStreamWAV = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	return stream
