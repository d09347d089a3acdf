extends "res://tests/abilities/base.gd"
## A game's own abilities: when they run, what they may do, and their mistakes.

const Dash := preload("examples/dash.gd")
const Hooked := preload("hooked.gd")


func test_the_manuals_dash_runs_in_every_kind_of_tick() -> void:
	await _add_ground()
	var dash := Dash.new()
	dash.action = &"dash"
	spawn([dash])
	var start := body.save_state()
	hold(dash)
	var replay := record(run.bind(20))
	var end := body.position
	check(end.z < -2.0 and dash.cooldown > 0.6, "manual, to %s" % end)
	check(replay.verify(body), replay.get_error())
	body.load_state(start)
	check_equal(dash.cooldown, 0.0, "restored")
	body.resimulating = true
	run(20)
	check_equal(body.position, end, "replayed")
	body.resimulating = false
	body.load_state(start)
	body.command = command
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	while body.get_tick() < 22:
		await body.stepped
	check_equal(body.position, end, "automatic")


func test_an_announcement_comes_once_after_its_tick() -> void:
	var hooked := await _spawn_hooked()
	var heard := []
	var fresh := []
	hooked.before = func(tick):
		fresh.append(tick.is_fresh)
		tick.announce(func(): heard.append(body.save_state().size() > 0))
	var start := body.save_state()
	var replay := record(run)
	replay.verify(body)
	body.load_state(start)
	body.resimulating = true
	run()
	body.resimulating = false
	hooked.before = Callable()
	run()
	check_equal([heard, fresh], [[true], [true, false, false]])


func test_the_tick_tells_of_the_view_the_keys_and_the_tuning() -> void:
	var hooked := await _spawn_hooked()
	command = forward(PI / 2)
	command.move = Vector2.RIGHT
	command.pitch = PI / 6
	command.jump = true
	hooked.before = func(tick):
		check_near(tick.forward, Vector3.LEFT, 1e-6, "forward")
		check_near(tick.aim, Vector3(-sqrt(0.75), 0.5, 0), 1e-6, "aim")
		check_near(tick.wish_direction, Vector3.FORWARD, 1e-6, "wish")
		check_near(tick.eye_position, Vector3.UP * body.movement.eye_height, 1e-3, "eyes")
		check(tick.is_grounded() and tick.is_action_just_pressed(body.action_jump), "the press")
		tick.movement.gravity = 1.0
		tick.command.jump = false
		check_equal([tick.movement.preset, tick.command.jump], ["source_surf", true], "copies")
	hooked.after = func(tick): check(not tick.is_grounded() and tick.position.y > 0.1, "after")
	run()
	check_equal([check_count, body.movement.preset], [7, "source_surf"])


func test_scales_last_one_tick_and_multiply() -> void:
	await _add_ground()
	var abilities := [Hooked.new(), Hooked.new()]
	spawn(abilities)
	for ability in abilities:
		ability.before = func(tick): tick.gravity_scale *= 0.5
	place(Vector3.UP * 50)
	run(60)
	check_near(body.velocity.y, -body.movement.gravity / 4, 1e-3, "gravity")
	abilities[1].enabled = false
	abilities[0].before = func(tick):
		tick.friction_scale = 0.0
		tick.acceleration_scale = 0.0
	place(Vector3.ZERO, Vector3.RIGHT * 5)
	command.move = FORWARD
	run(60)
	check_near(body.velocity, Vector3.RIGHT * 5, 1e-5, "no friction and no grip")


func test_abilities_run_in_tree_order_and_buttons_follow_a_move() -> void:
	await _add_ground()
	var abilities := [Hooked.new(), Hooked.new()]
	var order := []
	var presses := []
	for index in 2:
		abilities[index].action = "action_%d" % index
		abilities[index].after = func(tick):
			order.append(index)
			if tick.is_action_just_pressed("action_%d" % index):
				presses.append(index)
	spawn(abilities)
	order.clear()
	hold(abilities[0])
	run()
	body.move_child(abilities[1], 0)
	command.buttons = body.get_button_mask(&"action_0")
	run()
	check_equal([order, presses, command.buttons], [[0, 1, 1, 0], [0], 2])
	check_equal(body.get_button_mask(&"other"), 0)


func test_abilities_come_and_go_between_ticks_and_inside_hooks() -> void:
	await _add_ground()
	var changes := {
		"freed": func(other): other.free(),
		"queued": func(other): other.queue_free(),
		"disabled": func(other): other.enabled = false,
		"unscripted": func(other): other.set_script(null),
		"given away": func(other): other.reparent(stage),
	}
	for how: String in changes:
		for in_hook in [false, true]:
			var abilities := [Hooked.new(), Hooked.new(), Hooked.new()]
			spawn(abilities)
			var calls := []
			abilities[1].before = calls.append
			abilities[1].after = calls.append
			if in_hook:
				abilities[0].before = func(_tick): changes[how].call(abilities[1])
				run()
				abilities[0].before = Callable()
			else:
				changes[how].call(abilities[1])
				run()
			await ticks(1)
			run()
			check_equal([calls.size(), abilities[2].count], [2 if how == "queued" else 0, 4], how)
			check_equal(body.load_state(body.save_state()), OK, how)


func test_a_hook_may_add_reorder_and_remove_abilities_itself_included() -> void:
	var hooked := await _spawn_hooked()
	var added := Hooked.new()
	hooked.before = func(_tick):
		body.add_child(added)
		body.move_child(added, 0)
		body.remove_child(hooked)
	run(3)
	check_equal([hooked.count, added.count], [3, 2])
	hooked.free()
	added.before = func(_tick): stage.remove_child(body)
	run()
	added.before = Callable()
	stage.add_child(body)
	await settle()
	run(2)
	check(body.is_grounded() and added.count == 5, "a body that left in mid-tick goes on")


func test_each_mistake_gets_one_error_that_names_the_ability_and_the_tick_is_whole() -> void:
	var start := (await _spawn_hooked()).get_body().save_state()
	command = forward()
	run(3)
	var end := body.position
	var mistakes := [
		["gave velocity NaN", func(tick): tick.velocity.x = NAN],
		["gave velocity NaN", func(_tick): body.velocity.x = NAN],
		["gave apply_impulse NaN", func(tick): tick.apply_impulse(Vector3.INF)],
		["gave apply_impulse NaN", func(_tick): body.apply_impulse(Vector3.INF)],
		["gave speed_scale NaN", func(tick): tick.speed_scale = NAN],
		["gave friction_scale NaN", func(tick): tick.friction_scale = -1.0],
		["gave gravity_scale NaN", func(tick): tick.gravity_scale = INF],
		["called step", func(_tick): body.step(command, delta)],
		["called teleport", func(_tick): body.teleport(Vector3.ONE)],
		["called load_state", func(_tick): body.load_state(start)],
		["called save_state", func(_tick): body.save_state()],
		["called respawn", func(_tick): body.respawn()],
		["moved the body", func(_tick): body.position.x += 1.0],
		["moved the body", func(_tick): body.move_and_collide(Vector3.UP)],
		['asked about "nothing"', func(tick): tick.is_action_pressed(&"nothing")],
	]
	for mistake in mistakes:
		for hook in ["before", "after"]:
			var culprit := Hooked.new()
			culprit.name = "Culprit"
			spawn([culprit, Hooked.new()])
			culprit.set(hook, mistake[1])
			expect_error('"Culprit" (res://tests/abilities/hooked.gd) ' + mistake[0])
			command = forward()
			run(3)
			check_equal([body.position, body.get_tick()], [end, 5], "%s %s" % [hook, mistake[0]])


func test_a_hook_may_queue_a_teleport_or_the_bodys_end() -> void:
	var hooked := await _spawn_hooked()
	hooked.before = func(tick): tick.announce(body.teleport.bind(Vector3(5, 0, 0)))
	run()
	check_equal(body.position, Vector3(5, 0, 0))
	hooked.before = func(_tick): body.queue_free()
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	await ticks(3)
	check(not is_instance_valid(body), "it is gone")


func test_the_33rd_action_is_refused_and_shared_ones_take_one_bit() -> void:
	var abilities := []
	for index in 34:
		abilities.append(SurfAbility.new())
		abilities[-1].action = "action_%d" % maxi(index, 1)
	expect_error("at most 32 actions")
	spawn(abilities)
	var actions := [&"action_1", &"action_32", &"action_33"]
	check_equal(actions.map(body.get_button_mask), [1, 1 << 31, 0])


func test_a_kept_tick_cannot_change_the_body() -> void:
	var hooked := await _spawn_hooked()
	var kept := []
	hooked.before = kept.append
	run()
	expect_error("only inside a hook")
	kept[0].apply_impulse(Vector3.UP)
	run()
	check_equal(body.velocity, Vector3.ZERO)


func test_no_impulse_in_mid_tick_is_lost_or_hidden_from_the_next_ability() -> void:
	await _add_ground()
	var pushes := [
		func(tick): tick.apply_impulse(Vector3.RIGHT),
		func(_tick): body.apply_impulse(Vector3.RIGHT),
		func(_tick): body.velocity += Vector3.RIGHT,
		func(_tick): body.velocity.x = 1.0,
	]
	for push: Callable in pushes:
		for hook in ["before", "after"]:
			var abilities := [Hooked.new(), Hooked.new(), Hooked.new()]
			spawn(abilities)
			place(Vector3.UP * 50)
			var seen := []
			abilities[0].set(hook, func(tick): tick.velocity.z = 2.0)
			abilities[1].set(hook, push)
			abilities[2].set(hook, func(tick): seen.append_array([tick.velocity, body.velocity]))
			run()
			for velocity: Vector3 in seen + [body.velocity]:
				check_equal(Vector2(velocity.x, velocity.z), Vector2(1, 2), hook)


func test_a_blast_in_a_hook_throws_the_body() -> void:
	var hooked := await _spawn_hooked()
	body.apply_blast(Vector3.DOWN * 0.1)
	run()
	var thrown := body.velocity
	body.respawn()
	run()
	hooked.before = func(_tick): body.apply_blast(Vector3.DOWN * 0.1)
	run()
	check(thrown.y > 5.0, "it is thrown")
	check_near(body.velocity, thrown, 1e-4)


func _add_ground() -> void:
	add_floor(stage)
	await settle()


func _spawn_hooked() -> Hooked:
	await _add_ground()
	var hooked := Hooked.new()
	spawn([hooked])
	return hooked
