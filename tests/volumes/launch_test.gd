extends "res://tests/volumes/field.gd"
## Pushes, jump pads, gravity and rockets. Figures in map units are computed from each game's rules.

const HUGE := Vector3.ONE * 400


func test_a_push_carries_and_then_becomes_velocity() -> void:
	delta = 0.015
	place(SurfPush3D.new(), Vector3.ZERO, box(Vector3(9, 400, 9)), {speed = 1000 * U})
	spawn(Vector3.ZERO, "source")
	run(5)
	check_near(body.position.z / U, -75.0, 0.01, "carried")
	check_near(horizontal(body.velocity), Vector3.ZERO, 1e-5, "with no velocity")
	run(30)
	check_near(-body.velocity.z / U, 1007.5, 0.01, "speed gained on leaving")


func test_an_upward_push_is_an_acceleration() -> void:
	delta = 0.015
	place(SurfPush3D.new(), Vector3.ZERO, box(HUGE), {direction = Vector3.UP, speed = 1200 * U})
	spawn(Vector3.ZERO, "source")
	run(100)
	check_near(body.velocity.y / U, 600.0, 0.05)


func test_an_updraft_lifts_a_standing_body() -> void:
	ground()
	var updraft: Area3D = place(
		SurfPush3D.new(),
		Vector3.ZERO,
		box(HUGE),
		{direction = Vector3.UP, speed = 25.0, enabled = false}
	)
	await settle()
	spawn()
	run(10)
	updraft.enabled = true
	run(60)
	check_near(body.position.y, (25 - 800 * U) / 2, 0.1)


func test_a_thin_push_gives_its_whole_boost_from_any_offset() -> void:
	gate(SurfPush3D.new(), -3, {direction = Vector3.RIGHT * 5})
	for offset in 20:
		drift(Vector3(0, 0, offset * 0.07), Vector3.FORWARD * 80)
		run(10)
		check_near(body.velocity, Vector3(20 * (1 + delta / 2), 0, -80), 1e-4, "offset %d" % offset)


func test_an_impulse_fires_once_along_the_nodes_own_axes() -> void:
	place(
		SurfPush3D.new(),
		Vector3.ZERO,
		box(HUGE),
		{mode = SurfPush3D.MODE_IMPULSE, rotation = Vector3(0, PI / 2, 0)}
	)
	drift(Vector3.ZERO, Vector3.DOWN)
	run(30)
	check_near(body.velocity, Vector3(-20, -1, 0), 1e-4)


func test_a_quake3_pad() -> void:
	ground()
	var target := marker(Vector3(0, 256, -512) * U)
	place(
		SurfJumpPad3D.new(),
		Vector3.ZERO,
		box(Vector3(2, 2 * U, 2)),
		{target = target, aim_from_center = true, continuous = true}
	)
	await settle()
	delta = 0.008
	spawn(Vector3(0.5, 0, 0.5), "quake3")
	run()
	check_near(body.velocity / U, Vector3(0, 640, -640), 0.01, "launch")
	check_near(fly_to_apex().y / U, 272.893, 0.05 + 0.15, "rounding makes it overshoot")


func test_a_pad_peaks_at_its_target_from_wherever_it_is_touched() -> void:
	ground()
	var target := marker(Vector3(7, 6, -12))
	place(SurfJumpPad3D.new(), Vector3(0, 0, -4), box(Vector3(3, 0.1, 3)), {target = target})
	var zone: Area3D = place(SurfGravityZone3D.new(), Vector3.ZERO, box(HUGE))
	await settle()
	for scale: float in [1.0, 0.4]:
		zone.gravity_scale = scale
		for x: float in [-1.5, 0, 1]:
			spawn(Vector3(x, 0, 0))
			command.move = FORWARD
			run_until(func(): return body.velocity.y > 1)
			command.move = Vector2.ZERO
			var apex := fly_to_apex()
			check_near(apex.y, 6.0, 0.005, "height under %s gravity" % scale)
			check_near(apex, target.position, horizontal(body.velocity).length() * delta * 0.6)


func test_an_arena_pad() -> void:
	ground()
	var settings := {
		direction = Vector3(0, 1, -1),
		speed = 20.0,
		keep_velocity = SurfJumpPad3D.KEEP_SIDEWAYS,
		rearm_time = 1.0
	}
	place(SurfJumpPad3D.new(), Vector3.ZERO, box(Vector3(2, 0.1, 2)), settings)
	await settle()
	spawn(Vector3.ZERO, "arena")
	run()
	check_near(fly_to_apex().y, 4.73, 0.01, "apex")
	run_until(body.is_grounded)
	check_near(-body.position.z, 18.511, 0.25, "reach")


func test_what_a_pad_keeps() -> void:
	var pad: Area3D = place(
		SurfJumpPad3D.new(), Vector3.ZERO, box(HUGE), {direction = Vector3(0, 4, -3), speed = 5.0}
	)
	for case: Array in [
		[SurfJumpPad3D.KEEP_NONE, Vector3(10, -5, -8), Vector3(0, 4, -3)],
		[SurfJumpPad3D.KEEP_SIDEWAYS, Vector3(10, -5, -8), Vector3(3.6, 4, -3)],
		[SurfJumpPad3D.KEEP_HORIZONTAL, Vector3(10, -5, -8), Vector3(10, 4, -8)],
		[SurfJumpPad3D.KEEP_HORIZONTAL, Vector3(10, -5, 8), Vector3(10, 4, -3)],
	]:
		pad.keep_velocity = case[0]
		drift(Vector3.ZERO, case[1])
		run(3)
		check_near(body.velocity, case[2], 1e-4, "keep %d" % case[0])


func test_a_pad_waits_until_it_has_rearmed() -> void:
	ground()
	place(
		SurfJumpPad3D.new(), Vector3.ZERO, box(Vector3(2, 0.1, 2)), {speed = 3.0, rearm_time = 1.01}
	)
	await settle()
	spawn()
	run()
	check_near(body.velocity.y, 3.0, 1e-4)
	var ticks := run_until(body.is_grounded)
	ticks += run_until(func(): return body.velocity.y > 2)
	check_equal(ticks, 60)


func test_a_continuous_pad_holds_the_velocity_until_the_body_is_out() -> void:
	var shaft: Area3D = place(
		SurfJumpPad3D.new(), Vector3.ZERO, box(Vector3(4, 20, 4)), {speed = 10.0}
	)
	for continuous: bool in [true, false]:
		shaft.continuous = continuous
		spawn(Vector3.ZERO, "quakeworld")
		run()
		check_near(fly_to_apex().y, (10.0 if continuous else 0.0) + 100 / (1600 * U), 0.3)


func _gravity_scale() -> float:
	body.velocity = Vector3.ZERO
	run()
	return -body.velocity.y / delta / body.movement.gravity


func test_nested_gravity_zones() -> void:
	place(SurfGravityZone3D.new(), Vector3.ZERO, box(Vector3.ONE * 9), {gravity_scale = -1.0})
	var outer: Area3D = place(
		SurfGravityZone3D.new(), Vector3.ZERO, box(HUGE), {gravity_scale = 3.0}
	)
	spawn()
	check_near(_gravity_scale(), -1.0, 1e-4, "the smaller wins")
	outer.priority = 1
	check_near(_gravity_scale(), 3.0, 1e-4, "unless the other has priority")
	body.teleport(Vector3.UP * 500)
	check_near(_gravity_scale(), 1.0, 1e-4, "outside")


func test_gravity_is_kept_after_a_thin_zone_until_a_respawn() -> void:
	gate(SurfGravityZone3D.new(), -2, {gravity_scale = 0.25, keep_after_exit = true})
	spawn()
	body.velocity = Vector3.FORWARD * 80
	run(5)
	check_near(_gravity_scale(), 0.25, 1e-4)
	body.respawn()
	check_near(_gravity_scale(), 1.0, 1e-4)


func test_effects_boost_on_leaving_and_set_gravity_for_a_time() -> void:
	var on_exit := {event = SurfVolumeEffect.EVENT_EXIT}
	var gravity := on_exit.merged({action = SurfVolumeEffect.ACTION_SET_GRAVITY})
	var list := effects(
		[
			on_exit.merged({velocity = Vector3.RIGHT * 5}),
			gravity.merged({gravity_scale = -1.0}),
			gravity.merged({delay = 0.5})
		]
	)
	list.append(null)
	var booster: Area3D = gate(SurfVolume3D.new(), 0, {effects = list})
	spawn()
	body.velocity = Vector3.FORWARD * 5
	run_until(func(): return crossings.size() == 2)
	check_near(body.velocity.x, 5.0, 1e-4)
	booster.free()
	run(28)
	check_near(_gravity_scale(), -1.0, 1e-4, "just before the delay is up")
	run()
	check_near(_gravity_scale(), 1.0, 1e-4, "just after, with the volume gone")


func test_an_arena_rocket() -> void:
	spawn(Vector3.ZERO, "arena")
	var hit := body.get_eye_position() + Vector3.FORWARD * 2.5
	check_near(
		body.apply_blast(hit, 30, 100, SurfCharacterBody3D.BLAST_ARENA), Vector3.BACK * 6, 0.001
	)
	check_near(body.velocity, Vector3.BACK * 6, 0.001)


func test_a_rocket_jump_adds_to_a_jump() -> void:
	ground()
	await settle()
	spawn(Vector3.ZERO, "goldsrc")
	run(5)
	body.apply_blast(body.position)
	check_near(fly_to_apex().y / U, 500.0 ** 2 / 1600, 0.2, "from standing")
	run_until(body.is_grounded)
	command.jump = true
	run()
	var takeoff := body.velocity.y
	check_near(body.apply_blast(body.position), Vector3.UP * 500 * U, 1e-3)
	check_near(body.velocity.y, takeoff + 500 * U, 1e-3)
	check_equal(body.apply_blast(body.position + Vector3.DOWN * 3.1), Vector3.ZERO, "out of range")
