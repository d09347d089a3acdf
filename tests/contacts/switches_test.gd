extends "res://tests/abilities/base.gd"
## Physics materials, areas' gravity, noclip and up_direction.


func test_a_physics_material_makes_ice_and_mud_only_when_asked() -> void:
	var ground := block(Vector3(-200, -1, -200), Vector3(200, 0, 200))
	await settle()
	var usual := _run_and_stop(false)
	check_equal(_run_and_stop(true), usual, "with no material")
	ground.physics_material_override = PhysicsMaterial.new()
	ground.physics_material_override.friction = 0.1
	check_equal(_run_and_stop(false), usual, "switched off")
	var ice := _run_and_stop(true)
	check_near(ice / usual, Vector2(1, 10.6), 0.1, "ice is as fast, and stops in ten times as far")
	ground.physics_material_override.rough = true
	check_equal(_run_and_stop(true), ice, "rough")
	ground.physics_material_override.friction = 2.0
	check_near(_run_and_stop(true).x / usual.x, 0.5, 1e-3, "mud")
	ground.physics_material_override.friction = 0.0
	check(_run_and_stop(true).x > 1.0, "a body can start with no friction")
	ground.free()
	run(2)
	check(not body.is_grounded(), "the ground is gone")


func test_an_areas_gravity_counts_as_it_does_for_a_rigid_body() -> void:
	var areas := [0, 1].map(
		func(_index): return block(Vector3.ONE * -50, Vector3.ONE * 50, Area3D.new())
	)
	areas[0].gravity = 4.9
	areas[1].gravity_direction = Vector3.RIGHT
	areas[1].priority = 1
	for modes in [[0, 0], [3, 0], [1, 0], [3, 1], [1, 2], [1, 3], [1, 4], [2, 4]]:
		for index in 2:
			# GodotPhysics3D misses a change from one override to another.
			areas[index].gravity_space_override = Area3D.SPACE_OVERRIDE_DISABLED
			areas[index].gravity_space_override = modes[index]
		var ball := block(Vector3(9.9, -0.1, -0.1), Vector3(10.1, 0.1, 0.1), RigidBody3D.new())
		await ticks(4)
		spawn([])
		body.use_area_gravity = true
		place(Vector3.ZERO)
		var replay := record(run.bind(30))
		var expected: Vector3 = ball.get_gravity() / 9.8 * body.movement.gravity / 2
		ball.free()
		check_near(body.velocity, expected, 1e-3, str(modes))
		check(replay.verify(body), replay.get_error())
	body.use_area_gravity = false
	place(Vector3.ZERO)
	run(30)
	check_near(body.velocity, Vector3.DOWN * body.movement.gravity / 2, 1e-3, "switched off")


func test_a_point_of_gravity_and_an_updraught_lift_a_standing_body() -> void:
	add_floor(stage)
	var area := block(Vector3.ONE * -50, Vector3.ONE * 50, Area3D.new())
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_direction = Vector3.UP
	await settle()
	for is_point in [false, true]:
		area.gravity_point = is_point
		area.gravity_point_center = Vector3(0, 20, 0) if is_point else Vector3.UP
		spawn([])
		body.use_area_gravity = true
		run(30)
		check_near(body.velocity, Vector3.UP * body.movement.gravity / 2, 1e-3, str(is_point))


func test_noclip_flies_through_solids_and_volumes_and_comes_back() -> void:
	add_floor(stage)
	block(Vector3(-5, 0, -2), Vector3(5, 50, -3))
	block(Vector3(-5, 0, -4), Vector3(5, 50, -6), SurfWater3D.new())
	await settle()
	spawn([])
	var entered := watch(body.volume_entered)
	body.noclip = true
	command = forward()
	command.pitch = 0.5
	check(run_until(func(): return body.position.z < -10.0, 200), "through the wall")
	check_near(body.position.y / -body.position.z, tan(0.5), 1e-3, "along the view")
	check(
		entered.is_empty() and not body.is_on_floor() and not body.is_on_wall(), "it meets nothing"
	)
	check_near(body.velocity.length() / run_speed, 3.0, 0.01, "its speed")
	command = SurfCommand.new()
	run(120)
	check_near(body.velocity, Vector3.ZERO, 1e-3, "it hovers")
	body.noclip = false
	check(run_until(body.is_grounded), "it lands")


func test_up_direction_is_put_back_with_one_error() -> void:
	add_floor(stage)
	await settle()
	spawn([])
	expect_error("up_direction")
	body.up_direction = Vector3.RIGHT
	run(10)
	check(body.up_direction == Vector3.UP and body.is_on_floor())


## The speed after a long run, and the distance in which it is lost.
func _run_and_stop(uses_materials: bool) -> Vector2:
	spawn([])
	body.use_physics_materials = uses_materials
	command.move = FORWARD
	run(400)
	var top := speed
	var from := body.position
	command.move = Vector2.ZERO
	run_until(func(): return speed == 0.0, 500)
	return Vector2(top, body.position.distance_to(from))
