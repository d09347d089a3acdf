extends "res://tests/support/suite.gd"
## The frame rate is fixed for a whole process, so each rate runs frame_rate_probe.gd in its own.

const Probe := preload("res://tests/player/frame_rate_probe.gd")


func test_ticks_agree_and_the_camera_is_even_at_any_frame_rate() -> void:
	var reference := _probe(60, false)
	check(reference.positions[-1].length() > 1.0, "the body moves")
	for setup in [[30, true], [144, false], [144, true], [600, false]]:
		var what := "%d fps, interpolation %s" % setup
		var run := _probe(setup[0], setup[1])
		var count := Probe.LAST_TICK
		check_equal(run.positions.slice(0, count), reference.positions.slice(0, count), what)
		check_near(run.yaws[count - 1], reference.yaws[count - 1], 1e-4, "turn key, " + what)
		_check_camera(run.cameras, setup[0], what)


func _check_camera(frames: Array, fps: int, what: String) -> void:
	var worst := Vector2.ZERO
	var turn_speed := deg_to_rad(210)
	for index in range(1, frames.size()):
		var before: Array = frames[index - 1]
		var now: Array = frames[index]
		if now[0] >= Probe.TELEPORT_TICK and now[1] < 1000.0:
			check(false, "the teleport smears, " + what)
		if before[0] > 1 and (now[0] < Probe.TELEPORT_TICK or before[0] > Probe.TELEPORT_TICK):
			worst.x = maxf(worst.x, absf(now[1] - before[1] - 6.0 / fps))
		if before[0] > Probe.TURN_TICK:
			worst.y = maxf(worst.y, absf(before[2].z.angle_to(now[2].z) - turn_speed / fps))
	check_near(worst.x, 0.0, 3e-4, "every frame travels as far, " + what)
	check_near(worst.y, 0.0, 1e-4, "every frame turns as far, " + what)


func _probe(fps: int, interpolate: bool) -> Dictionary:
	var out := ProjectSettings.globalize_path("user://probe_%d_%s" % [fps, interpolate])
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--fixed-fps", fps, "--quit-after", fps * 3]
	arguments += ["--script", "res://tests/player/frame_rate_probe.gd"]
	arguments += ["--", "--out=" + out, "--interpolate=%s" % interpolate]
	var output := []
	check_equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0, "exit code")
	check("ERROR" not in output[0] and "WARNING" not in output[0], output[0])
	return FileAccess.open(out, FileAccess.READ).get_var()
