extends "res://tests/player/yard.gd"
## Bindings, and what a player's events become.

const EmptySubclass := preload("res://tests/player/empty_subclass.gd")


func test_default_keys_walk_jump_and_crouch() -> void:
	var body := await add_body()
	var directions := {
		KEY_W: Vector3.FORWARD, KEY_S: Vector3.BACK, KEY_A: Vector3.LEFT, KEY_D: Vector3.RIGHT
	}
	for key: Key in directions:
		body.velocity = Vector3.ZERO
		await _hold(key, 5)
		check_near(body.velocity.normalized(), directions[key], 1e-4, OS.get_keycode_string(key))
	await _hold(KEY_SHIFT, 40)
	check(body.is_crouching(), "crouching")
	await _hold(KEY_SPACE, 3)
	check(body.velocity.y > 5.0, "jumping")


func test_a_gamepad_walks_and_looks() -> void:
	var body := await add_body()
	_tilt(JOY_AXIS_LEFT_Y, -0.6)
	_tilt(JOY_AXIS_RIGHT_X, 0.15)
	await ticks(5)
	check_near(body.command.move, Vector2(0, -0.5), 1e-5, "half way from the dead zone")
	check_equal(body.view_yaw, 0.0, "inside the dead zone")
	_tilt(JOY_AXIS_RIGHT_X, 0.0)
	_tilt(JOY_AXIS_RIGHT_Y, -1.0)
	await ticks(60)
	check_near(body.view_pitch, deg_to_rad(89), 1e-5, "up to the limit")
	body.invert_look = true
	await ticks(60)
	check_near(body.view_pitch, deg_to_rad(-89), 1e-5, "inverted")


func test_a_users_bindings_are_kept_even_when_empty() -> void:
	InputMap.add_action("surf_jump")
	InputMap.add_action("surf_forward", 0.5)
	InputMap.action_add_event("surf_forward", _key_event(KEY_I, true))
	var body := await add_body()
	check_equal(InputMap.action_get_events("surf_jump").size(), 0, "jump")
	check_equal(InputMap.action_get_events("surf_forward").size(), 1, "forward")
	check_equal(InputMap.action_get_deadzone("surf_forward"), 0.5, "dead zone")
	await _hold(KEY_W, 5)
	check_equal(body.velocity, Vector3.ZERO, "W")
	await _hold(KEY_I, 5)
	check(body.velocity.z < -1.0, "I")


func test_no_default_binding_uses_a_key_that_a_browser_acts_on() -> void:
	var body := SurfCharacterBody3D.new()
	body.practice_tools = true
	await add_body(body)
	var actions := InputMap.get_actions().filter(func(action): return action.begins_with("surf_"))
	check_equal(actions.size(), 15, "actions")
	for action: StringName in actions:
		for event in InputMap.action_get_events(action):
			if event is InputEventKey:
				check(event.physical_keycode not in [KEY_CTRL, KEY_META, KEY_ALT, KEY_F5], action)


func test_actions_can_be_renamed_or_turned_off_during_play() -> void:
	var body := await add_body()
	body.action_forward = &"second_forward"
	body.action_back = &""
	await _hold(KEY_S, 5)
	check_equal(body.velocity, Vector3.ZERO, "off")
	Input.action_press("second_forward")
	await ticks(5)
	check(body.velocity.z < -1.0, "renamed")


func test_reloading_the_input_map_does_not_stop_play() -> void:
	var body := await add_body()
	InputMap.erase_action("surf_forward")
	await ticks(1)
	await _hold(KEY_W, 5)
	check(body.velocity.z < -1.0)


func test_a_bot_takes_no_input_and_adds_no_actions() -> void:
	var body := SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	await add_body(body)
	check(not InputMap.has_action("surf_forward"), "actions")
	check_equal(body.get_child_count(true), 1, "no child but the tick's ray")
	body.control_mode = SurfCharacterBody3D.CONTROL_PLAYER
	await _hold(KEY_W, 5)
	check(body.velocity.z < -1.0, "until it is handed to the player")


func test_a_wheel_click_between_two_ticks_is_one_jump() -> void:
	for preset in ["source_surf", "source"]:
		var body := SurfCharacterBody3D.new()
		body.movement = SurfMovement.from_preset(preset)
		await add_body(body)
		var jumps := watch(body.jumped)
		await _click_wheel()
		await ticks(120)
		check_equal(jumps.size(), 1, preset)
		body.free()


func test_spinning_the_wheel_on_every_tick_keeps_hopping() -> void:
	var body := SurfCharacterBody3D.new()
	body.movement = SurfMovement.from_preset("source")
	await add_body(body)
	var jumps := watch(body.jumped)
	for tick in 120:
		await _click_wheel()
	check_equal(jumps.size(), 3)


func test_typing_in_a_text_field_does_not_move_the_body() -> void:
	var body := await add_body()
	var field := LineEdit.new()
	stage.add_child(field)
	field.grab_focus()
	field.edit()
	await _hold(KEY_W, 5)
	check_equal(body.velocity, Vector3.ZERO, "typing")
	field.release_focus()
	await _hold(KEY_W, 5)
	check(body.velocity.z < -1.0, "afterwards")


func test_before_step_may_change_the_players_command() -> void:
	var body := await add_body()
	body.before_step.connect(func(command: SurfCommand) -> void: command.move = -command.move)
	await _hold(KEY_W, 5)
	check(body.velocity.z > 1.0)


func test_a_subclass_with_empty_callbacks_moves_exactly_alike() -> void:
	var bodies: Array[SurfCharacterBody3D] = [SurfCharacterBody3D.new(), EmptySubclass.new()]
	add_floor(stage)
	await settle()
	for body in bodies:
		body.collision_layer = 2
		stage.add_child(body)
	for action in ["surf_forward", "surf_turn_left", "surf_jump"]:
		Input.action_press(action)
		await ticks(20)
	await drawn()
	check(bodies[0].position.length() > 1.0, "it moves")
	check_equal(bodies[1].position, bodies[0].position, "position")
	check_equal(bodies[1].get_camera().transform, bodies[0].get_camera().transform, "camera")


func test_handlers_may_respawn_stop_or_remove_the_body() -> void:
	var body := await add_body()
	body.view_yaw = 1.0
	body.before_step.connect(func(_command) -> void: body.respawn(), CONNECT_ONE_SHOT)
	await ticks(2)
	check_equal(body.view_yaw, 0.0, "the tick keeps the respawn's view")
	var tick := body.get_tick()
	body.before_step.connect(func(_command) -> void: stage.remove_child(body), CONNECT_ONE_SHOT)
	await ticks(2)
	body.before_step.connect(func(_command) -> void: body.control_mode = body.CONTROL_MANUAL)
	stage.add_child(body)
	await ticks(2)
	check_equal(body.get_tick(), tick, "no tick follows a removal or a stop")


func test_freeing_the_body_from_a_volume_is_an_error_and_no_crash() -> void:
	var body := await add_body()
	var zone := SurfVolume3D.new()
	zone.swept_body_entered.connect(Callable(body, "free").unbind(1))
	expect_error("Object is locked and can't be freed")
	expect_error("Error calling from signal")
	add_box(stage, zone, Vector3.ZERO, Vector3.ONE)
	await ticks(3)
	body.queue_free()


func test_a_null_command_or_an_unknown_mode_is_refused() -> void:
	var body := await add_body()
	expect_error("command")
	body.command = null
	expect_error("control_mode")
	body.control_mode = 3
	body.movement = null
	await _hold(KEY_W, 5)
	check(body.velocity.z < -1.0 and body.movement.preset == "source_surf", "it plays on")


func test_stopped_time_is_no_error() -> void:
	var body := await add_body()
	Engine.time_scale = 0.0
	await ticks(2)
	var tick := body.get_tick()
	await ticks(5)
	check_equal(body.get_tick(), tick)


func test_bad_look_input_changes_nothing() -> void:
	var body := await add_body()
	var before := [body.mouse_sensitivity, body.turn_speed, body.view_yaw, body.view_pitch]
	for property in ["mouse_sensitivity", "turn_speed", "view_yaw", "view_pitch"]:
		expect_error(property)
		body.set(property, NAN)
	expect_error("radians")
	body.look_by(Vector2(0.5, INF))
	check_equal([body.mouse_sensitivity, body.turn_speed, body.view_yaw, body.view_pitch], before)


func _key_event(key: Key, pressed: bool) -> InputEventKey:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	return event


func _hold(key: Key, count: int) -> void:
	await drawn()
	_send(_key_event(key, true))
	await ticks(count)
	await drawn()
	_send(_key_event(key, false))


func _click_wheel() -> void:
	await drawn()
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_WHEEL_DOWN
		event.pressed = pressed
		_send(event)
	await ticks(1)


func _tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = 1
	event.axis = axis
	event.axis_value = value
	_send(event)


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
