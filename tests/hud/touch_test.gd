extends "res://tests/hud/body_suite.gd"

const SCENE := preload("res://addons/surf/touch/surf_touch_controls.tscn")

var controls: SurfTouchControls
var command: SurfCommand


func test_three_fingers_move_look_and_jump_at_once() -> void:
	await _add_controls()
	await _push_stick(Vector2.UP)
	await _touch(1, controls.size * Vector2(0.7, 0.3), true)
	await _drag(1, controls.size * Vector2(0.7, 0.3), Vector2(controls.size.y / 3.0, 0))
	await _touch(2, controls.size - Vector2(100, 100), true)
	check_near(command.move, Vector2.UP, 0.001, "move")
	check_near(body.view_yaw, -PI / 4.0, 0.001, "a third of the height turns 45 degrees")
	check(command.jump and not body.is_grounded(), "jumps")
	for finger in 3:
		await _touch(finger, Vector2.ZERO, false)
	check(command.move == Vector2.ZERO and not command.jump, "all let go")


func test_a_nearly_sideways_stick_has_no_forward_in_it() -> void:
	await _add_controls()
	await _push_stick(Vector2.from_angle(deg_to_rad(-25)))
	check_near(command.move, Vector2.RIGHT, 0.001, "25 degrees off")
	await _touch(0, Vector2.ZERO, false)
	await _push_stick(Vector2(1, -1).normalized())
	check_near(command.move, Vector2(1, -1).normalized(), 0.001, "a diagonal")


func test_pausing_hiding_or_freeing_lets_go() -> void:
	await _add_controls()
	var pause := func() -> void:
		get_tree().paused = true
		get_tree().paused = false
	for interruption: Callable in [pause, controls.hide, controls.queue_free]:
		await _push_stick(Vector2.RIGHT)
		check(Input.is_action_pressed(body.action_right), "held")
		interruption.call()
		await wait_ticks(2)
		check(not Input.is_action_pressed(body.action_right), str(interruption))


func test_it_appears_on_a_touch_and_hides_on_a_key() -> void:
	await _add_controls()
	check(not controls.visible, "hidden on a desktop")
	await _touch(0, Vector2(50, 50), true)
	check(controls.visible, "after a touch")
	var key := InputEventKey.new()
	key.keycode = KEY_F9
	key.pressed = true
	await _send(key)
	check(not controls.visible, "after a key")


func test_the_crouch_button_works_only_when_shown() -> void:
	await _add_controls()
	for shown in [false, true]:
		controls.show_crouch = shown
		await _touch(0, controls.size - Vector2(250, 90), true)
		check_equal(command.crouch, shown)
		await _touch(0, Vector2.ZERO, false)


func _add_controls() -> void:
	await add_body_on_floor()
	controls = SCENE.instantiate()
	body.add_child(controls)
	body.stepped.connect(func(stepped, _delta): command = stepped)


func _push_stick(direction: Vector2) -> void:
	await _touch(0, Vector2(200, 400), true)
	await _drag(0, Vector2(200, 400), direction * 200.0)


func _touch(finger: int, at: Vector2, pressed: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	await _send(event)


func _drag(finger: int, from: Vector2, by: Vector2) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = from + by
	event.relative = by
	await _send(event)


func _send(event: InputEvent) -> void:
	get_viewport().push_input(event, true)
	await wait_ticks(3)
