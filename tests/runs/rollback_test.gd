extends "res://tests/runs/track.gd"
## At 20 m/s the start is left in tick 8, the stage is met in tick 35 and the end in tick 95.

var recorder: SurfReplayRecorder
var heard := []


func add_watched_track() -> void:
	await add_track()
	recorder = SurfReplayRecorder.new()
	timer.add_child(recorder)
	heard = []
	timer.run_started.connect(func() -> void: heard.append("start"))
	timer.run_canceled.connect(func() -> void: heard.append("cancel"))
	timer.stage_reached.connect(func(_s, _t, _d) -> void: heard.append("stage"))
	recorder.run_recorded.connect(func(_replay) -> void: heard.append("replay"))
	timer.best_time_set.connect(func(_time) -> void: heard.append("best"))
	timer.run_finished.connect(func(_t, _d) -> void: heard.append("finish"))


func replay_from(state: PackedByteArray, ticks: int) -> void:
	body.load_state(state)
	body.resimulating = true
	coast(ticks)
	body.resimulating = false


func check_one_clean_run() -> void:
	check_equal(heard, ["start", "stage", "replay", "best", "finish"], "signals")
	check_near(timer.get_best_time(), time_at(20), 1e-4, "best")
	var replay := recorder.get_best_replay()
	check(replay.verify(body), "verifies: " + replay.get_error())
	check_near(replay.get_duration(), time_at(20), TICK, "one frame a tick")


func test_a_run_is_told_once_however_often_it_is_replayed() -> void:
	await add_watched_track()
	line_up(20.0)
	var states := [body.save_state()]
	for tick in 120:
		coast(1)
		states.append(body.save_state())
		var back := mini(12, tick + 1)
		replay_from(states[-1 - back], back)
	check_one_clean_run()


func test_zones_met_only_in_replayed_ticks_are_told_at_the_next_fresh_one() -> void:
	await add_watched_track()
	line_up(20.0)
	var state := body.save_state()
	body.velocity = Vector3.ZERO
	coast(110)
	replay_from(state, 110)
	check_equal(heard, [], "nothing yet")
	coast(1)
	check_one_clean_run()


func test_a_start_that_a_replay_puts_later_is_not_told_again() -> void:
	await add_watched_track()
	line_up(20.0)
	var state := body.save_state()
	body.velocity *= 2.0
	coast(5)
	check_equal(heard, ["start"], "guessed")
	replay_from(state, 5)
	coast(110)
	check_one_clean_run()


func test_a_state_resumes_its_run_in_another_timer_as_practice() -> void:
	await add_watched_track()
	line_up(20.0)
	coast(50)
	var state := body.save_state()
	timer.free()
	timer = add_timer()
	var finishes := watch(timer.run_finished)
	var stages := watch(timer.stage_reached)
	body.load_state(state)
	check(timer.is_running() and timer.is_practice(), "resumed")
	coast(60)
	check_near(finishes[0][0], time_at(20), 1e-4, "the whole time")
	check_near(timer.get_split(2), time_at(20, 10), 1e-4, "its split")
	check(stages.is_empty() and is_nan(timer.get_best_time()), "no old news, and no best")


func test_a_rollback_undoes_neither_a_mark_nor_a_cancel() -> void:
	await add_watched_track()
	for order: Callable in [timer.mark_practice, timer.cancel]:
		line_up(20.0)
		var state := body.save_state()
		coast(20)
		order.call()
		coast(2)
		replay_from(state, 22)
		coast(100)
	check_equal(heard, ["start", "stage", "replay", "finish", "start", "cancel"])


func test_checkpoints_and_verifying_leave_the_clock_alone() -> void:
	await add_watched_track()
	ride(20.0)
	line_up(20.0)
	coast(20)
	body.save_checkpoint()
	coast(10)
	var time := timer.get_time()
	check(recorder.get_best_replay().verify(body), "verifies")
	coast(1)
	check(not timer.is_practice(), "still clean")
	body.load_checkpoint()
	coast(1)
	check_near(timer.get_time(), time + 2 * TICK, 1e-9)


func test_states_with_no_timer_are_version_1_and_roll_back_around_one() -> void:
	await add_watched_track()
	var twin := SurfCharacterBody3D.new()
	twin.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	twin.movement = body.movement
	twin.collision_layer = 0
	twin.collision_mask = 0
	stage.add_child(twin)
	line_up(20.0)
	coast(20)
	twin.load_state(body.save_state())
	var untimed := twin.save_state()
	check_equal([untimed[4], body.save_state()[4]], [1, 2], "versions")
	coast(10)
	replay_from(untimed, 10)
	coast(80)
	check_one_clean_run()
