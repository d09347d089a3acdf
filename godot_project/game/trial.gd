extends Node
## Reports the autopilot's run for --autopilot, then quits with 0 only if it finished.

## Seconds of game time. A clean run takes less than half of this.
const TIME_LIMIT: float = 180.0
## A power of two, so that the length of a tick stays the same to the last bit.
const HURRY: int = 8

var is_over: bool = false

var _player: SurfCharacterBody3D
var _options: Dictionary[String, String]
var _elapsed: float = 0.0
var _stage: int = 1
var _stage_start: float = 0.0
var _stage_top_speed: float = 0.0
var _top_speed: float = 0.0
var _exit_code: int = 0
var _usual_rate: int = Engine.physics_ticks_per_second


func _init(
	player: SurfCharacterBody3D,
	timer: SurfRunTimer,
	recorder: SurfReplayRecorder,
	options: Dictionary[String, String]
) -> void:
	_player = player
	_options = options
	player.stepped.connect(_on_stepped)
	timer.stage_reached.connect(_on_stage_reached)
	timer.run_finished.connect(_on_run_finished)
	if options.has("record"):
		recorder.run_recorded.connect(_on_run_recorded)
	# A race keeps to the server's clock.
	if options.has("hurry") and not options.has("join"):
		Engine.time_scale *= HURRY
		Engine.physics_ticks_per_second *= HURRY
		Engine.max_physics_steps_per_frame *= HURRY


func _on_stepped(_command: SurfCommand, delta: float) -> void:
	_stage_top_speed = maxf(_stage_top_speed, _player.velocity.slide(Vector3.UP).length())
	_elapsed += delta
	if _elapsed > TIME_LIMIT:
		printerr("The autopilot did not finish stage %d within %d seconds." % [_stage, TIME_LIMIT])
		_exit_code = 1
		_end()


func _on_stage_reached(_next: int, time: float, _difference: float) -> void:
	_print_line("Stage %d" % _stage, time - _stage_start, _stage_top_speed)
	_top_speed = maxf(_top_speed, _stage_top_speed)
	_stage += 1
	_stage_start = time
	_stage_top_speed = 0.0


func _on_run_finished(time: float, difference: float) -> void:
	_on_stage_reached(_stage + 1, time, difference)
	_print_line("Finish", time, _top_speed)
	_end()


func _on_run_recorded(replay: SurfReplay) -> void:
	if replay.save_file(_options["record"]) != OK:
		_exit_code = 1


func _print_line(title: String, time: float, top_speed: float) -> void:
	print("%-8s %s  top speed %.1f m/s" % [title, SurfRunTimer.format_time(time), top_speed])


## Waits for the rest of the tick's signals, one of which brings the replay.
func _end() -> void:
	if _player.stepped.is_connected(_on_stepped):
		_player.stepped.disconnect(_on_stepped)
	await get_tree().process_frame
	is_over = true
	# A page cannot quit, and may be played on.
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = _usual_rate
	if not OS.has_feature("web"):
		get_tree().quit(_exit_code)
