extends "res://tests/volumes/field.gd"

const AWAY := Vector3(0, 100, 0)

var teleports := 0


func _count_teleports() -> void:
	teleports = 0
	body.teleported.connect(func(): teleports += 1)


## Qfusion/qfusion#169
func test_a_thin_teleport_fires_once_on_the_right_tick() -> void:
	gate(SurfTeleport3D.new(), -5, {destination = marker(AWAY)})
	var stride := 3400 * U * delta
	for offset in 20:
		var start := Vector3(0, 0, stride * offset / 20)
		spawn(start)
		body.velocity = Vector3.FORWARD * 3400 * U
		_count_teleports()
		var gap := start.z + 5 - 16.5 * U
		check_equal(
			run_until(func(): return teleports > 0), ceili(gap / stride), "offset %d" % offset
		)
		check_near(body.position, AWAY, 1e-4)
		run(20)
		check_equal(teleports, 1)


## momentum-mod/game#1801
func test_a_booster_in_a_teleport_counts_in_both_node_orders() -> void:
	for mode: int in [SurfPush3D.MODE_IMPULSE, SurfPush3D.MODE_CONTINUOUS]:
		var boost := 20.0 if mode == SurfPush3D.MODE_IMPULSE else 20.0 * (1 + delta / 2)
		for booster_first: bool in [true, false]:
			var nodes: Array[Area3D] = [SurfPush3D.new(), SurfTeleport3D.new()]
			nodes[0].mode = mode
			nodes[1].destination = marker(AWAY)
			if not booster_first:
				nodes.reverse()
			for node in nodes:
				gate(node, -3)
			drift(Vector3.ZERO, Vector3.FORWARD * 30)
			run(12)
			check_near(body.velocity, Vector3.FORWARD * (30 + boost), 1e-4, "mode %d" % mode)
			check_near(body.position.y, AWAY.y, 1e-4)
			for node in nodes:
				node.free()


func test_each_velocity_mode() -> void:
	var teleport: Area3D = gate(
		SurfTeleport3D.new(), -1, {destination = marker(AWAY, PI / 2, PI / 6)}
	)
	var facing := Vector3(-cos(PI / 6), 0.5, 0)
	var entry := Vector3(30, 0, -40)
	for case: Array in [
		[SurfTeleport3D.VELOCITY_KEEP, 0, entry],
		[SurfTeleport3D.VELOCITY_STOP, 0, Vector3.ZERO],
		[SurfTeleport3D.VELOCITY_REDIRECT, 0, facing * 50],
		[SurfTeleport3D.VELOCITY_REDIRECT, 400 * U, facing * 400 * U],
	]:
		teleport.velocity_mode = case[0]
		teleport.exit_speed = case[1]
		drift(Vector3.ZERO, entry)
		run()
		check_near(body.velocity, case[2], 1e-4, "mode %d" % case[0])


func test_the_view_is_set_or_kept() -> void:
	var teleport: Area3D = gate(SurfTeleport3D.new(), -1, {destination = marker(AWAY, 2.0, -0.5)})
	for align_view: bool in [true, false]:
		teleport.align_view = align_view
		drift(Vector3.ZERO, Vector3.FORWARD * 60)
		body.view_yaw = 0.25
		body.view_pitch = 0.125
		delta = 0.5
		run()
		var expected := Vector2(2.0, -0.5) if align_view else Vector2(0.25, 0.125)
		check_near(Vector2(body.view_yaw, body.view_pitch), expected, 1e-5)


func test_a_wall_or_floor_just_behind_takes_no_speed() -> void:
	var destination := marker(AWAY)
	gate(SurfTeleport3D.new(), -3, {destination = destination})
	solid(Vector3(0, 0, -3.5 - U / 2), Vector3(20, 20, 1))
	place(
		SurfTeleport3D.new(),
		Vector3(50, -3, 0),
		box(Vector3(20, U, 20)),
		{destination = destination}
	)
	solid(Vector3(50, -3.5 - U / 2, 0), Vector3(20, 1, 20))
	await settle()
	for preset: String in ["source_surf", "goldsrc", "quakeworld", "simple_surf"]:
		for offset in 10:
			for way: Array in [
				[Vector3.ZERO, Vector3(3, 0, -40)], [Vector3(50, 0, 0), Vector3(3, -40, 0)]
			]:
				spawn(way[0] + way[1] * delta * offset / 10, preset)
				body.velocity = way[1]
				var ticks := run_until(func(): return body.position.y > 50)
				var free_fall: Vector3 = (
					way[1] + Vector3.DOWN * body.movement.gravity * ticks * delta
				)
				check_near(body.velocity, free_fall, 1e-3, "%s, offset %d" % [preset, offset])


func test_a_landmark_makes_a_seamless_portal() -> void:
	var portal: Area3D = gate(
		SurfTeleport3D.new(),
		-3,
		{destination = marker(AWAY, PI / 2), landmark = marker(Vector3(0, 0, -3))}
	)
	for turns: bool in [true, false]:
		portal.turn_with_landmark = turns
		var turn := Basis(Vector3.UP, PI / 2 if turns else 0.0)
		drift(Vector3(1, 2, 0), Vector3(6, 0, -60))
		body.view_yaw = 0.25
		run(10)
		check_near(body.position, AWAY + turn * Vector3(2, 2, -7), 1e-3, "no travel is lost")
		check_near(body.velocity, turn * Vector3(6, 0, -60), 1e-3)
		check_near(body.view_yaw, 0.25 + turn.get_euler().y, 1e-5)


func test_a_portal_never_ends_inside_a_wall() -> void:
	gate(
		SurfTeleport3D.new(), -1, {destination = marker(AWAY), landmark = marker(Vector3(0, 0, -1))}
	)
	solid(AWAY + Vector3(0, 0, -1.1), Vector3(20, 20, 0.2))
	await settle()
	delta = 1.0 / 15
	drift(Vector3.ZERO, Vector3.FORWARD * 80)
	run(3)
	check_near(body.position, AWAY + Vector3(0, 0, -1 + 16 * U), 0.02)


func test_walking_through_a_portal_keeps_the_stride() -> void:
	ground()
	gate(
		SurfTeleport3D.new(),
		-10,
		{destination = marker(Vector3(30, 0, 0)), landmark = marker(Vector3(0, 0, -10))}
	)
	await settle()
	spawn()
	command.move = FORWARD
	run(60)
	body.landed.connect(func(_speed): check(false, "it never left the floor"))
	for _tick in 60:
		run()
		check_near(body.velocity, Vector3.FORWARD * 260 * U, 0.01)
		check_near(body.position.y, 0.0, 1e-3)
	check_near(body.position.x, 30.0, 1e-3)


func test_two_pads_that_lead_to_each_other_make_a_two_way_link() -> void:
	ground()
	var pads: Array[SurfTeleport3D] = []
	for x: float in [0, 20]:
		pads.append(place(SurfTeleport3D.new(), Vector3(x, 0, -3), box(Vector3(1, 0.2, 1))))
	pads[0].destination = pads[1]
	pads[1].destination = pads[0]
	await settle()
	spawn()
	_count_teleports()
	command.move = FORWARD
	run_until(func(): return teleports == 1)
	run(40)
	check_near(body.position.x, 20.0, 1e-3, "it walks off the far pad")
	command.move = -FORWARD
	run_until(func(): return teleports == 2)
	run(40)
	check_near(body.position.x, 0.0, 1e-3, "and comes back")
	check_equal(teleports, 2)


func test_a_relay_is_passed_in_one_tick() -> void:
	gate(SurfTeleport3D.new(), -1, {destination = marker(Vector3(0, 0, 50)), name = "First"})
	gate(SurfTeleport3D.new(), 50, {destination = marker(AWAY), name = "Relay"})
	drift(Vector3.ZERO, Vector3.FORWARD * 60)
	run()
	check_near(body.position, AWAY, 1e-4)
	check_equal(crossings, ["+First", "-First", "+Relay", "-Relay"])


func test_a_teleport_into_itself_fires_once() -> void:
	place(
		SurfTeleport3D.new(),
		Vector3.ZERO,
		box(Vector3.ONE * 50),
		{destination = marker(Vector3.RIGHT)}
	)
	drift(Vector3.ZERO, Vector3.ZERO)
	_count_teleports()
	run(30)
	check_equal(teleports, 1)


func test_a_bunnyhop_block_lets_hoppers_by_and_drops_the_rest() -> void:
	ground()
	bunnyhop_block(Vector3.ZERO, marker(Vector3(20, 0, 0)))
	await settle()
	for rate: float in [30, 60, 128]:
		delta = 1 / rate
		spawn(Vector3.UP)
		command.jump = true
		run(int(rate * 3))
		check_near(body.position.x, 0.0, 1e-3, "hopping at %d Hz" % rate)
		command.jump = false
		run_until(body.is_grounded)
		var lingered := run_until(func(): return body.position.x > 10) * delta
		check_near(lingered, 0.09, delta, "standing at %d Hz" % rate)


func test_tags_in_either_slot_admit_and_exclude() -> void:
	var naming := {action = SurfVolumeEffect.ACTION_SET_TAG}
	gate(SurfVolume3D.new(), -1, {name = "Early", filter_tags = ["red"]})
	gate(
		SurfVolume3D.new(),
		-3,
		{
			name = "Namer",
			effects =
			effects([naming.merged({tag = "red"}), naming.merged({tag = "big", tag_slot = 1})])
		}
	)
	gate(SurfVolume3D.new(), -5, {name = "Red", filter_tags = ["blue", "red"]})
	gate(
		SurfVolume3D.new(),
		-7,
		{name = "NotBig", filter_tags = ["red"], filter_excluded_tags = ["big"]}
	)
	drift(Vector3.ZERO, Vector3.FORWARD * 60)
	run(10)
	check_equal(crossings, ["+Namer", "-Namer", "+Red", "-Red"])
