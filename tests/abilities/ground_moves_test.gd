extends "res://tests/abilities/base.gd"
## Sprint, walk, dash and slide.

## As a share of run speed. The Quake 3 presets round their velocity.
const SPEED_TOLERANCE := 0.01


func test_sprint_and_walk_scale_the_run_speed_of_every_preset() -> void:
	await _add_ground()
	for preset in SurfMovement.get_preset_names():
		var sprint := SurfSprint.new()
		var walk := SurfWalk.new()
		spawn([sprint, walk], preset)
		command.move = FORWARD
		for case in [
			[true, false, 1.5], [false, true, 0.5], [true, true, 0.75], [false, false, 1.0]
		]:
			hold(sprint, case[0])
			hold(walk, case[1])
			run(130)
			check_near(speed / run_speed, case[2], SPEED_TOLERANCE, "%s %s" % [preset, case])
			check_equal([sprint.is_sprinting(), walk.is_walking()], case.slice(0, 2), preset)


func test_sprint_is_only_forward_and_upright() -> void:
	await _add_ground()
	var sprint := SurfSprint.new()
	spawn([sprint])
	hold(sprint)
	for case in [
		[Vector2(1, -1).normalized(), true, 1.5],
		[Vector2.LEFT, true, 1.0],
		[Vector2.DOWN, false, 1.5]
	]:
		command.move = case[0]
		sprint.forward_only = case[1]
		run(150)
		check_near(speed / run_speed, case[2], SPEED_TOLERANCE, str(case))
	command.crouch = true
	run(150)
	check_near(speed / run_speed, body.movement.crouch_speed_scale, SPEED_TOLERANCE, "crouched")


func test_a_dash_adds_its_boost_once_and_waits_out_its_cooldown() -> void:
	await _add_ground()
	for preset in SurfMovement.get_preset_names():
		var dash := SurfDash.new()
		spawn([dash], preset)
		var dashes := watch(dash.dashed)
		hold(dash)
		run(8)
		check_near(body.velocity / run_speed, Vector3.FORWARD * 1.5, SPEED_TOLERANCE, preset)
		hold(dash, false)
		run()
		tap(dash)
		check_near(dash.get_cooldown_left(), 1.0 - 9 * TICK, 1e-5, "the cooldown")
		run(60)
		check_equal(dashes.size(), 1, "%s: too soon" % preset)
		tap(dash)
		check_equal(dashes.size(), 2, "%s: later" % preset)


func test_a_dash_keeps_a_flights_speed_and_dodges_out_of_a_run() -> void:
	await _add_ground()
	var dash := SurfDash.new()
	spawn([dash])
	place(Vector3(0, 50, 0), Vector3(0, -20, -60))
	command.move = Vector2.RIGHT
	tap(dash)
	check_near(body.velocity, Vector3(1.5 * run_speed, -20 - 20.32 * TICK, -60), 1e-3, "in flight")
	body.respawn()
	command.move = FORWARD
	run(100)
	command.move = Vector2.DOWN
	tap(dash)
	check_near(body.velocity.z / run_speed, 1.5, SPEED_TOLERANCE, "backward")


func test_a_slide_outlasts_a_crouch_and_ends_by_itself_in_every_preset() -> void:
	await _add_ground()
	for preset in SurfMovement.get_preset_names():
		var slide := SurfSlide.new()
		spawn([slide], preset)
		var starts := watch(slide.started)
		command.move = FORWARD
		run(100)
		command.crouch = true
		run()
		check(speed > 1.3 * run_speed, "%s boosts to %s" % [preset, speed / run_speed])
		run(30)
		check(slide.is_sliding() and speed > 0.8 * run_speed, "%s at %s" % [preset, speed])
		check(run_until(func(): return not slide.is_sliding(), 150), "%s ends" % preset)
		run(120)
		check_equal(starts.size(), 1, "%s starts once" % preset)


func test_a_slide_needs_speed_and_pumping_it_gives_one_boost() -> void:
	await _add_ground()
	var slide := SurfSlide.new()
	spawn([slide])
	command.crouch = true
	command.move = FORWARD
	check(not run_until(slide.is_sliding, 100), "a crouching walk")
	command.crouch = false
	run(100)
	for tick in 60:
		command.crouch = tick % 2 == 0
		run()
		check(speed < 1.41 * run_speed, "at %s" % speed)


func test_a_slide_carries_a_landing_and_gains_downhill() -> void:
	slope(Vector3(0, 60, 0), 25)
	await _add_ground()
	var slide := SurfSlide.new()
	spawn([slide])
	command.crouch = true
	place(Vector3(0, 0.5, 0), Vector3(0, 0, -40))
	run_until(slide.is_sliding)
	run(30)
	check_near(speed, 40 * pow(1 - 4 * 0.15 * TICK, 31), 0.01, "half a second after landing")
	place(Vector3(0, 60.3, 0), Vector3(6, 0, 0))
	run(120)
	check(slide.is_sliding() and speed > 10.0, "downhill at %s" % speed)
	command.crouch = false
	run()
	check(not slide.is_sliding(), "standing up")


func _add_ground() -> void:
	add_floor(stage)
	await settle()
