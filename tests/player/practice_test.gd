extends "res://tests/player/yard.gd"


func test_the_keys_do_nothing_by_default() -> void:
	InputMap.add_action("surf_freeze")
	var body := await add_body()
	var uses := watch(body.practice_used)
	await _tap("surf_freeze")
	check_equal([uses.size(), body.velocity], [0, Vector3.ZERO])
	check(not InputMap.has_action("surf_respawn"), "nor are they bound")


func test_a_checkpoint_restores_position_view_and_velocity() -> void:
	var body := await _add_practising_body()
	body.teleport(Vector3(5, 20, 0))
	body.velocity = Vector3(3, 4, 5)
	body.view_yaw = 1.0
	body.view_pitch = -0.5
	body.save_checkpoint()
	await ticks(200)
	body.view_yaw = 0.0
	var uses := watch(body.practice_used)
	var teleports := watch(body.teleported)
	var tick := body.get_tick()
	check(body.load_checkpoint(), "loaded")
	check_equal([body.position, body.velocity], [Vector3(5, 20, 0), Vector3(3, 4, 5)])
	check_equal([body.view_yaw, body.view_pitch], [1.0, -0.5], "view")
	check_equal([uses.size(), teleports.size()], [1, 1], "signals")
	check_equal(body.get_tick(), tick, "ticks count on")


func test_a_checkpoint_in_a_low_tunnel_is_restored_crouched() -> void:
	var body := await _add_practising_body()
	Input.action_press("surf_crouch")
	await ticks(40)
	body.save_checkpoint()
	body.teleport(Vector3(20, 0, 0))
	add_box(stage, StaticBody3D.new(), Vector3(0, 1.8, 0), Vector3(6, 1, 6))
	Input.action_release("surf_crouch")
	await ticks(40)
	body.load_checkpoint()
	await ticks(20)
	check(body.is_crouching(), "crouched")
	check_near(body.position, Vector3.ZERO, 0.01, "in place")


func test_the_keys_save_load_and_respawn() -> void:
	var body := SurfCharacterBody3D.new()
	body.position = Vector3(7, 0, 7)
	body.rotation.y = 0.5
	body.practice_tools = true
	await add_body(body)
	check(not body.load_checkpoint(), "there is none yet")
	body.teleport(Vector3(-9, 0, 0))
	await _tap("surf_save_checkpoint")
	body.velocity = Vector3(9, 9, 9)
	body.view_yaw = 2.0
	await _tap("surf_respawn")
	check_near(body.position, Vector3(7, 0, 7), 0.01, "at the spawn")
	check_equal([body.velocity, body.view_yaw], [Vector3.ZERO, 0.5], "at rest, as it began")
	await _tap("surf_load_checkpoint")
	check_near(body.position, Vector3(-9, 0, 0), 0.01, "at the checkpoint")


func test_the_spawn_can_be_moved_before_or_during_play() -> void:
	var body := SurfCharacterBody3D.new()
	body.spawn_transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(3, 0, 0))
	await add_body(body)
	expect_error("spawn_transform")
	body.spawn_transform = Transform3D(Basis.IDENTITY, Vector3.INF)
	body.respawn()
	check_equal(body.position, Vector3(3, 0, 0))
	check_near(body.view_yaw, 1.0, 1e-6)


func test_freezing_holds_the_body_and_launches_it_along_the_view() -> void:
	var body := await _add_practising_body()
	body.teleport(Vector3(0, 20, 0))
	body.velocity = Vector3(9, 0, 0)
	var uses := watch(body.practice_used)
	Input.action_press("surf_freeze")
	await ticks(30)
	check_equal([body.position, body.velocity], [Vector3(0, 20, 0), Vector3.ZERO], "frozen")
	body.look_by(Vector2(1.0, -0.5))
	body.movement.gravity = 0.0
	Input.action_release("surf_freeze")
	await ticks(2)
	check_near(body.velocity, -body.get_camera().global_basis.z * 30.0, 1e-3, "launched")
	check_equal(uses.size(), 2, "both the freeze and the launch are practice")


func _add_practising_body() -> SurfCharacterBody3D:
	var body := SurfCharacterBody3D.new()
	body.practice_tools = true
	return await add_body(body)


func _tap(action: StringName) -> void:
	await drawn()
	Input.action_press(action)
	Input.action_release(action)
	await ticks(2)
