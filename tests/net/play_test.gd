extends "res://tests/net/online.gd"
## What players see, under a server that they do not fight.


class Boost:
	extends SurfAbility

	signal boosted

	var wait := 0.0

	func _before_move(tick: SurfTick) -> void:
		wait = maxf(wait - tick.delta, 0.0)
		if tick.is_action_pressed(action) and wait == 0.0:
			tick.apply_impulse(tick.forward * 8.0 + Vector3.UP * 3.0)
			tick.announce(boosted.emit)
			wait = 1.0


func test_the_owner_moves_at_once_and_is_never_corrected():
	await start()
	var jumps := [1, 2, 3].map(func(peer): return count(body(peer).jumped))
	body(2).command.move = Vector2.UP
	await ticks(1)
	check(body(2).position.z < 0.0 and body(1).position.z == 0.0, "the owner is ahead")
	await play(200, Vector2.UP, true)
	check(body(1).position.z < -2.0 and jumps[1].size() >= 4, "it hopped")
	check_equal(jumps.map(func(heard): return heard.size()), [5, 5, 5], "each hop is told once")
	check_equal(corrections, [])
	check_agreement()


func test_others_have_what_an_animation_needs_and_take_no_screen():
	await start()
	var command := body(2).command
	command.move = Vector2.UP
	command.yaw = 1.0
	command.pitch = -0.3
	command.crouch = true
	await ticks(2 * SETTLE)
	var seen := body(3)
	check_near(seen.velocity, body(2).velocity, 0.02, "the velocity")
	check_near(Vector2(seen.view_yaw, seen.view_pitch), Vector2(1.0, -0.3), 1e-4, "the view")
	check(seen.is_crouching() and seen.is_grounded(), "crouch and ground")
	check_equal(seen.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)
	check_equal(worlds[3].get_camera_3d(), null, "the camera")


func test_a_shove_reaches_the_owner_and_is_eased_in_its_model():
	equip = func(copy):
		copy.model = Node3D.new()
		copy.add_child(copy.model)
	await start()
	body(1).apply_impulse(Vector3(5, 4, 0))
	var longest := 0.0
	for frame in 2 * SETTLE:
		var before := body(2).model.global_position
		await get_tree().process_frame
		longest = maxf(longest, before.distance_to(body(2).model.global_position))
	if check_equal(corrections.size(), 1):
		check(corrections[0] > 0.6 and longest < corrections[0] / 2.5, "eased by %s" % longest)
	check_near(body(2).model.global_position, body(2).position, 1e-3, "and made up")
	await ticks(SETTLE)
	check_agreement()


func test_a_teleport_and_a_respawn_cut_and_turn_the_view():
	await start()
	body(2).before_step.connect(func(command): command.yaw = body(2).view_yaw)
	var told := [count(body(2).teleported), count(body(2).respawned), count(body(3).teleported)]
	body(1).teleport(Vector3(2, 0, 0))
	for tick in SETTLE:
		await ticks(1)
		for x in [body(2).get_eye_transform().origin.x, body(3).position.x]:
			check(x == 0.0 or x == 2.0, "no way between is drawn")
	body(1).spawn_transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(9, 0, 9))
	body(1).respawn()
	await ticks(SETTLE)
	for peer in worlds:
		check_near(body(peer).view_yaw, 2.0, 1e-4, "the view on %d" % peer)
	check_equal(told.map(func(heard): return heard.size()), [2, 1, 2])
	check_agreement()


func test_abilities_volumes_and_belts_are_predicted_and_outlast_corrections():
	equip = func(copy):
		var boost := Boost.new()
		boost.name = "Boost"
		boost.action = &"ui_accept"
		copy.add_child(boost)
	furnish = func(world):
		var belt := Shapes.box(world, Vector3(-40, 0, -300), Vector3(40, 4, -100))
		belt.constant_linear_velocity.z = -2.0
		var booster := SurfPush3D.new()
		booster.speed = 2.0
		Shapes.box(world, Vector3(-400, 0, -1200), Vector3(400, 400, -400), booster)
	await start()
	var boosts := count(body(2).get_node("Boost").boosted)
	var entries := count(body(2).volume_entered, 2)
	body(2).command.buttons = body(2).get_button_mask(&"ui_accept")
	await ticks(150)
	check_equal(corrections, [], "undisturbed")
	for shove in 2:
		body(1).apply_impulse(Vector3.RIGHT)
		await ticks(40)
	body(2).command.buttons = 0
	check_equal([corrections.size(), boosts.size(), entries.size()], [2, 4, 1])
	await ticks(8 * SETTLE)
	check_agreement()


func test_a_rider_stays_on_a_moving_platform():
	var lifts := []
	furnish = func(world):
		var lift := AnimatableBody3D.new()
		lifts.append(Shapes.box(world, Vector3(-40, -4, -40), Vector3(40, 4, 40), lift))
	await start([2])
	var on_lift := func(peer): return body(peer).position - lifts[peer - 1].position
	var place: Vector3 = on_lift.call(2)
	for tick in 200:
		await ticks(1)
		for lift in lifts:
			lift.position += Vector3(0, 0.01, 0.05)
		check_near(on_lift.call(2), place, 0.11, "on the owner in tick %d" % tick)
	await ticks(SETTLE)
	check_near(on_lift.call(1), place, 1e-3, "on the server")
	check_agreement()


func test_the_servers_time_is_the_official_one():
	var finishes := {1: [], 2: []}
	equip = func(copy):
		var timer := SurfRunTimer.new()
		timer.name = "Timer"
		timer.save_best = false
		copy.add_child(timer)
	furnish = func(world):
		for type in [SurfTimerZone3D.TYPE_START, SurfTimerZone3D.TYPE_END]:
			var zone := SurfTimerZone3D.new()
			zone.type = type
			Shapes.box(
				world, Vector3(-99, 0, 20 - type * 200), Vector3(99, 99, -20 - type * 200), zone
			)
	await start([2])
	for peer in finishes:
		var note := func(time, _difference): finishes[peer].append(time)
		body(peer).get_node("Timer").run_finished.connect(note)
	body(2).command.move = Vector2.UP
	# The owner has crossed the line before it hears of this.
	while body(2).position.z > -8.8:
		await ticks(1)
	body(1).apply_impulse(Vector3.BACK * 6.0)
	await play(SETTLE)
	check_equal(finishes[1].size(), 1)
	check_equal(finishes[2], finishes[1])
	check_equal(body(2).get_node("Timer").get_best_time(), finishes[1][0])


func test_players_join_stall_and_leave():
	await start([2])
	await play(60)
	add_peer(3)
	add_player(3)
	await play(30, Vector2.LEFT, false, 3)
	check_agreement("after a join")

	body(2).command.move = Vector2.UP
	for trouble in [[body(2), "process_mode", PROCESS_MODE_DISABLED], [wires[2], "loss", 1.0]]:
		var usual = trouble[0].get(trouble[1])
		trouble[0].set(trouble[1], trouble[2])
		await ticks(180)
		trouble[0].set(trouble[1], usual)
		await play(SETTLE)
		check_agreement(trouble[1])

	wires[1].unplug(wires[3])
	players.erase(3)
	for peer in [1, 2]:
		body(peer, 3).queue_free()
	var before := body(1).position
	await play(30)
	check(body(1).position.distance_to(before) > 1.0, "the others play on")


func test_a_listen_servers_own_player_is_seen_and_sees_smoothly():
	await start([2])
	add_player(1)
	body(2).command.move = Vector2.UP
	await ticks(2 * SETTLE)
	var uneven := 0
	for tick in 200:
		var before := body(1).position
		await ticks(1)
		uneven += int(absf(body(1).position.distance_to(before) - 6.604 / 60.0) > 0.01)
	check(uneven <= 4, "%d uneven ticks" % uneven)
	body(2).command.move = Vector2.ZERO
	await play(30, Vector2.LEFT, false, 1)
	check(body(2, 1).position.x < -3.0, "the host moved")
	check_agreement()


func test_offline_it_plays_as_usual_and_follows_a_change_of_peer():
	var alone := SurfCharacterBody3D.new()
	var synchronizer := SurfSynchronizer.new()
	alone.add_child(synchronizer)
	stage.add_child(alone)
	await ticks(5)
	var ticked := alone.get_tick()
	check(ticked >= 4 and alone.get_camera().current, "offline")
	synchronizer.peer_id = 7
	await ticks(5)
	check_equal(alone.get_tick(), ticked, "waiting for peer 7")
	expect_error("peer_id must be 1 or more, not 0")
	synchronizer.peer_id = 0
	synchronizer.free()
	await ticks(5)
	check(alone.get_tick() > ticked, "by itself again")


func test_a_set_up_that_cannot_be_predicted_is_warned_of():
	equip = func(copy): copy.collision_layer = 1
	for peer in 3:
		expect_warning("players collide with each other")
	await start()


func test_other_abilities_on_the_server_are_named():
	await start([2])
	body(1).add_child(Boost.new())
	expect_warning("the server's state was refused: the state was saved with the abilities")
	await ticks(SETTLE)


func test_each_peer_sees_through_its_own_player():
	equip = func(copy):
		copy.control_mode = SurfCharacterBody3D.CONTROL_PLAYER
		copy.add_child(Camera3D.new())
	await start()
	var seen_through := func(peer): return worlds[peer].get_camera_3d().get_parent()
	check_equal([2, 3].map(seen_through), [body(2, 2), body(3, 3)])
	check_equal(worlds[1].get_camera_3d(), null, "the server")
	for peer in worlds:
		body(peer, 2).get_node("Synchronizer").peer_id = 3
		body(peer, 3).get_node("Synchronizer").peer_id = 2
	await ticks(3)
	check_equal([2, 3].map(seen_through), [body(2, 3), body(3, 2)], "after a swap")


func test_a_teleport_that_was_mispredicted_turns_the_view_as_on_the_server():
	furnish = func(world):
		var gate := SurfTeleport3D.new()
		gate.destination = Marker3D.new()
		gate.destination.transform = Transform3D(Basis(Vector3.UP, 1.5), Vector3(20, 0, 20))
		world.add_child(gate.destination)
		Shapes.box(world, Vector3(-99, 0, -60), Vector3(99, 99, -70), gate).name = "Gate"
	await start([2])
	var told := count(body(2).teleported)
	body(2).before_step.connect(func(command): command.yaw = body(2).view_yaw)
	worlds[1].get_node("Gate").enabled = false
	# The owner hears too late that the gate is shut.
	body(2).teleported.connect(worlds[2].get_node("Gate").set.bind("enabled", false))
	await play(25)
	check_equal(told.size(), 1)
	check_near(body(1).view_yaw, 0.0, 1e-4, "only the owner went through")
	worlds[1].get_node("Gate").enabled = true
	told.clear()
	body(1).apply_impulse(Vector3.BACK * 12.0)
	await ticks(3 * SETTLE)
	check_near(body(1).view_yaw, 1.5, 1e-4, "only the server did")
	check_equal(told.size(), 1)
	check_agreement()


func test_a_body_may_be_renamed_or_added_again_on_one_peer():
	equip = func(copy): copy.view_yaw = 1.0 if copy.control_mode == 0 else 0.0
	await start([2])
	body(2).before_step.connect(func(command): command.yaw = body(2).view_yaw)
	check_near(body(2).view_yaw, 1.0, 1e-4, "the view that the server began with")
	body(1).teleport(Vector3.RIGHT)
	await ticks(SETTLE)
	var told := count(body(2).teleported)
	for peer in [2, 1]:
		var copy := body(peer)
		worlds[peer].remove_child(copy)
		copy.name = "Stranger"
		worlds[peer].add_child(copy)
		copy.name = "Player2"
		await ticks(SETTLE)
		body(1).apply_impulse(Vector3.RIGHT * 3.0)
		await ticks(2 * SETTLE)
		check_agreement("again on %d" % peer)
		check_near(body(1).view_yaw, 1.0, 1e-4, "again on %d" % peer)
	check_equal(told, [])
