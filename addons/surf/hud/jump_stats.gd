extends "part.gd"
## Sync and gain over the jump that has just ended.

const SHOWN_TIME: float = 2.0
const FADE_TIME: float = 0.4
## In m/s: a smaller gain would show as zero.
const NO_GAIN: float = 0.05

var _time_left: float = 0.0

@onready var _gain: Label = %JumpGain
@onready var _sync: Label = %JumpSync


func _process(delta: float) -> void:
	_time_left = maxf(_time_left - delta, 0.0)
	modulate.a = minf(_time_left / FADE_TIME, 1.0)


func _listen() -> void:
	meter.jump_measured.connect(_on_jump_measured)


func _on_jump_measured(_speed: float, gain: float, sync: float) -> void:
	var is_first_of_chain: bool = gain == 0.0 and sync == 0.0
	if is_first_of_chain:
		return
	_gain.text = ("-" if gain < -NO_GAIN else "+") + format_speed(absf(gain))
	_gain.self_modulate = trend_color(gain, NO_GAIN)
	_sync.text = tr("%d%% sync") % roundi(sync * 100.0)
	_time_left = SHOWN_TIME
