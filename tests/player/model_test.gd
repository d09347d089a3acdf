extends "res://tests/player/yard.gd"
## What hangs on the body: a visible model, and a gun's ray.


func test_a_model_keeps_its_place_before_the_camera_and_turns_with_the_view() -> void:
	Engine.physics_ticks_per_second = 25
	var body := SurfCharacterBody3D.new()
	var model := Node3D.new()
	model.position = Vector3(0, 0.8, 0)
	model.scale = Vector3.ONE * 2
	body.add_child(model)
	body.model = model
	await add_body(body)
	body.view_yaw = 1.0
	body.view_pitch = 0.5
	Input.action_press(&"surf_forward")
	for frame in 40:
		await drawn()
		var eyes := body.get_camera().global_position
		check_near(eyes - model.global_position, Vector3.UP * (1.6256 - 0.8), 1e-3, "from the eyes")
	check(body.position.length() > 1.0, "it has moved")
	check_near(model.global_rotation, Vector3(0, 1, 0), 1e-5, "its turn")
	check_near(model.scale, Vector3.ONE * 2, 1e-5, "its scale")


func test_a_model_may_be_set_late_taken_back_and_freed() -> void:
	var bot := SurfCharacterBody3D.new()
	bot.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	await add_body(bot)
	var model := Node3D.new()
	model.position.y = 0.5
	bot.model = model
	await drawn()
	bot.add_child(model)
	bot.view_yaw = 2.0
	bot.teleport(Vector3(9, 0, 0))
	await ticks(3)
	check_near(model.global_position, Vector3(9, 0.5, 0), 1e-4, "after a teleport")
	check_near(model.global_rotation.y, 2.0, 1e-5, "turned")
	bot.model = null
	await ticks(3)
	check(not model.top_level, "handed back")
	check_near(model.position, Vector3(0, 0.5, 0), 1e-4, "as it was set up")
	bot.model = model
	await ticks(2)
	model.free()
	await ticks(2)
	check_equal(bot.model, null)


func test_a_model_that_holds_the_body_is_refused() -> void:
	var body := await add_body()
	for holder: Node3D in [body, stage]:
		expect_error("model")
		body.model = holder
		await ticks(3)
		check(body.model == null and not holder.top_level and body.is_grounded())


func test_casts_under_the_camera_miss_the_hull_whenever_they_are_added() -> void:
	var body := SurfCharacterBody3D.new()
	var camera := Camera3D.new()
	body.add_child(camera)
	var casts := [RayCast3D.new(), RayCast3D.new(), ShapeCast3D.new(), RayCast3D.new()]
	casts[2].shape = SphereShape3D.new()
	casts[2].shape.radius = 0.02
	casts[3].exclude_parent = false
	camera.add_child(casts[0])
	await add_body(body)
	var gun := Node3D.new()
	casts.slice(1).map(gun.add_child)
	camera.add_child(gun)
	for cast in casts:
		cast.target_position = Vector3.FORWARD * 10
	body.view_pitch = -1.4
	await ticks(4)
	var hit := casts.map(
		func(it): return it.get_collider(0) if it is ShapeCast3D else it.get_collider()
	)
	var ground := stage.get_child(0)
	check_equal(hit, [ground, ground, ground, body])
