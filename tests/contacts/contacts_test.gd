extends "res://tests/abilities/base.gd"
## What the body says that it touches, through its own methods and the inherited ones.


func test_contacts_list_the_ground_first_and_a_wall_for_as_long_as_it_is_touched() -> void:
	var ground := block(Vector3(-50, -1, -50), Vector3(50, 0, 50))
	var wall := block(Vector3(-50, 0, -3), Vector3(50, 3, -4))
	await settle()
	spawn([])
	check_equal([body.get_contacts().size(), body.get_ground_collider()], [1, ground])
	place(Vector3(0, 1, -2), Vector3(0, 0, -10))
	check(body.get_contacts().is_empty() and body.get_ground_collider() == null, "teleported")
	run_until(func(): return not body.get_contacts().is_empty())
	var first := body.get_contacts()[0]
	check_near(first.impact_speed, 10.0, 1e-4, "the impact")
	command.move = FORWARD
	run(60)
	var contacts := body.get_contacts()
	check_equal(contacts.map(func(contact): return contact.collider), [ground, wall])
	check_near(contacts[1].normal, Vector3.BACK, 1e-5, "the normal")
	check_near(contacts[1].position.z, -3.0, 1e-3, "the point")
	command.move = Vector2.DOWN
	run(5)
	check_equal(body.get_contacts().size(), 1, "after backing off")
	wall.free()
	check(first.collider == null and first.impact_speed == 10.0, "a kept contact")


func test_a_contacts_position_follows_the_body_along_a_floor_and_a_wall() -> void:
	add_floor(stage)
	block(Vector3(-50, 0, -1), Vector3(50, 3, -2))
	await settle()
	spawn([])
	command = forward(0.8)
	run(120)
	check_equal(body.get_contacts().size(), 2)
	for contact in body.get_contacts():
		check_near(contact.position.x, body.position.x, 0.6, "beside the body")


func test_the_inherited_api_reports_a_wall_on_every_tick() -> void:
	add_floor(stage)
	var wall := block(Vector3(-90, 0, -1), Vector3(90, 60, -2))
	await settle()
	for preset in ["source_surf", "quake3", "arena"]:
		for case in [[0.0, 0.0], [0.8, 0.0], [0.0, 50.0], [0.8, 50.0]]:
			spawn([], preset)
			place(Vector3(0, case[1], -0.4), Vector3.FORWARD * 3)
			command = forward(case[0])
			run(30)
			for tick in 30:
				var from := body.position
				run()
				var what := "%s %s, tick %d" % [preset, case, tick]
				var is_right := (
					check(body.is_on_wall() and not body.is_on_ceiling(), what)
					and check_equal(body.is_on_floor(), case[1] == 0.0, "floor, " + what)
					and check_near(body.get_wall_normal(), Vector3.BACK, 1e-3, what)
					and check(wall in _slide_colliders(), what)
					and check_near(
						body.get_real_velocity(), (body.position - from) / TICK, 0.05, what
					)
				)
				if not is_right:
					break
			command = forward(PI)
			run(20)
			check(not body.is_on_wall(), "%s %s has left" % [preset, case])


func test_the_inherited_api_reports_a_ceiling_and_forgets_a_wall_that_ends() -> void:
	block(Vector3(-50, 5, -50), Vector3(50, 6, 50))
	block(Vector3(-3, -90, -1), Vector3(3, -9, -2))
	await settle()
	var lift: SurfAbility = preload("res://tests/abilities/hooked.gd").new()
	lift.before = func(tick): tick.gravity_scale = -1.0
	spawn([lift])
	run(60)
	for tick in 20:
		run()
		check(body.is_on_ceiling() and not body.is_on_wall() and not body.is_on_floor(), "held up")
	lift.enabled = false
	run(3)
	check(not body.is_on_ceiling(), "falling")
	place(Vector3(0, -20, -0.5), Vector3(10, 0, -2))
	check(run_until(body.is_on_wall, 10), "on the wall")
	run(25)
	check(not body.is_on_wall() and body.get_contacts().is_empty(), "past its end")


func test_swimming_and_world_velocity() -> void:
	var belt := block(Vector3(-50, -1, -50), Vector3(50, 0, 50))
	belt.constant_linear_velocity = Vector3(3, 0, 0)
	block(Vector3(-5, 0, 10), Vector3(5, 0.3, 15), SurfWater3D.new())
	block(Vector3(-5, 0, 20), Vector3(5, 5, 25), SurfWater3D.new())
	await settle()
	spawn([])
	run(5)
	check_equal([body.velocity, body.get_world_velocity()], [Vector3.ZERO, Vector3(3, 0, 0)])
	var states := []
	for z in [0, 12, 22]:
		place(Vector3(0, 0, z))
		run(2)
		check_equal(body.is_swimming(), z == 22, "at %d" % z)
		states.append(body.save_state())
	for index in [0, 2]:
		body.load_state(states[index])
		check_equal(body.is_swimming(), index == 2, "restored")


func test_the_manuals_footsteps() -> void:
	var ground := block(Vector3(-50, -1, -50), Vector3(50, 0, 50))
	var walker := preload("examples/footsteps.gd").new()
	walker.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	stage.add_child(walker)
	await settle()
	body = walker
	var steps := watch(walker.footstep)
	run(30)
	command.move = FORWARD
	run_until(func(): return body.position.z < -11.0)
	check_equal([steps.size(), steps[0]], [5, [&"", ground]])
	jump()
	run(30)
	check_equal(steps.size(), 5, "in the air")


func test_the_manuals_animation_tree() -> void:
	add_floor(stage)
	slope(Vector3(0, 80, 0), 55)
	await settle()
	spawn([])
	var tree := preload("examples/animation.gd").new()
	tree.body = body
	var library := AnimationLibrary.new()
	library.add_animation("pose", Animation.new())
	tree.add_animation_library("", library)
	var clip := AnimationNodeAnimation.new()
	clip.animation = "pose"
	var ground := AnimationNodeBlendSpace2D.new()
	for point in [Vector2.ZERO, Vector2.DOWN, Vector2.RIGHT]:
		ground.add_blend_point(clip.duplicate(), point)
	tree.tree_root = AnimationNodeStateMachine.new()
	tree.tree_root.add_node("Ground", ground)
	for state in ["Air", "Surf"]:
		tree.tree_root.add_node(state, clip.duplicate())
	body.add_child(tree)
	command = forward(1.0)
	for case in [["Ground", 0.0], ["Air", 40.0], ["Surf", 80.7]]:
		place(Vector3.UP * case[1])
		run(90 if case[0] == "Ground" else 20)
		await ticks(4)
		check_equal(tree.get("parameters/playback").get_current_node(), case[0])
		if case[0] == "Ground":
			check_near(tree.get("parameters/Ground/blend_position"), Vector2(0, 1), 1e-3, "forward")


func _slide_colliders() -> Array:
	return range(body.get_slide_collision_count()).map(
		func(index): return body.get_slide_collision(index).get_collider()
	)
