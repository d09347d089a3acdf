extends "res://tests/volumes/field.gd"

const HEIGHT := 4.0


## A tower whose face is at z = -2, turned by `yaw`, with a ladder up it.
func _tower(yaw := 0.0, inside_solid := false) -> void:
	ground()
	var turn := Basis(Vector3.UP, yaw)
	var size := Vector3(8, HEIGHT, 8)
	var center := turn * Vector3(0, HEIGHT / 2, -6)
	solid(center, size).basis = turn
	if inside_solid:
		# As a level's brush is: bare points, in the world's axes.
		var brush := ConvexPolygonShape3D.new()
		brush.points = range(8).map(func(i): return turn * AABB(-size / 2, size).get_endpoint(i))
		place(SurfLadder3D.new(), center, brush)
	else:
		place(
			SurfLadder3D.new(),
			turn * Vector3(0, HEIGHT / 2, -1.95),
			box(Vector3(1, HEIGHT + 0.2, 0.1)),
			{basis = turn}
		)
	await settle()


func _take_hold(preset := "goldsrc", yaw := 0.0) -> void:
	spawn(Vector3.ZERO, preset)
	body.view_yaw = yaw
	command.move = FORWARD
	run_until(func(): return body.position.y > 2)


## Half-Life Physics Reference, "Ladder physics" (github.com/Matherunner/hldoc, commit d4343d2).
func test_the_fastest_goldsrc_climb() -> void:
	await _tower()
	_take_hold()
	command.yaw = PI / 2
	command.pitch = PI / 2
	command.move = Vector2(1, -1).normalized()
	body.step(command, delta)
	# The published 400 looks straight up, and the view stops a degree short of that.
	check_near(body.velocity / U, Vector3(-3.49, 399.97, 0), 0.01)


func test_the_view_steers_a_climb() -> void:
	await _tower()
	for case: Array in [[45, 282.843], [0, 200.0], [-89, -196.479]]:
		_take_hold()
		command.pitch = deg_to_rad(case[0])
		var from := body.position
		for _tick in 6:
			body.step(command, delta)
		check_near(
			(body.position - from) / (6 * delta) / U,
			Vector3.UP * case[1],
			0.01 + absf(case[1]) / 1000,
			"pitch %d" % case[0]
		)


func test_a_body_hangs_still_and_jumps_off() -> void:
	await _tower()
	_take_hold()
	command.move = Vector2.ZERO
	var at := body.position
	run(60)
	check_near(body.position, at, 1e-3)
	command.jump = true
	run()
	check_near(body.velocity / U, Vector3(0, -800 * delta, 270), 0.01)
	run_until(body.is_grounded)
	check(not body.is_on_ladder())


func _check_climbing_out(yaw: float) -> void:
	for preset in SurfMovement.get_preset_names():
		_take_hold(preset, yaw)
		run_until(body.is_grounded)
		check_near(body.position.y, HEIGHT, 0.01, preset)


func test_every_preset_climbs_onto_the_ledge() -> void:
	await _tower()
	_check_climbing_out(0.0)


func test_a_turned_ladder_is_climbed() -> void:
	await _tower(0.6)
	_check_climbing_out(0.6)


func test_a_ladder_that_is_also_a_solid_is_climbed() -> void:
	await _tower(2.2, true)
	_check_climbing_out(2.2)


func test_walking_past_does_not_take_hold() -> void:
	await _tower()
	spawn(Vector3(-3, 0, -2 + 16.1 * U))
	command.move = Vector2.RIGHT
	run(70)
	check_equal(crossings.size(), 2, "it went through")
	check_near(body.velocity, Vector3.RIGHT * 260 * U, 0.01)


func test_backing_down_ends_on_the_floor_and_walks_away() -> void:
	await _tower()
	_take_hold()
	command.move = -FORWARD
	run(120)
	check(body.is_grounded() and body.position.z > 2, "at %s" % body.position)


func test_a_given_normal_replaces_the_face() -> void:
	place(SurfLadder3D.new(), Vector3.ZERO, box(Vector3(9, 20, 4)), {normal = Vector3.RIGHT})
	spawn(Vector3.ZERO, "goldsrc")
	body.view_yaw = PI / 2
	command.move = FORWARD
	run(3)
	check_near(body.velocity / U, Vector3.UP * 200, 0.01)


func test_stepping_off_the_top_is_not_hindered_and_the_rungs_can_be_caught() -> void:
	await _tower()
	spawn(Vector3(0, HEIGHT, -5))
	command.move = -FORWARD
	var highest := HEIGHT
	while body.position.y > HEIGHT - 0.01 and body.get_tick() < 300:
		run()
		highest = maxf(highest, body.position.y)
	check_near(highest, HEIGHT, 0.01, "no hop at the edge")
	check_near(body.velocity.z, 260 * U, 0.01, "no loss of speed")

	spawn(Vector3(0, HEIGHT, -1.7))
	command.move = -FORWARD * 0.1
	run_until(func(): return body.position.y < HEIGHT - 0.01)
	command.move = FORWARD
	body.view_pitch = -1.3
	run_until(body.is_on_ladder)
	run(10)
	check(body.is_on_ladder() and body.velocity.y < -1, "climbing down at %s" % body.velocity)
