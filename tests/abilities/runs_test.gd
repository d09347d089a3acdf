extends "res://tests/runs/track.gd"
## Best times and replays with abilities. The fixture was written by version 2: never regenerate it.

const FIXTURE := "res://tests/abilities/fixtures/version_2.surfreplay"

var _recorder := SurfReplayRecorder.new()


func test_best_times_are_kept_apart_by_abilities_settings_and_switches() -> void:
	await _add_recorded_track()
	var dash := SurfDash.new()
	var changes := [
		func(): pass,
		func(): body.add_child(dash),
		func(): dash.boost = 2.0,
		func(): body.add_child(SurfWalk.new()),
		func(): body.push_force = 500.0,
		func(): body.use_physics_materials = true,
		func(): body.use_area_gravity = true,
	]
	for index in changes.size():
		changes[index].call()
		line_up(1.0)
		check(is_nan(timer.get_best_time()), "change %d starts afresh" % index)
		ride(30.0 - index)
		check_near(timer.get_best_time(), time_at(30.0 - index), 1e-4, "best %d" % index)
		check(_recorder.get_best_replay().verify(body), "replay %d" % index)
	body.push_force = 0.0
	body.use_physics_materials = false
	body.use_area_gravity = false
	body.get_child(-1).free()
	dash.action = &"another"
	check_near(timer.get_best_time(), time_at(28.0), 1e-4, "the action is no setting")
	dash.enabled = false
	check_near(timer.get_best_time(), time_at(30.0), 1e-4, "a disabled ability is none")


func test_a_body_with_no_abilities_left_has_the_released_key() -> void:
	await _add_recorded_track()
	body.movement = SurfMovement.from_preset("source_surf")
	timer.course = "fixture"
	var path := "user://surf/best/05e540ee-00000000-58c223be-16667.surftime"
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	DirAccess.copy_absolute("res://tests/runs/fixtures/version_1.surftime", path)
	var dash := SurfDash.new()
	body.add_child(dash)
	check(is_nan(timer.get_best_time()), "with a dash")
	dash.free()
	check_near(timer.get_best_time(), 4.435238, 1e-6, "without")


func test_a_change_in_mid_run_or_noclip_makes_it_practice() -> void:
	await _add_recorded_track()
	var dash := SurfDash.new()
	body.add_child(dash)
	var recorded := watch(_recorder.run_recorded)
	for change in [[dash, "boost", 3.0], [dash, "enabled", false], [body, "noclip", true]]:
		line_up(20.0)
		coast(30)
		var old: Variant = change[0].get(change[1])
		change[0].set(change[1], change[2])
		coast(1)
		change[0].set(change[1], old)
		body.velocity = Vector3.FORWARD * 20
		coast(100)
		check(recorded.pop_back()[0].is_practice() and is_nan(timer.get_best_time()), change[1])


func test_buttons_make_the_round_trip_and_a_plain_replay_stays_version_1() -> void:
	await _add_recorded_track()
	check_equal(_record([0, 0]).to_bytes().decode_u32(8), 1)
	body.add_child(SurfDash.new())
	var buttons := [0, 1, 1, 0, 0xFFFFFFFF, 1 << 31, 0]
	var bytes := _record(buttons).to_bytes()
	var loaded := SurfReplay.new()
	check_equal([bytes.decode_u32(8), loaded.load_bytes(bytes)], [2, OK])
	check_equal(range(7).map(func(tick): return loaded.get_command(tick).buttons), buttons)
	check(loaded.to_bytes() == bytes and loaded.verify(body), loaded.get_error())


func test_verifying_names_what_the_body_has_otherwise() -> void:
	await _add_recorded_track()
	var dash := SurfDash.new()
	body.add_child(dash)
	var replay := _record([0, 1, 0])
	var changes := {
		'another value of "SurfDash.boost"': func(): dash.boost = 2.0,
		'without "push_force"': func(): body.push_force = 1.0,
		"this body has no abilities": func(): dash.free(),
	}
	for cause: String in changes:
		changes[cause].call()
		var before := body.save_state()
		check(not replay.verify(body) and cause in replay.get_error(), replay.get_error())
		check_equal(body.save_state(), before, "put back")


func test_a_version_2_replay_opens_and_damage_to_it_is_refused() -> void:
	await _add_recorded_track()
	var replay := SurfReplay.new()
	check_equal(replay.load_file(FIXTURE), OK)
	check_equal([9, 10].map(func(tick): return replay.get_command(tick).buttons), [0, 1])
	check_near(replay.get_position(39), Vector3(0, 0, -3.254), 1e-4, "the last position")
	var bytes := FileAccess.get_file_as_bytes(FIXTURE)
	var contents := bytes.slice(16, -4)
	var too_long := contents.duplicate()
	too_long[-2] += 2
	var damaged := [bytes.slice(0, -1), _seal(too_long), _seal(contents + PackedByteArray([0]))]
	for cut in range(1, 100, 7):
		damaged.append(_seal(contents.slice(0, -cut)))
	check_equal(_seal(contents), bytes, "sealing")
	for spoiled: PackedByteArray in damaged:
		expect_error("")
		check(
			replay.load_bytes(spoiled) != OK and replay.get_tick_count() == 40, replay.get_error()
		)


func _add_recorded_track() -> void:
	await add_track()
	timer.add_child(_recorder)


func _record(buttons: Array) -> SurfReplay:
	line_up(0.0)
	_recorder.start()
	for held: int in buttons:
		var command := SurfCommand.new()
		command.buttons = held
		body.step(command, TICK)
	return _recorder.stop()


func _seal(contents: PackedByteArray) -> PackedByteArray:
	var file := (
		"SURFPLAY".to_ascii_buffer() + PackedInt32Array([2, contents.size()]).to_byte_array()
	)
	file += contents
	# A gzip stream ends with the CRC-32 and the length.
	return file + file.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
