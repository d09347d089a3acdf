extends "res://tests/player/yard.gd"
## Whose camera is used, and where it is drawn. frame_rate_test.gd covers its smoothness.


func test_a_bare_body_looks_through_its_own_camera() -> void:
	stage.add_child(Camera3D.new())
	var body := SurfCharacterBody3D.new()
	body.rotation = Vector3(0.25, 1.0, 0.0)
	await add_body(body)
	await drawn()
	var camera := get_viewport().get_camera_3d()
	check_equal(camera, body.get_camera(), "current")
	check_equal(body.get_child_count(), 0, "it is internal")
	check_near(camera.global_position, Vector3.UP * body.movement.eye_height, 0.01, "at the eyes")
	check_near(camera.global_rotation, Vector3(0.25, 1.0, 0.0), 1e-5, "the starting view")
	check_equal(body.global_basis, Basis.IDENTITY, "the body does not rotate")


func test_looking_turns_the_camera_at_once_and_stops_at_89_degrees() -> void:
	var body := await add_body()
	await drawn()
	body.look_by(Vector2(0.5, 9.0))
	check_near(body.get_camera().global_rotation, Vector3(deg_to_rad(-89), -0.5, 0.0), 1e-4)


func test_a_camera_child_is_used_in_place_of_its_own() -> void:
	var body := await add_body()
	var own := body.get_camera()
	var camera := Camera3D.new()
	body.add_child(camera)
	await ticks(2)
	check_equal(get_viewport().get_camera_3d(), camera, "added during play")
	check(not is_instance_valid(own), "its own is gone")
	check_near(camera.global_position, body.get_eye_position(), 1e-4, "at the eyes")
	camera.free()
	await ticks(2)
	check(body.is_ancestor_of(get_viewport().get_camera_3d()), "freed during play")


func test_a_head_carries_its_camera_and_keeps_a_bob() -> void:
	var body := SurfCharacterBody3D.new()
	var head := Node3D.new()
	var camera := Camera3D.new()
	camera.position.y = 1.5
	head.add_child(camera)
	body.add_child(head)
	await add_body(body)
	check_near(camera.global_position, body.get_eye_position(), 1e-4, "not at twice the height")
	camera.position.y += 0.1
	await drawn()
	check_near(camera.global_position - body.get_eye_position(), Vector3.UP * 0.1, 1e-4, "bob")


func test_a_spring_arm_gives_a_third_person_view() -> void:
	var body := SurfCharacterBody3D.new()
	var arm := SpringArm3D.new()
	arm.spring_length = 4.0
	arm.add_child(Camera3D.new())
	body.add_child(arm)
	body.rotation.y = PI / 2.0
	await add_body(body)
	check_near(body.get_camera().global_position - body.get_eye_position(), Vector3(4, 0, 0), 1e-3)
	body.view_pitch = 0.2
	await ticks(3)
	check_near(arm.get_hit_length(), 4.0, 1e-3, "looking up, the hull is not in its way")


func test_a_game_can_keep_its_cameras_to_itself() -> void:
	var body := SurfCharacterBody3D.new()
	body.manage_camera = false
	await add_body(body)
	check_equal(get_viewport().get_camera_3d(), null, "none is made")
	var camera := Camera3D.new()
	camera.position = Vector3(1, 2, 3)
	body.add_child(camera)
	for controlled in [true, false]:
		body.manage_camera = controlled
		await ticks(2)
		check_equal(camera.top_level, controlled, "taken")
	check_equal(camera.position, Vector3(1, 2, 3), "handed back")


func test_a_bot_does_not_take_the_screen() -> void:
	var player := await add_body()
	var bot := SurfCharacterBody3D.new()
	bot.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	bot.position.x = 5.0
	stage.add_child(bot)
	check(bot.get_camera() != null, "it makes one on request")
	await ticks(2)
	check_equal(get_viewport().get_camera_3d(), player.get_camera())


func test_a_spawner_may_place_a_body_and_make_it_a_bot_after_adding_it() -> void:
	var player := await add_body()
	var bot := SurfCharacterBody3D.new()
	stage.add_child(bot)
	bot.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	bot.global_transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(5, 0, 0))
	await ticks(3)
	check_equal(get_viewport().get_camera_3d(), player.get_camera(), "the screen")
	check_near(bot.view_yaw, 1.0, 1e-6, "the view")
	check_near(bot.spawn_transform.origin, Vector3(5, 0, 0), 1e-6, "the spawn")


func test_a_child_may_ask_for_the_camera_while_it_gets_ready() -> void:
	var body := SurfCharacterBody3D.new()
	var child := Node.new()
	child.ready.connect(func() -> void: body.get_camera().fov = 100.0)
	body.add_child(child)
	await add_body(body)
	check_equal(get_viewport().get_camera_3d().fov, 100.0)


func test_a_step_does_not_jolt_the_camera() -> void:
	add_box(stage, StaticBody3D.new(), Vector3(0, 0.2, -12), Vector3(4, 0.4, 20))
	var body := await add_body()
	Input.action_press("surf_forward")
	check(await _largest_rise(body, 60) < 0.1, "a 0.4 m step is spread over many frames")
	check_near(body.get_camera().global_position.y, 0.4 + body.movement.eye_height, 0.01, "on top")


func test_crouching_in_the_air_does_not_jolt_the_camera() -> void:
	var body := SurfCharacterBody3D.new()
	body.movement = SurfMovement.from_preset("source")
	body.movement.gravity = 0.0
	body.position.y = 5.0
	await add_body(body)
	await drawn()
	Input.action_press("surf_crouch")
	check(await _largest_rise(body, 30) < 0.1, "smooth")
	check(body.is_crouching(), "crouched")


func test_the_camera_stays_out_of_a_ceiling_that_the_hull_fits_under() -> void:
	add_box(stage, StaticBody3D.new(), Vector3(0, 2.1, 0), Vector3(4, 1, 4))
	var body := await add_body()
	check(body.get_eye_position().y > 1.6, "the eyes are in it")
	check_near(body.get_camera().global_position.y, 1.5, 0.01, "the camera is not")
	body.teleport(Vector3(9, 0, 0))
	await ticks(40)
	check_near(body.get_camera().global_position, body.get_eye_position(), 1e-3, "in the open")


func test_the_body_may_leave_the_tree_and_come_back() -> void:
	var body := await add_body()
	body.view_yaw = 1.0
	stage.remove_child(body)
	body.look_by(Vector2(0.25, 0.0))
	stage.add_child(body)
	await ticks(2)
	check_near(get_viewport().get_camera_3d().global_rotation.y, 0.75, 1e-5, "view")
	check_equal(body.get_child_count(true), 3, "one camera, one listener and the tick's ray")


func _largest_rise(body: SurfCharacterBody3D, frames: int) -> float:
	var largest := 0.0
	for frame in frames:
		var before := body.get_camera().global_position.y
		await drawn()
		largest = maxf(largest, absf(body.get_camera().global_position.y - before))
	return largest
