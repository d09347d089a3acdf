extends "res://tests/support/suite.gd"
## A dedicated server and its autopilots, each in a process of its own, on 127.0.0.1.

const PATIENCE_MILLISECONDS := 150000
## Ends a process that has been left behind, after some three minutes.
const MOST_FRAMES := 25000
## Half of the server's wait for a command. A busy machine that stalls a rider for longer has
## disturbed its run.
const STALL_MILLISECONDS := 200

var _processes: Array[Dictionary] = []


func _exit_tree() -> void:
	for process in _processes:
		if OS.is_process_running(process.pid):
			OS.kill(process.pid)


func test_autopilots_race_with_no_correction() -> void:
	var server := _start(["--server", "--once", "--bind=127.0.0.1", "--port=0"])
	var address := "127.0.0.1:%d" % _line(server, "Listening").to_int()
	var early := _start(["--autopilot", "--name=Early", "--join=" + address])
	_line(early, "Started")
	var late := _start(["--autopilot", "--name=Late", "--join=ws://" + address])
	for pair in [[early, "Early", "Late"], [late, "Late", "Early"]]:
		var time := _line(pair[0], "Finish").split(" ", false)[1]
		_line(server, "Official %s  %s" % [time, pair[1]])
		_line(pair[0], "Joined   " + pair[2])
		var corrections := _line(pair[0], "Corrected")
		print(pair[1], ": ", time, ", ", corrections)
		var has_stalled := corrections.get_slice("frame: ", 1).to_int() > STALL_MILLISECONDS
		check(has_stalled or corrections.begins_with("Corrected 0 times"), pair[0].output)
	_line(late, "Left     Early")
	for process in _processes:
		_wait(func(): return not OS.is_process_running(process.pid))
		check_equal(OS.get_process_exit_code(process.pid), 0, "it stops by itself")
		check_equal(process.errors, "", "its log")


func _start(options: Array) -> Dictionary:
	var project := ProjectSettings.globalize_path("res://")
	var words := [
		"--headless",
		"--path",
		project,
		"--quit-after",
		str(MOST_FRAMES),
		"--",
	]
	var process := OS.execute_with_pipe(OS.get_executable_path(), words + options, false)
	process.merge({"output": "", "errors": ""})
	_processes.append(process)
	return process


## The first whole line that starts so, which must come.
func _line(process: Dictionary, start: String) -> String:
	var pattern := RegEx.create_from_string("(?m)^(\\Q%s\\E.*)\\n" % start)
	_wait(func(): return pattern.search(process.output) or not OS.is_process_running(process.pid))
	var found := pattern.search(process.output)
	check(found != null, "'%s' is in: %s %s" % [start, process.output, process.errors])
	return found.get_string(1) if found else "no line"


func _wait(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MILLISECONDS
	var is_done := false
	while not is_done:
		is_done = condition.call() or Time.get_ticks_msec() > deadline
		OS.delay_msec(20)
		for process in _processes:
			process.output += process.stdio.get_buffer(1 << 16).get_string_from_utf8()
			process.errors += process.stderr.get_buffer(1 << 16).get_string_from_utf8()
