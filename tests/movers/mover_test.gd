extends "res://tests/movers/mover_suite.gd"
## SurfMover3D: its kinds, its ways of starting, and how it is drawn.


func test_a_new_mover_is_a_lift_that_loops():
	add_mover(stage)
	var body := add_body()
	await settle()
	for leg in [[1.0, 1.5], [1.5, 3.0], [1.5, 1.5], [1.5, 0.0], [1.5, 1.5]]:
		run(body, leg[0])
		check_near(body.position.y, leg[1], CLOSE + 1.5 * DELTA)
		check(body.is_grounded(), "it is carried at %s" % body.position)


func test_a_jump_on_a_moving_slab_lands_where_it_left():
	add_mover(stage, {"travel": Vector3(40, 0, 0), "duration": 10.0})
	var body := add_body()
	await settle()
	run(body, 2.0)
	var behind := 8.0 - body.position.x
	check_near(body.get_world_velocity(), Vector3(4, 0, 0), 1e-3)
	command.jump = true
	run(body, DELTA)
	command.jump = false
	run(body, 2.0 - DELTA)
	check_near(body.position.x, 16.0 - behind, 4.0 * DELTA + CLOSE)


func test_it_moves_in_its_own_axes_whatever_its_scale():
	var mover := add_mover(stage, {"travel": Vector3(0, 0, -3), "wait": 5.0})
	mover.transform = Transform3D(Basis(Vector3.UP, PI / 2).scaled(Vector3.ONE * 2), Vector3.UP)
	var body := add_body(Vector3.UP)
	await settle()
	run(body, 3.0)
	check_near(body.position, Vector3(-3, 1, 0), 0.05)


func test_a_rotator_takes_its_rider_round():
	add_mover(stage, {"type": SurfMover3D.TYPE_SPIN, "duration": 8.0})
	var body := add_body(Vector3(1.5, 0, 0))
	await settle()
	for quarter in [Vector3.FORWARD, Vector3.LEFT, Vector3.BACK, Vector3.RIGHT, Vector3.FORWARD]:
		run(body, 2.0)
		check_near(body.position, quarter * 1.5, 0.05)


func test_a_train_goes_back_along_an_open_path_and_round_a_closed_one():
	var corners := [Vector3(0, 2, 0), Vector3(10, 2, 0), Vector3(10, 2, 10), Vector3(0, 2, 10)]
	for closed in [false, true]:
		var settings := {"type": SurfMover3D.TYPE_PATH, "path": add_path(corners, closed)}
		var mover := add_mover(stage, settings.merged({"duration": 8.0 if closed else 6.0}))
		mover.wait = 0.0
		var body := add_body(corners[0])
		await settle()
		for corner in [1, 2, 3, 0, 1] if closed else [1, 2, 3, 2, 1]:
			run(body, 2.0)
			check_near(body.position, corners[corner], 0.2, "closed: %s" % closed)
		mover.free()


func test_a_touch_sinks_a_block_under_that_player_alone():
	var settings := {"travel": Vector3.DOWN * 2, "duration": 0.5, "wait": 0.5}
	add_mover(stage, settings.merged({"start_mode": SurfMover3D.START_TOUCH}))
	var first := add_body()
	var second := add_body(Vector3.UP * 10)
	await settle()
	var landing := NAN
	for tick in 180:
		run(first, DELTA)
		run(second, DELTA)
		if second.is_grounded() and is_nan(landing):
			landing = second.position.y
			check_near(first.position.y, -2.0, CLOSE, "it stays down while it is stood on")
	check_near(landing, 0.0, CLOSE)
	first.respawn()
	run(first, DELTA)
	check_near(first.position.y, 0.0, CLOSE, "a respawn resets it")


func test_a_door_opens_by_the_use_key_from_near_and_closes_again():
	Shapes.ground(stage)
	var settings := {"start_mode": SurfMover3D.START_USE, "duration": 0.5, "wait": 2.0}
	add_mover(stage, settings, Vector3(4, 3, 0.2)).position = Vector3(0, 3, -5)
	var body := add_body()
	await settle()
	for blocked in [true, false]:
		command.buttons = body.get_button_mask(&"surf_use")
		command.move = Vector2.UP
		run(body, 1.5)
		command.buttons = 0
		run(body, DELTA)
		check_equal(body.position.z > -5.0, blocked, "at %s" % body.position)
	command.move = Vector2.ZERO
	run(body, 2.0)
	command.move = Vector2.DOWN
	run(body, 3.0)
	check(body.position.z < -5.0, "it has closed")


func test_one_trigger_holds_two_movers_open():
	Shapes.ground(stage)
	var volume := Shapes.box(stage, Vector3(-40, 0, -40), Vector3(40, 80, 40), SurfVolume3D.new())
	volume.collision_mask = 2
	var settings := {"start_mode": SurfMover3D.START_SCRIPT, "trigger": volume, "wait": 0.1}
	var movers := [add_mover(stage, settings), add_mover(stage, settings)]
	for mover in movers:
		mover.position = Vector3.RIGHT * 10
	var body := add_body()
	await settle()
	for height in [3.0, 0.0]:
		run(body, 4.0)
		await settle()
		check_equal(movers.map(func(mover): return mover.position.y), [height, height])
		body.teleport(Vector3.LEFT * 10)


func test_a_script_starts_and_stops_it_for_one_body_or_for_all():
	var mover := add_mover(stage, {"start_mode": SurfMover3D.START_SCRIPT, "wait": -1.0})
	var bodies := [add_body(), add_body()]
	await settle()
	var orders := {mover.start_for.bind(bodies[1]): [0, 3], mover.start: [3, 3], mover.stop: [0, 0]}
	for order in orders:
		order.call()
		for index in 2:
			run(bodies[index], 5.0)
			check_near(bodies[index].position.y, orders[order][index], CLOSE, str(order))
	expect_error("is null")
	mover.start_for(null)


func test_a_mover_pushes_a_body_that_stands_in_its_way():
	Shapes.ground(stage)
	var settings := {"travel": Vector3.RIGHT * 10, "duration": 1.0, "wait": 5.0}
	add_mover(stage, settings, Vector3(0.5, 3, 4)).position = Vector3(-5, 3, 0)
	var body := add_body()
	await settle()
	run(body, 2.0)
	check_near(body.position.x, 5.25 + body.movement.hull_width / 2.0, 0.05)


func test_a_volume_below_a_mover_is_where_each_body_finds_the_mover():
	Shapes.ground(stage)
	var settings := {"travel": Vector3.RIGHT * 10, "start_mode": SurfMover3D.START_SCRIPT}
	var mover := add_mover(stage, settings)
	mover.position.y = -1.0
	var volume := Shapes.box(mover, Vector3(-9, 0, -9), Vector3(9, 80, 9), SurfVolume3D.new())
	volume.collision_mask = 2
	var bodies := [add_body(Vector3.RIGHT * 10), add_body(Vector3.RIGHT * 10)]
	await settle()
	mover.start_for(bodies[0])
	for half in 5:
		for body in bodies:
			run(body, 0.5)
		await settle()
	check_equal(bodies.map(func(body): return body.get_overlapping_volumes().size()), [1, 0])


func test_it_is_drawn_between_ticks_in_step_with_its_riders_model():
	Engine.physics_ticks_per_second = 17
	var mover := add_mover(stage, {"travel": Vector3(40, 0, 0), "duration": 10.0})
	var body := add_body()
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	body.model = Node3D.new()
	body.add_child(body.model)
	for tick in 6:
		await get_tree().physics_frame
	var steps := []
	var gaps := []
	for frame in 40:
		var before := mover.position.x
		await get_tree().create_timer(0.0).timeout
		steps.append(mover.position.x - before)
		gaps.append(mover.position.x - body.model.global_position.x)
	check_near(steps.slice(1).min(), steps.slice(1).max(), 1e-3, "each frame's step")
	check_near(gaps.min(), gaps.max(), 1e-3, "the rider's place on it")


func test_with_no_body_it_still_loops_and_is_put_back_when_it_leaves():
	var mover := add_mover(stage, {"duration": 0.2, "wait": 0.5, "position": Vector3.RIGHT})
	var told := []
	mover.started.connect(told.append.bind("started"))
	mover.stopped.connect(told.append.bind("stopped"))
	await get_tree().create_timer(0.4).timeout
	check_near(mover.position, Vector3(1, 3, 0), 1e-5)
	check_equal(told, ["started", "stopped"])
	stage.remove_child(mover)
	check_equal(mover.position, Vector3.RIGHT)
	mover.free()


func test_a_mover_that_cannot_work_says_why_and_stands_still():
	var faults := {
		"has no path": {"type": SurfMover3D.TYPE_PATH},
		"no length": {"type": SurfMover3D.TYPE_PATH, "path": add_path([Vector3.ONE])},
		"`axis` of zero": {"type": SurfMover3D.TYPE_SWING, "axis": Vector3.ZERO},
		"finite numbers": {"travel": Vector3.INF},
		"`duration` above zero": {"duration": 0.0},
	}
	for fault in faults:
		add_mover(stage, faults[fault])
		expect_warning(fault)
	var body := add_body()
	await settle()
	run(body, 1.0)
	check_near(body.position, Vector3.ZERO, CLOSE)
