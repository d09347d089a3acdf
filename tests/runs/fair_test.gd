extends "res://tests/runs/track.gd"
## Tracks that meet, skipped stages, and what volumes leave on a body. The body is weightless but
## for `_weigh`, which shows what it has kept.


func test_a_shared_start_times_whichever_end_is_reached() -> void:
	await add_track()
	_add_zone(SurfTimerZone3D.TYPE_START, 0.0, 4.0).track = "bonus"
	_add_zone(SurfTimerZone3D.TYPE_END, 12.05, 0.1).track = "bonus"
	var recorder := SurfReplayRecorder.new()
	timer.add_child(recorder)
	for way: Array in [[20.0, LENGTH], [-20.0, 10.0], [25.0, LENGTH]]:
		line_up(way[0])
		coast(110)
		check_near(timer.get_best_time(), time_at(absf(way[0]), way[1]), 1e-3, str(way))
		check(recorder.get_best_replay().verify(body), "verifies")


func test_a_run_goes_on_through_another_tracks_start() -> void:
	await add_track()
	_add_zone(SurfTimerZone3D.TYPE_START, -8.0, 2.0).track = "bonus"
	var cancels := watch(timer.run_canceled)
	ride(20.0)
	check_near(timer.get_best_time(), time_at(20), 1e-3)
	check_equal(cancels, [], "cancels")


func test_being_put_in_another_tracks_start_ends_the_run() -> void:
	await add_track()
	_add_zone(SurfTimerZone3D.TYPE_START, -20.0, 2.0).track = "bonus"
	var finishes := watch(timer.run_finished)
	line_up(20.0)
	coast(20)
	body.teleport(Vector3(0, 1, -20))
	coast(60)
	check_equal(finishes, [])


func test_a_missed_stage_bars_a_best_only_when_all_are_required() -> void:
	await add_track()
	var aside := _add_zone(SurfTimerZone3D.TYPE_STAGE, 50.0, 1.0)
	aside.stage = 3
	ride(10.0)
	timer.require_all_stages = true
	ride(20.0)
	check(timer.is_practice(), "marked")
	check_near(timer.get_best_time(), time_at(10), 1e-3, "the first run stands")
	aside.enabled = false
	ride(20.0)
	check_near(timer.get_best_time(), time_at(20), 1e-3, "a disabled zone is not required")
	aside.enabled = true
	aside.stage = 2
	ride(30.0)
	check_near(timer.get_best_time(), time_at(30), 1e-3, "either zone of a stage will do")


func test_gravity_tags_and_waiting_boosts_end_at_a_return_to_the_start() -> void:
	await add_track()
	_add_effect(-6.0, {action = SurfVolumeEffect.ACTION_SET_GRAVITY, gravity_scale = 0.25})
	_add_effect(-6.0, {action = SurfVolumeEffect.ACTION_SET_TAG, tag = "far"})
	_add_effect(-6.0, {velocity = Vector3.RIGHT, delay = 1.0})
	var door := SurfVolume3D.new()
	door.filter_tags = ["far"]
	add_box(stage, door, Vector3(0, 5, -4), Vector3(40, 10, 0.1))
	var openings := watch(door.swept_body_entered)
	line_up(20.0)
	coast(20)
	check_near(_weigh(), 0.25, 1e-3, "kept during the run")
	_return_to_start()
	check_near(_weigh(), 1.0, 1e-3, "gravity")
	coast(70)
	check_equal(body.velocity, Vector3.ZERO, "no boost")
	body.velocity = Vector3.FORWARD * 20
	coast(14)
	check_equal(openings, [], "no tag")


func test_what_the_level_gives_on_the_way_in_is_given_to_every_run() -> void:
	await add_track()
	_add_effect(5.0, {action = SurfVolumeEffect.ACTION_SET_GRAVITY, gravity_scale = 0.5})
	_add_effect(-6.0, {action = SurfVolumeEffect.ACTION_SET_GRAVITY, gravity_scale = 0.25})
	body.position = Vector3(0, 1, 8)
	body.spawn_transform = body.transform
	line_up(20.0)
	coast(24)
	check_near(_weigh(), 0.5, 1e-3, "on arriving")
	coast(20)
	check_near(_weigh(), 0.25, 1e-3, "in the run")
	body.save_checkpoint()
	_return_to_start()
	check_near(_weigh(), 0.5, 1e-3, "on returning")
	line_up(0.0)
	body.load_checkpoint()
	_return_to_start()
	check_near(_weigh(), 1.0, 1e-3, "a checkpoint's gravity is not the level's")


func test_a_start_passed_with_another_tracks_gravity_begins_a_practice_run() -> void:
	await add_track()
	_add_effect(-4.0, {action = SurfVolumeEffect.ACTION_SET_GRAVITY, gravity_scale = 0.25})
	_add_zone(SurfTimerZone3D.TYPE_START, -15.0, 2.0).track = "bonus"
	_add_zone(SurfTimerZone3D.TYPE_END, -20.0, 1.0).track = "bonus"
	var marks := []
	timer.run_finished.connect(func(_t, _d) -> void: marks.append(timer.is_practice()))
	ride(20.0)
	check_equal(marks, [true, false])


func _add_effect(z: float, settings: Dictionary) -> void:
	var effect := SurfVolumeEffect.new()
	for key: String in settings:
		effect.set(key, settings[key])
	var volume := SurfVolume3D.new()
	volume.effects = [effect]
	add_box(stage, volume, Vector3(0, 5, z), Vector3(40, 10, 0.1))


func _return_to_start() -> void:
	body.teleport(Vector3(0, 1, 0))
	body.velocity = Vector3.ZERO
	coast(1)


## The body's gravity scale, by one tick that is then undone.
func _weigh() -> float:
	var state := body.save_state()
	body.movement.gravity = 10.0
	coast(1)
	var scale := -body.velocity.y / (10.0 * TICK)
	body.movement.gravity = 0.0
	body.load_state(state)
	return scale
