extends "res://tests/runs/track.gd"
## Files through the nodes. The fixtures were written by version 1: never regenerate them.

const FIXTURES := "res://tests/runs/fixtures/version_1."
## Where version 1 kept the best of the course "fixture", with source_surf at 60 Hz.
const BEST_PATH := "user://surf/best/05e540ee-00000000-58c223be-16667."


func test_version_1_settings_open() -> void:
	var settings := _settings(FIXTURES + "surfsettings")
	check_equal(settings.load_file(), OK)
	var values := ["invert", "count", "fov", "name"].map(settings.get_value.bind(null))
	check_equal(values, [true, -3, 92.5, "[b]Zoë[/b]"])


func test_a_version_1_best_time_and_its_replay_open() -> void:
	DirAccess.make_dir_recursive_absolute(BEST_PATH.get_base_dir())
	for extension in ["surftime", "surfreplay"]:
		_write(BEST_PATH + extension, FileAccess.get_file_as_bytes(FIXTURES + extension))
	await add_track()
	body.movement = SurfMovement.from_preset("source_surf")
	timer.course = "fixture"
	var recorder := SurfReplayRecorder.new()
	timer.add_child(recorder)
	check_near(timer.get_best_time(), 4.435238, 1e-6, "time")
	check_near(timer.get_best_split(2), 1.397301, 1e-6, "split")
	var replay := recorder.get_best_replay()
	check_equal([replay.get_run_time(), replay.get_course()], [timer.get_best_time(), "fixture"])
	check_equal([replay.get_tick_count(), replay.get_physics_engine()], [266, "Jolt Physics"])
	check_near(replay.get_position(100), Vector3(-1.304, 0, -13.539), 1e-4, "position")
	check_equal(replay.get_command(100).move, Vector2.UP, "command")
	check_equal(replay.get_movement().preset, "source_surf", "tuning")


func test_a_version_1_replay_that_differs_says_that_an_earlier_release_recorded_it() -> void:
	add_box(stage, StaticBody3D.new(), Vector3(0, 2, -10), Vector3(40, 4, 1))
	await add_track()
	var replay := SurfReplay.new()
	replay.load_file(FIXTURES + "surfreplay")
	replay.load_bytes(replay.to_bytes())
	check(not replay.verify(body), "a wall is in its way")
	var is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	var cause := "recorded by an earlier release" if is_jolt else 'recorded on "Jolt Physics"'
	check(cause in replay.get_error(), replay.get_error())


func test_settings_make_the_round_trip_and_keep_their_types() -> void:
	var settings := _settings("user://new/folder/round.surfsettings")
	check_equal(settings.load_file(), OK, "a missing file")
	var values := {on = true, count = 7, fov = 92.5, text = 'Object(Node)\n"', gone = 1}
	for key: String in values:
		settings.set_value(key, values[key])
	settings.set_value("gone", null)
	for bad in [NAN, Vector2.ONE, self]:
		expect_error('"fov" must be')
		settings.set_value("fov", bad)
	check_equal([settings.save_file(), settings.save_file()], [OK, OK], "new, then replaced")
	check_equal(DirAccess.get_files_at("user://new/folder").size(), 1, "no draft is left")
	var loaded := _settings(settings.path)
	loaded.load_file()
	values.gone = null
	check_equal(values.keys().map(loaded.get_value.bind(null)), values.values())
	check_equal(typeof(loaded.get_value("count", 0.5)), TYPE_FLOAT, "an int as a float")
	check_equal(loaded.get_value("text", 60.0), 60.0, "another type")


func test_bad_settings_are_named_never_loaded_and_never_overwritten() -> void:
	var settings := _settings("user://bad.surfsettings")
	settings.set_value("fov", 1.0)
	var spoiled := _spoil("surfsettings", 1_000_001)
	for cause: String in spoiled:
		_write(settings.path, spoiled[cause])
		for attempt: Callable in [settings.load_file, settings.save_file]:
			expect_error(cause)
			check(attempt.call() != OK and settings.path in settings.get_error(), cause)
		check_equal([settings.get_value("fov", 0.0), settings.get_value("name", "")], [1.0, ""])
		check(FileAccess.get_file_as_bytes(settings.path) == spoiled[cause], "kept: " + cause)


func test_bad_replays_are_named_never_loaded_and_never_overwritten() -> void:
	var path := "user://bad.surfreplay"
	var replay := SurfReplay.new()
	replay.load_file(FIXTURES + "surfreplay")
	var good := replay.to_bytes()
	var spoiled := _spoil("surfreplay", 64_000_001)
	for cause: String in spoiled:
		_write(path, spoiled[cause])
		var load_bytes := replay.load_bytes.bind(spoiled[cause])
		for attempt: Callable in [
			replay.load_file.bind(path), replay.save_file.bind(path), load_bytes
		]:
			expect_error(cause)
			check(attempt.call() != OK and cause in replay.get_error(), cause)
		check_equal(replay.to_bytes(), good, "unchanged: " + cause)
		check(FileAccess.get_file_as_bytes(path) == spoiled[cause], "kept: " + cause)
	DirAccess.remove_absolute(path)


func test_a_damaged_best_time_is_kept_with_its_replay_and_play_goes_on() -> void:
	var folder := BEST_PATH.get_base_dir()
	DirAccess.make_dir_recursive_absolute(folder)
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	await add_track()
	timer.add_child(SurfReplayRecorder.new())
	ride(40.0)
	var stem := folder.path_join(DirAccess.get_files_at(folder)[0].get_basename())
	var cut := FileAccess.get_file_as_bytes(stem + ".surftime").slice(0, -1)
	_write(stem + ".surftime", cut)
	var replay := FileAccess.get_file_as_bytes(stem + ".surfreplay")
	timer.free()
	timer = add_timer()
	timer.add_child(SurfReplayRecorder.new())
	expect_error("Cannot load")
	expect_error("Will not save over")
	ride(20.0)
	check_near(timer.get_best_time(), time_at(20), 1e-3, "from memory")
	check_equal(FileAccess.get_file_as_bytes(stem + ".surftime"), cut, "the time")
	check_equal(FileAccess.get_file_as_bytes(stem + ".surfreplay"), replay, "its replay")


func test_a_write_that_fails_leaves_the_old_file() -> void:
	var settings := _settings("user://blocked.surfsettings")
	settings.set_value("fov", 1.0)
	settings.save_file()
	settings.set_value("too long", "x".repeat(1_000_000))
	settings.set_value("fov", 2.0)
	expect_error("Cannot save")
	check(settings.save_file() != OK, "refused")
	settings.load_file()
	check_equal(settings.get_value("fov", 0.0), 1.0)
	settings.path = "user://blocked/folder"
	DirAccess.make_dir_recursive_absolute(settings.path.path_join("inside"))
	expect_error("Cannot save")
	check(settings.save_file() != OK, "a folder is in the way")
	check_equal(DirAccess.get_files_at("user://blocked").size(), 0, "no draft is left")


func _settings(path: String) -> SurfSettings:
	var settings := SurfSettings.new()
	settings.path = path
	return settings


## Spoiled copies of a fixture, by the cause that their errors must give.
func _spoil(extension: String, too_large: int) -> Dictionary:
	var good := FileAccess.get_file_as_bytes(FIXTURES + extension)
	var copies := {"cut short": good.slice(0, -3), "not a Surf": "[gd_resource]".to_utf8_buffer()}
	for cause in ["damaged", "newer release", "too large"]:
		copies[cause] = good.duplicate()
	copies["damaged"][20] ^= 1
	copies["newer release"][8] = 9
	copies["too large"].resize(too_large)
	return copies


func _write(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
