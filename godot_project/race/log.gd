extends Node
## Prints a race, for a dedicated server or an autopilot, and quits with 1 if it cannot go on.

const Connection := preload("connection.gd")
const Race := preload("race.gd")
const Standing := preload("standing.gd")

var _race: Race
var _quits_when_empty: bool
var _ticks: int = 0
var _corrections: int = 0
var _largest_error: float = 0.0
var _last_tick: int = 0
## Milliseconds. The server waits only so long for a command, so this explains a correction.
var _longest_gap: int = 0


func _init(race: Race, quits_when_empty: bool) -> void:
	_race = race
	_quits_when_empty = quits_when_empty
	race.connection.opened.connect(_on_opened)
	race.connection.closed.connect(_on_closed)
	race.rider_joined.connect(_on_rider_joined)
	race.rider_left.connect(_on_rider_left)
	race.rider_finished.connect(_on_rider_finished)
	race.corrected.connect(_on_corrected)
	race.player.stepped.connect(_count_tick.unbind(2))
	race.timer.run_started.connect(_on_run_started)
	race.timer.run_finished.connect(_print_corrections.unbind(2))


func _on_opened() -> void:
	if _race.connection.state == Connection.State.HOSTING:
		print("Listening on port %s, for ENet and WebSocket" % _race.connection.where)


func _on_closed(problem: String) -> void:
	printerr(problem)
	if not OS.has_feature("web"):
		get_tree().quit(1)


func _on_rider_joined(standing: Standing) -> void:
	print("Joined   ", standing.rider_name)


func _on_rider_left(standing: Standing) -> void:
	print("Left     ", standing.rider_name)
	if _quits_when_empty and _race.standings.is_empty():
		get_tree().quit()


func _on_rider_finished(standing: Standing, time: float) -> void:
	print("Official %s  %s" % [SurfRunTimer.format_time(time), standing.rider_name])


func _on_corrected(error: Vector3) -> void:
	_corrections += 1
	print("Server   moved the rider %.4f m on tick %d" % [error.length(), _ticks])
	_largest_error = maxf(_largest_error, error.length())


func _count_tick() -> void:
	_ticks += 1
	_longest_gap = maxi(_longest_gap, Time.get_ticks_msec() - _last_tick)
	_last_tick = Time.get_ticks_msec()


func _on_run_started() -> void:
	print("Started")
	_ticks = 0
	_longest_gap = 0
	_corrections = 0
	_largest_error = 0.0


func _print_corrections() -> void:
	var line: String = "Corrected %d times in %d ticks, by at most %.4f m. Slowest frame: %d ms"
	print(line % [_corrections, _ticks, _largest_error, _longest_gap])
