extends "res://tests/movement/base.gd"
## The body's and the tuning's methods, used well and used badly.


func test_bad_input_logs_one_error_and_changes_nothing():
	Shapes.ground(stage)
	await settle()
	var player: Rig = rig().stand().hold(Rig.FORWARD).run(5)
	var body := player.body
	var saved := body.save_state()
	var step_with := func(property: String, value: Variant):
		var command := SurfCommand.new()
		command.set(property, value)
		body.step(command, 0.01)
	var flipped := saved.duplicate()
	flipped[20] ^= 1
	var newer := saved.duplicate()
	newer[4] = 200
	var mistakes := {
		"move.y must be finite, not NaN": step_with.bind("move", Vector2(0, NAN)),
		"yaw must be finite, not inf": step_with.bind("yaw", INF),
		"pitch must be finite, not -inf": step_with.bind("pitch", -INF),
		"command is null": func(): body.step(null, 0.01),
		"at most 1, not 0": func(): body.step(player.command, 0.0),
		"at most 1, not -1": func(): body.step(player.command, -1.0),
		"at most 1, not 1.5": func(): body.step(player.command, 1.5),
		"at most 1, not NaN": func(): body.step(player.command, NAN),
		"change must be finite": func(): body.apply_impulse(Vector3(NAN, 0, 0)),
		"position must be finite": func(): body.teleport(Vector3.INF),
		"velocity must be finite": func(): body.velocity = Vector3.INF,
		"cut short": func(): check_equal(body.load_state([]), ERR_INVALID_DATA),
		"checksum is wrong": func(): body.load_state(flipped),
		"version 200 is from a newer": func(): body.load_state(newer),
		"not a saved state": func(): body.load_state("hello there".to_utf8_buffer()),
		"gravity must be from 0 to 10000, not NaN": func(): player.movement.gravity = NAN,
		"hull_width must be from 0.01 to 1000, not -1": func(): player.movement.hull_width = -1,
		'no preset "sorce"': func(): player.movement.preset = "sorce",
		'no preset "doom"': func(): check_equal(SurfMovement.from_preset("doom"), null),
	}
	for message: String in mistakes:
		expect_error(message)
		mistakes[message].call()
		check_equal(body.save_state(), saved, message)
		check_equal(player.movement.preset, "source_surf", message)


func test_a_body_outside_the_tree_can_be_placed_but_not_stepped():
	var body := SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.teleport(Vector3(1, 2, 3))
	check_equal(body.load_state(body.save_state()), OK)
	expect_error("outside the scene tree")
	body.step(SurfCommand.new(), 0.01)
	stage.add_child(body)
	body.step(SurfCommand.new(), 0.01)
	check_near(body.global_position, Vector3(1, 2, 3), 0.01)


func test_a_mistyped_preset_keeps_the_feel():
	var body := rig("cpma").body
	expect_error('no preset "cmpa"')
	body.movement = SurfMovement.from_preset("cmpa")
	check_equal(body.movement.preset, "cpma")


func test_a_commands_pitch_cannot_tip_the_view_over():
	var player := rig()
	player.command.pitch = 3.0
	check_near(player.run().body.view_pitch, deg_to_rad(89), 1e-6)


func test_a_long_step_is_split_evenly():
	var long: Rig = rig().hold(Rig.FORWARD)
	var short: Rig = rig().hold(Rig.FORWARD)
	long.delta = 1.0
	short.delta = 1.0 / 15.0
	check_equal(long.run().body.save_state(), short.run(15).body.save_state())


func test_scripts_may_write_velocity_and_position():
	Shapes.ground(stage)
	await settle()
	var player: Rig = rig().stand()
	player.body.velocity.y = 2.0
	check(not player.run(2).body.is_grounded() and not player.body.is_on_floor(), "a written jump")
	player.body.global_position = Vector3(5, 0, 5)
	player.body.velocity = Vector3.ZERO
	check_near(player.run().body.global_position, Vector3(5, 0, 5), 1e-4)
	check(player.body.is_grounded() and player.body.is_on_floor(), "a written position")
	player.body.landed.connect(func(_speed): check(false, "a nudge is no landing"))
	player.body.position.x += 0.01
	player.body.velocity.y -= 0.1
	player.run()
	player.body.apply_impulse(Vector3.RIGHT)
	check(player.body.is_grounded(), "a level impulse keeps the ground")
	player.body.apply_impulse(Vector3.UP)
	check(not player.body.is_grounded(), "an upward one leaves it")


func test_a_moved_and_turned_parent_changes_nothing():
	Shapes.ground(stage)
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(3, 7, 11))
	stage.add_child(parent)
	await settle()
	var nested: Rig = Rig.new(parent).stand().hold(Rig.FORWARD).run(60)
	check_near(nested.position, rig().stand().hold(Rig.FORWARD).run(60).position, 0.001)
	check(nested.body.global_basis.is_equal_approx(Basis()), "upright")


func test_the_displacement_goes_through_move_and_slide():
	var player: Rig = rig().place(Vector3.ZERO, Vector3(300, 0, 0))
	check_near(player.run().body.get_last_motion(), player.body.global_position, 1e-6)
	check(player.position.x > 4, "it moved")


func test_handlers_may_call_back_or_free_the_body():
	Shapes.ground(stage)
	await settle()
	var player: Rig = rig().stand()
	var body := player.body
	body.jumped.connect(func(): body.apply_impulse(Vector3.RIGHT * 5))
	body.jumped.connect(func(): body.step(SurfCommand.new(), 0.01))
	body.landed.connect(func(_speed): body.teleport(Vector3.UP * 9))
	body.teleported.connect(func(): body.load_state(body.save_state()))
	player.command.jump = true
	check_equal(player.run().body.get_tick(), 3, "the handler's step ran")
	check(player.ticks_until(func(): return body.global_position.y == 9, 99) > 0, "teleported")
	check_near(body.velocity.x, 5, 1e-4)
	body.stepped.connect(func(_command, _delta): body.queue_free())
	body.step(player.command, 1.0)
	await settle()
	check(not is_instance_valid(body), "freed")


func test_edits_apply_at_once_and_a_template_is_never_changed():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-99, 0, -60), Vector3(99, 99, -99))
	await settle()
	var player: Rig = rig("source_surf", "capsule").stand().hold(Rig.FORWARD)
	var template: CollisionShape3D = player.body.get_child(0)
	player.command.crouch = true
	check_near(player.run(80).position.z, -44, SKIN)
	check_near(template.shape.height, 62 * UNIT, 1e-6, "crouching leaves the shape alone")
	check(not template.disabled, "and the node")
	template.shape.radius = 8 * UNIT
	check_near(player.run(40).position.z, -52, SKIN, "a narrower template")
	template.free()
	player.movement.hull_width = 10 * UNIT
	check_near(player.run(40).position.z, -55, SKIN, "the tuning's own box")


func test_an_edited_preset_is_saved_whole():
	var movement := SurfMovement.from_preset("arena")
	var changes := [0]
	movement.changed.connect(func(): changes[0] += 1)
	# This is the class's default, which a saved file leaves out.
	movement.auto_bunnyhop = true
	check_equal([movement.preset, changes[0]], ["custom", 1])
	ResourceSaver.save(movement, "user://edited.tres")
	for copy in [load("user://edited.tres"), movement.duplicate()]:
		check(copy.auto_bunnyhop, "the edit")
		copy.auto_bunnyhop = false
		check_equal(copy.preset, "arena", "the rest")
	movement.preset = "cpma"
	movement.preset = "custom"
	check(movement.auto_bunnyhop and movement.air_drag > 0, "undoing a choice of preset")


func test_a_tuning_loads_on_a_background_thread():
	var path := "res://addons/surf/presets/cpma.tres"
	# Not load_threaded_request, which now and then leaks its token, whatever it loads.
	var thread := Thread.new()
	thread.start(ResourceLoader.load.bind(path, "", ResourceLoader.CACHE_MODE_IGNORE))
	while thread.is_alive():
		await get_tree().process_frame
	check_equal(thread.wait_to_finish().preset, "cpma")
