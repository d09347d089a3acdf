extends "res://tests/runs/track.gd"
## A best time and its replay, across crashes, processes, hulls and releases.

const FIXTURES := "res://tests/runs/fixtures/version_1."
const FOLDER := "user://surf/best/"
const RELEASED_TIME := 4.435238

var recorder: SurfReplayRecorder


func test_a_crash_at_any_step_of_saving_leaves_a_time_with_its_replay() -> void:
	await _add_recorded_track()
	ride(20.0)
	var stem := FOLDER + DirAccess.get_files_at(FOLDER)[0].get_basename()
	var old := _read_pair(stem)
	ride(30.0)
	var new := _read_pair(stem)
	check_equal(DirAccess.get_files_at(FOLDER).size(), 2, "nothing is left waiting")
	for step: Array in [[old[0], 20.0], [new[0], 30.0]]:
		_write(stem + ".surftime", step[0])
		_write(stem + ".surfreplay", old[1])
		_write(stem + ".surfreplay.next", new[1])
		_restart()
		check_near(timer.get_best_time(), time_at(step[1]), 1e-3, "the time")
		check_equal(recorder.get_best_replay().get_run_time(), timer.get_best_time(), "its replay")
	ride(40.0)
	_restart()
	check_near(recorder.get_best_replay().get_run_time(), time_at(40), 1e-3, "the next best")
	check_equal(DirAccess.get_files_at(FOLDER).size(), 2, "tidy again")


func test_the_replay_follows_a_best_that_another_timer_has_set() -> void:
	await _add_recorded_track()
	ride(20.0)
	body.remove_child(timer)
	var other := add_timer()
	other.add_child(SurfReplayRecorder.new())
	ride(40.0)
	other.free()
	body.add_child(timer)
	ride(30.0)
	check_near(recorder.get_best_replay().get_run_time(), time_at(40), 1e-3)


func test_two_processes_may_save_one_file_at_once() -> void:
	var settings := SurfSettings.new()
	settings.path = ProjectSettings.globalize_path("user://two.surfsettings")
	var project := ProjectSettings.globalize_path("res://")
	var script := "res://tests/runs/second_saver.gd"
	var arguments := ["--headless", "--quiet", "--path", project, "-s", script, "--", settings.path]
	var other := OS.create_process(OS.get_executable_path(), arguments)
	var reader := SurfSettings.new()
	reader.path = settings.path
	var overtaken := 0
	var is_whole := true
	while is_whole and overtaken < 100 and OS.is_process_running(other):
		if FileAccess.file_exists(settings.path):
			is_whole = settings.save_file() == OK and reader.load_file() == OK
			overtaken += int(reader.get_value("second", "") != "")
		else:
			OS.delay_msec(10)
	OS.kill(other)
	check_equal([is_whole, overtaken], [true, 100])


func test_each_hull_has_its_own_best_and_its_replay_names_it() -> void:
	await _add_recorded_track()
	ride(20.0)
	var plain := timer.get_best_time()
	var holder := _add_hull()
	check(is_nan(timer.get_best_time()), "none for this hull")
	ride(10.0)
	var replay := recorder.get_best_replay()
	check(replay.verify(body), replay.get_error())
	holder.shape.radius = 0.2
	check(is_nan(timer.get_best_time()), "nor for another size")
	check(not replay.verify(body) and "custom hull" in replay.get_error(), replay.get_error())
	holder.free()
	check_equal(timer.get_best_time(), plain, "the default hull's")


func test_a_hull_changed_in_mid_run_makes_it_practice() -> void:
	await _add_recorded_track()
	line_up(20.0)
	coast(30)
	_add_hull()
	coast(1)
	check(timer.is_practice())


func test_a_replay_that_names_no_hull_verifies_on_one_that_repeats_it() -> void:
	await _add_recorded_track()
	ride(20.0)
	var replay := recorder.get_best_replay()
	_add_hull()
	check(replay.verify(body), replay.get_error())


func test_a_released_best_is_found_with_a_custom_hull_until_it_is_cleared() -> void:
	await _add_recorded_track()
	for extension in ["surftime", "surfreplay"]:
		var path: String = FOLDER + "05e540ee-00000000-58c223be-16667." + extension
		_write(path, FileAccess.get_file_as_bytes(FIXTURES + extension))
	add_box(stage, StaticBody3D.new(), Vector3(0, 0, -15), Vector3(40, 1, 60))
	await settle()
	body.movement = SurfMovement.from_preset("source_surf")
	var holder := _add_hull()
	_restart("fixture")
	check_near(timer.get_best_time(), RELEASED_TIME, 1e-6, "found")

	body.remove_child(holder)
	line_up(0.0)
	for tick in 100:
		body.velocity = Vector3.FORWARD * 30
		coast(1)
	check(timer.get_best_time() < 2.0, "the default hull has taken its file")
	body.add_child(holder)
	_restart("fixture")
	check_near(recorder.get_best_replay().get_run_time(), RELEASED_TIME, 1e-6, "still found")
	timer.clear_best()
	check(is_nan(timer.get_best_time()), "cleared")


func _add_recorded_track() -> void:
	for folder in [FOLDER, "user://surf/earlier_best/"]:
		DirAccess.make_dir_recursive_absolute(folder)
		for file in DirAccess.get_files_at(folder):
			DirAccess.remove_absolute(folder + file)
	await add_track()
	_restart()


## As if the game had been closed and opened.
func _restart(course := timer.course) -> void:
	timer.free()
	timer = add_timer()
	timer.course = course
	recorder = SurfReplayRecorder.new()
	timer.add_child(recorder)


func _add_hull() -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = CapsuleShape3D.new()
	body.add_child(holder)
	return holder


func _read_pair(stem: String) -> Array:
	return [stem + ".surftime", stem + ".surfreplay"].map(FileAccess.get_file_as_bytes)


func _write(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
