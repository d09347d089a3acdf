extends "pilot_suite.gd"

## Their air control cannot hold a body on any ramp.
const CANNOT_SURF := ["quake3", "arena"]
const LINE := [
	Vector3(0, 0, 4),
	Vector3(0, -6, -5),
	Vector3(0, -18, -90),
	Vector3(-5, -29, -120),
	Vector3(-5, -40, -200),
]


func test_every_preset_that_can_surf_finds_its_way() -> void:
	await open(Courses.long())
	for preset in SurfMovement.get_preset_names():
		var run := run_from_spawn(preset)
		run.ride(60.0, 1.0 / run.body.movement.recommended_tick_rate)
		var what := "%s, at %s" % [preset, run.points[-2]]
		check_equal(run.has_finished(), preset not in CANNOT_SURF, what)
		run.body.free()


func test_every_preset_that_can_surf_follows_a_path_through_a_teleport() -> void:
	await open(Courses.long())
	var path := Courses.path(course, LINE + [Vector3(302.5, 0, 10), Vector3(302.5, -22, -130)])
	for preset in SurfMovement.get_preset_names():
		if preset in CANNOT_SURF:
			continue
		var run := run_from_spawn(preset)
		run.autopilot.path = path
		run.ride(60.0, 1.0 / run.body.movement.recommended_tick_rate)
		check(run.has_finished(), "%s, at %s" % [preset, run.points[-2]])
		check_near(_x_at(run, -80.0), 0.0, 0.3, preset + " on the first ramp")
		# A rider is still making up for the drop on to this one. With no path they keep to 300.7.
		check_near(run.points[-1].x, 302.5, 0.7, preset + " on the last")
		run.body.free()


func test_it_finds_its_way_through_the_sample_course() -> void:
	await open(load("res://course/course.tscn").instantiate())
	var run := Run.new(stage, course.stages[0].start.global_transform).ride(80.0)
	check(run.has_finished(), "finishes, and is not at %s" % run.points[-1])


func test_one_that_replaces_another_keeps_the_body_and_hands_it_back() -> void:
	var body := SurfCharacterBody3D.new()
	var old := SurfAutopilot.new()
	var replacement := SurfAutopilot.new()
	body.add_child(old)
	stage.add_child(body)
	body.add_child(replacement)
	old.free()
	check_equal(body.control_mode, SurfCharacterBody3D.CONTROL_SCRIPT, "still steered")
	replacement.enabled = false
	check_equal(body.control_mode, SurfCharacterBody3D.CONTROL_PLAYER, "handed back")


func test_it_finds_its_way_through_the_quarry() -> void:
	await open(load("res://levels/quarry.map").instantiate())
	var run := Run.new(stage, course.get_meta("surf_start")).ride(25.0)
	check(run.has_finished(), "finishes, and is not at %s" % run.points[-1])


func test_it_keeps_to_each_starting_shape_of_ramp_on_either_side() -> void:
	for shape in 5:
		var ramp := SurfRamp3D.new()
		ramp.curve = SurfRamp3D.create_curve(shape)
		await open(ramp)
		var end := ramp.curve.sample_baked(ramp.curve.get_baked_length() - 15.0)
		Courses.zone(ramp, SurfTimerZone3D.TYPE_END, end + Vector3.DOWN * 4, Vector3(9, 6, 9))
		for side in [-1.0, 1.0]:
			var start := ramp.curve.sample_baked(3.0) + Vector3(side * 3.0, -1.5, 0)
			var preview := await ridden(add_preview(start, 20.0, false))
			var what := "shape %d, side %d: %s" % [shape, side, preview.get_report()]
			check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, what)
		ramp.free()


func test_its_commands_alone_repeat_the_ride() -> void:
	await open(Courses.long())
	var run := run_from_spawn()
	var commands := []
	run.body.stepped.connect(func(command, _delta): commands.append(command.duplicate()))
	check(run.ride().has_finished() and not run.timer.is_practice(), "a fair finish")
	check(commands.all(func(it): return it.move.length() <= 1.0), "keys that a player has")
	run.body.free()
	var copy := run_from_spawn()
	copy.autopilot.free()
	for command: SurfCommand in commands:
		copy.body.step(command, TICK)
	check_equal([copy.time, copy.points[-1]], [run.time, run.points[-1]])


func test_it_turns_to_a_ramp_off_to_one_side() -> void:
	for side in [-1.0, 1.0]:
		await open(Courses.start())
		var second := Courses.ramp(course, "Second", Vector3(side * 28, -36, -115), 90.0)
		second.rotation_degrees.y = -side * 25.0
		var end := second.transform * Vector3(0, -7, -85)
		Courses.zone(course, SurfTimerZone3D.TYPE_END, end, Vector3(24, 14, 4))
		await settle()
		var run := run_from_spawn().ride()
		check(run.has_finished(), "to side %s, at %s" % [side, run.points[-2]])
		run.body.free()
		course.free()


func test_it_slows_for_a_finish_that_it_would_overshoot_and_stops_there() -> void:
	await open(Courses.start())
	Courses.block(course, "Landing", Vector3(0, -60, -120), Vector3(24, 1, 24))
	Courses.zone(course, SurfTimerZone3D.TYPE_END, Vector3(0, -59, -124), Vector3(6, 1, 6))
	await settle()
	var run := run_from_spawn().ride()
	check(run.has_finished(), "finishes, and is not at %s" % run.points[-2])
	run.time = NAN
	run.ride(6.0)
	check_near(run.body.position, Vector3(0, -59.5, -124), 2.0, "where it stands")
	check_near(run.body.velocity, Vector3.ZERO, 0.01)


func test_it_jumps_a_gap_between_floors() -> void:
	await open(Node3D.new())
	Courses.block(course, "Near", Vector3(0, -0.5, 0), Vector3(6, 1, 20))
	Courses.block(course, "Far", Vector3(0, -0.5, -23.5), Vector3(6, 1, 20))
	await settle()
	for path in [null, Courses.path(course, [Vector3.ZERO, Vector3(0, 0, -25)])]:
		var run := Run.new(stage, Transform3D.IDENTITY)
		run.autopilot.path = path
		run.ride(3.5)
		check(run.body.position.z < -15 and run.body.is_grounded(), str(run.body.position))
		run.body.free()


func test_it_laps_a_closed_path_and_follows_edits_to_it() -> void:
	await open(Node3D.new())
	Courses.block(course, "Floor", Vector3(0, -0.5, 0), Vector3(100, 1, 100))
	var corner := func(index): return Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 24) * 10
	var path := Courses.path(course, range(24).map(corner))
	path.curve.closed = true
	await settle()
	var run := Run.new(stage, Transform3D(Basis(), Vector3(10, 0, 0)))
	run.autopilot.path = path
	run.ride(25.0)
	check_near(run.body.position.length(), 10.0, 0.7, "on the circle after two laps")
	check_near(run.body.velocity.length(), run.body.movement.ground_speed_limit, 0.2)
	path.position.x = 6.0
	check_near(run.ride(8.0).body.position.distance_to(path.position), 10.0, 0.7, "moved")
	path.curve.closed = false
	check_near(run.ride(15.0).body.position, path.position + corner.call(23), 1.0, "opened")


func test_it_takes_a_players_body_and_hands_it_back() -> void:
	await open(Courses.start())
	var body := SurfCharacterBody3D.new()
	body.position = course.get_node("Spawn").position
	stage.add_child(body)
	var autopilot := SurfAutopilot.new()
	body.add_child(autopilot)
	check_equal(body.control_mode, SurfCharacterBody3D.CONTROL_SCRIPT)
	await body.surf_started
	autopilot.enabled = false
	check_equal(body.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	autopilot.enabled = true
	await settle()
	check(body.command.move != Vector2.ZERO, "it holds a key")
	autopilot.free()
	await settle()
	check_equal([body.control_mode, body.command.move], [body.CONTROL_SCRIPT, Vector2.ZERO])


func test_bad_input_is_refused() -> void:
	var run := Run.new(stage, Transform3D.IDENTITY)
	expect_error("the command is null")
	run.autopilot.steer(null, TICK)
	expect_error("delta must be above 0")
	run.autopilot.steer(SurfCommand.new(), NAN)
	run.autopilot.path = Courses.path(stage, [Vector3.ONE, Vector3.ONE])
	run.ride(0.5)
	run.autopilot.path.free()
	run.ride(0.5)
	run.autopilot.reparent(stage)
	expect_error("its parent must be a SurfCharacterBody3D")
	run.autopilot.steer(SurfCommand.new(), TICK)


func _x_at(run: Run, z: float) -> float:
	for point in run.points:
		if point.z < z:
			return point.x
	return NAN
