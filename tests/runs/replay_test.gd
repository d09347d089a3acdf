extends "res://tests/runs/track.gd"

var _recorder := SurfReplayRecorder.new()


func test_a_recorded_run_verifies_after_a_save_and_leaves_the_body_alone() -> void:
	var replay := await _record_hopping(400)
	check_equal(replay.save_file("user://hops.surfreplay"), OK, "saved")
	var loaded := SurfReplay.new()
	check_equal(loaded.load_file("user://hops.surfreplay"), OK, "loaded")
	check_equal([loaded.get_tick_count(), loaded.get_tick_rate()], [400, 1.0 / 0.015], "ticks")
	check_near(loaded.get_position(399), body.position, 0.001, "last position")
	check_equal(loaded.get_movement().air_control, 1.0, "tuning")
	check(loaded.get_physics_engine() in ["Jolt Physics", "GodotPhysics3D"], "engine")
	check(loaded.to_bytes().size() / loaded.get_duration() <= 1500, "size")

	body.movement = SurfMovement.from_preset("arena")
	body.teleport(Vector3(50, 3, 50))
	var state := body.save_state()
	var ticks_heard := watch(body.stepped)
	check(loaded.verify(body), loaded.get_error())
	check_equal(loaded.get_differing_tick(), -1, "no tick differs")
	check_equal(body.save_state(), state, "put back")
	check_equal([ticks_heard, body.resimulating, body.movement.preset], [[], false, "arena"])


func test_a_replay_verifies_in_a_level_that_was_loaded_again() -> void:
	await _record_hopping(1)
	coast(120)
	check(body.is_grounded(), "it starts on a floor that will be gone")
	_recorder.start()
	_hop(100)
	var replay := _recorder.stop()
	for child in stage.get_children():
		child.free()
	check(replay.verify(await add_body()), replay.get_error())


func test_links_survive_saving_the_scene() -> void:
	var scene := Node3D.new()
	var nodes := [SurfGhost3D.new(), _recorder, SurfRunTimer.new(), SurfCharacterBody3D.new()]
	for node: Node in nodes:
		scene.add_child(node, true)
		node.owner = scene
	nodes[0].recorder = nodes[1]
	nodes[1].timer = nodes[2]
	nodes[2].body = nodes[3]
	var packed := PackedScene.new()
	packed.pack(scene)
	scene.free()
	var copy := packed.instantiate()
	stage.add_child(copy)
	check_equal(copy.get_child(0).recorder.timer.body, copy.get_child(3))


func test_verifying_names_the_first_tick_that_differs() -> void:
	var replay := await _record_hopping(200, 120)
	check(not replay.verify(body), "a script's push is no command")
	check_equal(replay.get_differing_tick(), 120)
	check("tick 120" in replay.get_error(), replay.get_error())
	replay.load_bytes(replay.to_bytes())
	check(not replay.verify(body) and "release" not in replay.get_error(), replay.get_error())


func test_verifying_says_why_it_cannot_run() -> void:
	var replay := await _record_hopping(5)
	check(not replay.verify(null) and "body" in replay.get_error(), "no body")
	check(not SurfReplay.new().verify(body), "empty")
	await get_tree().process_frame
	check(not replay.verify(body) and "physics frame" in replay.get_error(), "in _process")
	expect_error("no tick 5")
	check_equal(replay.get_command(5), null)


func test_a_timer_has_each_run_recorded_and_the_best_kept() -> void:
	await add_track()
	timer.add_child(_recorder)
	start_zone.speed_limit = 30.0
	var recorded := watch(_recorder.run_recorded)
	var verified := []
	timer.run_finished.connect(
		func(_time, _difference) -> void: verified.append(recorded[-1][0].verify(body))
	)
	for speed in [20.0, 31.0, 10.0]:
		ride(speed)
	check_equal(verified, [true, true, true], "each verifies, from the handler")
	timer.free()
	timer = add_timer()
	_recorder = SurfReplayRecorder.new()
	timer.add_child(_recorder)
	var best := _recorder.get_best_replay()
	check_equal(best.to_bytes(), recorded[1][0].to_bytes(), "read back by a new recorder")
	check_equal([best.get_run_time(), best.get_course()], [timer.get_best_time(), timer.course])


func test_a_recording_started_by_a_handler_verifies() -> void:
	await _record_hopping(5)
	body.landed.connect(func(_speed) -> void: _recorder.start(), CONNECT_ONE_SHOT)
	_hop(100)
	var replay := _recorder.stop()
	check(replay.verify(body), replay.get_error())
	check_equal(_recorder.stop(), null, "nothing more")


func test_a_ghost_plays_pauses_seeks_and_changes_speed() -> void:
	var ghost := SurfGhost3D.new()
	ghost.replay = await _record_hopping(100)
	stage.add_child(ghost)
	var finishes := watch(ghost.finished)
	ghost.seek(50 * 0.015)
	check_near(ghost.position, ghost.replay.get_position(49), 1e-4, "seek")
	check_near(ghost.rotation.y, ghost.replay.get_command(49).yaw, 1e-4, "yaw")
	ghost.speed_scale = -0.5
	ghost.play()
	await ticks(31)
	ghost.pause()
	await ticks(10)
	check_near(ghost.get_playback_position(), 0.5, 1e-6, "backward at half speed, then held")
	ghost.speed_scale = 4.0
	ghost.play()
	await ticks(30)
	check_equal([finishes.size(), ghost.is_playing()], [1, false], "finished")
	check_near(ghost.position, body.position, 0.001, "where the body ended")
	ghost.play()
	check_equal(ghost.get_playback_position(), 0.0, "again")


func test_a_ghost_of_the_same_run_keeps_level_with_the_camera() -> void:
	await add_track()
	var ghost := SurfGhost3D.new()
	_recorder.add_child(ghost)
	timer.add_child(_recorder)
	ride(20.0)
	check(not ghost.visible, "nothing to race yet")
	line_up(20.0)
	body.position.z = 0.2
	body.control_mode = SurfCharacterBody3D.CONTROL_PLAYER
	await ticks(40)
	await drawn()
	check(ghost.visible, "racing")
	check_near(ghost.global_position.z, body.get_camera().global_position.z, 0.002, "level")
	body.respawn()
	check(not ghost.visible, "gone with the run")


func test_a_ghost_reports_what_it_cannot_play() -> void:
	var ghost := SurfGhost3D.new()
	ghost.replay_file = "user://absent.surfreplay"
	expect_error("absent.surfreplay")
	stage.add_child(ghost)
	expect_error("nothing to play")
	ghost.play()
	expect_error("speed_scale")
	ghost.speed_scale = NAN
	check_equal(ghost.speed_scale, 1.0)
	_recorder.free()


func _record_hopping(count: int, push_at := -1) -> SurfReplay:
	body = SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.movement = SurfMovement.from_preset("source_bhop")
	body.movement.air_control = 1.0
	body.add_child(_recorder)
	await add_body(body)
	_recorder.start()
	_hop(count, push_at)
	return _recorder.stop()


func _hop(count: int, push_at := -1) -> void:
	for tick in count:
		if tick == push_at:
			body.apply_impulse(Vector3(0.001, 0, 0))
		var command := forward(tick * 0.04)
		command.move = Vector2.from_angle(PI + 0.1 * sin(tick))
		command.pitch = sin(tick * 0.1)
		command.jump = true
		command.crouch = tick % 90 > 70
		body.step(command, 0.015)
