extends "res://tests/runs/track.gd"


func test_a_straight_run_times_the_same_at_any_tick_rate() -> void:
	await add_track()
	for rate in [60.0, 100.0, 128.0]:
		for speed in [7.3, 41.0, 86.0]:
			ride(speed, 1.0 / rate)
			var what := "%d Hz, %.1f m/s" % [rate, speed]
			check_near(timer.get_time(), time_at(speed), 0.0005, what)
			check_near(timer.get_split(2), time_at(speed, 10.0), 0.0005, "split, " + what)
			check(not timer.is_running() and not timer.is_practice(), "finished clean, " + what)


func test_splits_and_finishes_compare_with_the_best() -> void:
	await add_track()
	var splits := watch(timer.stage_reached)
	var finishes := watch(timer.run_finished)
	var bests := watch(timer.best_time_set)
	check(is_nan(timer.get_best_time()), "no best yet")
	for speed in [20.0, 10.0, 40.0]:
		ride(speed)
	check(is_nan(splits[0][2]) and is_nan(finishes[0][1]), "nothing to compare")
	check_near(splits[1][2], time_at(10, 10) - time_at(20, 10), 1e-3, "behind")
	check_near(finishes[2][1], time_at(40) - time_at(20), 1e-3, "ahead")
	check_equal(bests, [[finishes[0][0]], [finishes[2][0]]], "bests")
	check_equal(timer.get_best_split(2), splits[2][1], "best split")
	check_equal(timer.get_stage(), 2, "stage")


func test_bests_are_stored_by_course_tuning_and_tick_rate() -> void:
	await add_track()
	ride(20.0)
	var best := timer.get_time()
	timer.free()
	timer = add_timer()
	check_equal(timer.get_best_time(), best, "read by a new timer")
	body.movement.jump_speed += 1.0
	check(is_nan(timer.get_best_time()), "another tuning")
	body.movement.jump_speed = SurfMovement.from_preset("source_surf").jump_speed
	coast(1, 0.01)
	check(is_nan(timer.get_best_time()), "another tick rate")
	coast(1)
	check_equal(timer.get_best_time(), best, "the same again")
	timer.course = "elsewhere"
	check(is_nan(timer.get_best_time()), "another course")


func test_a_slower_run_never_replaces_another_timers_best() -> void:
	await add_track()
	check(is_nan(timer.get_best_time()), "it has looked already")
	body.remove_child(timer)
	var other := add_timer()
	ride(40.0)
	other.free()
	body.add_child(timer)
	ride(20.0)
	check_near(add_timer().get_best_time(), time_at(40), 1e-3)


func test_without_save_best_nothing_is_written() -> void:
	await add_track()
	timer.save_best = false
	ride(20.0)
	check_equal(timer.get_best_time(), timer.get_time(), "kept in memory")
	check(is_nan(add_timer().get_best_time()), "and nowhere else")


func test_practice_runs_are_timed_but_never_best() -> void:
	await add_track()
	var retune := func() -> void: body.movement.air_acceleration += 1.0
	var use_checkpoint := func() -> void:
		body.save_checkpoint()
		body.load_checkpoint()
	var finishes := watch(timer.run_finished)
	for cheat: Callable in [retune, use_checkpoint, coast.bind(1, 0.005), timer.mark_practice]:
		line_up(20.0)
		coast(30)
		check(timer.is_running() and not timer.is_practice(), "clean after a respawn")
		cheat.call()
		coast(90)
		check(timer.is_practice() and is_nan(timer.get_best_time()), "practice")
	check_equal(finishes.size(), 4, "finishes")


func test_respawning_and_cancel_stop_a_run() -> void:
	await add_track()
	var cancels := watch(timer.run_canceled)
	for stop: Callable in [body.respawn, timer.cancel]:
		line_up(20.0)
		coast(30)
		stop.call()
		coast(100)
		check_equal([timer.is_running(), timer.get_time(), timer.get_stage()], [false, 0.0, 0])
	check_equal(cancels.size(), 2, "cancels")


func test_a_run_counts_when_a_handler_respawns_at_the_finish() -> void:
	await add_track()
	var finishes := watch(timer.run_finished)
	end_zone.swept_body_entered.connect(func(_body) -> void: body.respawn())
	timer.run_finished.connect(func(_time, _difference) -> void: body.respawn())
	ride(20.0)
	check_equal(finishes.size(), 1, "finishes")
	check_near(timer.get_best_time(), time_at(20), 1e-3, "best")
	check(not timer.is_running(), "ready for the next")


func test_resimulated_ticks_are_not_counted() -> void:
	await add_track()
	line_up(20.0)
	coast(30)
	var saved := body.save_state()
	coast(20)
	body.load_state(saved)
	body.resimulating = true
	coast(20)
	body.resimulating = false
	coast(70)
	check_near(timer.get_best_time(), time_at(20), 1e-3)


func test_a_timer_elsewhere_follows_its_link_and_outlives_the_body() -> void:
	await add_track()
	timer.reparent(stage)
	timer.body = body
	ride(20.0)
	check_near(timer.get_time(), time_at(20), 1e-3, "linked")
	body.free()
	check_equal(timer.body, null, "freed")
	check(is_nan(timer.get_best_split(9)), "still answers")


func test_being_put_out_of_the_start_zone_starts_no_run() -> void:
	await add_track()
	var starts := watch(timer.run_started)
	line_up(0.0)
	body.teleport(end_zone.position)
	coast(2)
	line_up(0.0)
	start_zone.enabled = false
	coast(2)
	check(starts.is_empty() and is_nan(timer.get_best_time()), "no run")


func test_a_quick_load_makes_a_run_practice() -> void:
	await add_track()
	line_up(20.0)
	coast(80)
	var near_the_end := body.save_state()
	line_up(20.0)
	coast(20)
	body.load_state(near_the_end)
	coast(30)
	check(timer.get_time() > 0.0 and not timer.is_running(), "finished")
	check(timer.is_practice() and is_nan(timer.get_best_time()), "practice")


func test_a_checkpoint_in_the_start_zone_stops_the_clock() -> void:
	await add_track()
	line_up(0.0)
	body.save_checkpoint()
	body.velocity = Vector3.FORWARD * 20
	coast(30)
	check(timer.is_running(), "under way")
	body.load_checkpoint()
	coast(1)
	check(not timer.is_running(), "back at the start")


func test_a_run_starts_on_leaving_the_last_of_two_start_zones() -> void:
	await add_track()
	_add_zone(SurfTimerZone3D.TYPE_START, -4.0, 4.0)
	var starts := watch(timer.run_started)
	ride(20.0)
	check_equal(starts.size(), 1, "starts")
	check_near(timer.get_time(), time_at(20, LENGTH - 4.0), 1e-3)


func test_the_finish_is_kept_whatever_the_end_zones_handler_does() -> void:
	await add_track()
	var recorder := SurfReplayRecorder.new()
	timer.add_child(recorder)
	var leave := func(_body) -> void:
		body.respawn()
		body.remove_child(timer)
	end_zone.swept_body_entered.connect(leave, CONNECT_ONE_SHOT)
	ride(20.0)
	body.add_child(timer)
	check_near(timer.get_best_time(), time_at(20), 1e-3, "best")
	check(recorder.get_best_replay().verify(body), "verifies")


func test_the_best_replay_is_of_the_best_time_until_both_are_cleared() -> void:
	await add_track()
	var recorder := SurfReplayRecorder.new()
	timer.add_child(recorder)
	ride(20.0)
	timer.remove_child(recorder)
	ride(40.0)
	timer.add_child(recorder)
	check_equal(recorder.get_best_replay(), null, "that run was not recorded")
	timer.clear_best()
	check(is_nan(timer.get_best_time()) and is_nan(add_timer().get_best_time()), "cleared")
	ride(10.0)
	check_equal(recorder.get_best_replay().get_run_time(), timer.get_time(), "a slower best")
