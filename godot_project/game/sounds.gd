extends Node
## Wind that rises with speed, the hiss of a ramp, jumps, landings and the timer's chimes.

const Synth := preload("synth.gd")

## In m/s: wind starts above running speed, and is at its loudest near the course's fastest.
const CALM_SPEED: float = 7.0
const GALE_SPEED: float = 65.0
## In m/s: the fall that lands loudest.
const HARD_LANDING: float = 16.0
## Per second: how quickly the loops follow the body.
const RESPONSE: float = 9.0
## Several times as long as a sound card takes to ask for its next buffer.
const MIXER_MILLISECONDS: int = 150

@export var body: SurfCharacterBody3D
@export var timer: SurfRunTimer

@onready var wind: AudioStreamPlayer = _add(Synth.rush(60.0, 600.0), 0.0)
@onready var hiss: AudioStreamPlayer = _add(Synth.rush(1200.0, 3500.0), 0.0)
@onready var jump: AudioStreamPlayer = _add(Synth.thump(150.0, 330.0, 0.16, 3.0), 0.25)
@onready var landing: AudioStreamPlayer = _add(Synth.thump(110.0, 35.0, 0.26, 2.0), 0.5)
@onready var split: AudioStreamPlayer = _add(Synth.chime([659.3, 987.8]), 0.3)
@onready var fanfare: AudioStreamPlayer = _add(Synth.chime([523.3, 659.3, 784.0, 1046.5]), 0.35)


func _ready() -> void:
	body.jumped.connect(_play.bind(jump))
	body.landed.connect(_on_landed)
	timer.stage_reached.connect(_play.bind(split).unbind(3))
	timer.run_finished.connect(_play.bind(fanfare).unbind(2))
	_play(wind)
	_play(hiss)


## Godot reports a sound as leaked if the game ends before the mixer has let go of it.
func _exit_tree() -> void:
	if wind.has_stream_playback() and not OS.has_feature("web"):
		for player: AudioStreamPlayer in get_children():
			player.stop()
		OS.delay_msec(MIXER_MILLISECONDS)


func _process(delta: float) -> void:
	var gale: float = clampf(inverse_lerp(CALM_SPEED, GALE_SPEED, body.velocity.length()), 0.0, 1.0)
	var scrape: float = 0.04 + 0.1 * gale if body.is_surfing() else 0.0
	var follow: float = 1.0 - exp(-RESPONSE * delta)
	wind.volume_linear = lerpf(wind.volume_linear, 0.8 * gale, follow)
	wind.pitch_scale = lerpf(wind.pitch_scale, 0.6 + 1.2 * gale, follow)
	hiss.volume_linear = lerpf(hiss.volume_linear, scrape, follow)


func _on_landed(fall_speed: float) -> void:
	landing.volume_linear = 0.7 * clampf(fall_speed / HARD_LANDING, 0.1, 1.0)
	_play(landing)


func _play(player: AudioStreamPlayer) -> void:
	# Nobody hears the dummy driver, and it mixes too seldom to let go of a sound in time.
	if AudioServer.get_driver_name() != "Dummy":
		player.play()


func _add(stream: AudioStream, volume: float) -> AudioStreamPlayer:
	var player: AudioStreamPlayer = AudioStreamPlayer.new()
	player.stream = stream
	player.volume_linear = volume
	add_child(player)
	return player
