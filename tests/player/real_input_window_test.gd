extends "res://tests/player/yard.gd"
## One bare node on a floor, played with the window system's own key and mouse events.

const EmptySubclass := preload("res://tests/player/empty_subclass.gd")
const DEFAULT_TURN_PER_COUNT := deg_to_rad(0.022 * 2.5)
const PATIENCE_MSEC := 10_000


func _enter_tree() -> void:
	get_window().position = Vector2i.ZERO
	get_window().size = Vector2i(640, 360)
	get_window().disable_3d = true
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func test_keys_and_the_wheel_move_a_bare_node() -> void:
	var body := await _add_focused_body()
	var jumps := watch(body.jumped)
	_xdotool("keydown w")
	check(await _until(func(): return body.position.z < -2.0), "W walks forward")
	_xdotool("keyup w keydown Shift_L keydown d")
	check(await _until(func(): return body.is_crouching() and body.velocity.x > 1.0), "Shift+D")
	_xdotool("keyup Shift_L keyup d key space")
	check(await _until(func(): return jumps.size() > 0 and body.is_grounded()), "Space jumps")
	await _drain()
	jumps.clear()
	_xdotool("click 5")
	await _until(func(): return jumps.size() > 0)
	await ticks(70)
	check_equal(jumps.size(), 1, "a wheel click is one jump")


func test_keys_and_buttons_reach_the_shipped_abilities() -> void:
	var body := await _add_focused_body()
	var abilities := [SurfSprint.new(), SurfDash.new(), SurfGrapple.new()]
	abilities.map(body.add_child)
	var dashes := watch(abilities[1].dashed)
	var hooks := watch(abilities[2].hooked)
	_xdotool("keydown w keydown v")
	check(await _until(func(): return body.velocity.z < -9.0), "V sprints")
	_xdotool("keyup w keyup v key b")
	check(await _until(func(): return dashes.size() == 1), "a tap of B dashes")
	body.view_pitch = -0.2
	_xdotool("click 2")
	check(await _until(func(): return hooks.size() == 1), "the middle button hooks")


func test_a_click_captures_and_escape_releases_even_under_a_subclass() -> void:
	var body := await _add_focused_body(EmptySubclass.new())
	_xdotool("mousemove_relative 40 0")
	await _drain()
	check_equal(body.view_yaw, 0.0, "a free mouse does not look")
	for attempt in 2:
		_xdotool("click 1")
		check(await _until(_is_captured), "captured")
		check_near(await _turn(body, 100, 40), Vector2(-100, -40) * DEFAULT_TURN_PER_COUNT, 1e-4)
		get_tree().paused = attempt == 1
		_xdotool("key Escape")
		check(await _until(func(): return not _is_captured()), "released, even while paused")


func test_a_game_can_take_charge_of_capture() -> void:
	var body := await _add_focused_body()
	body.capture_mouse = false
	body.invert_look = true
	body.mouse_sensitivity = 5.0
	_xdotool("click 1")
	await _drain()
	check(not _is_captured(), "a click")
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	_xdotool("key Escape")
	check_near(await _turn(body, 50, 20), Vector2(-100, 40) * DEFAULT_TURN_PER_COUNT, 1e-4)
	check(_is_captured(), "Escape")


func test_a_button_keeps_its_click_and_does_not_block_looking() -> void:
	var body := await _add_focused_body()
	var button := Button.new()
	stage.add_child(button)
	button.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var presses := watch(button.pressed)
	_xdotool("click 1")
	check(await _until(func(): return presses.size() == 1) and not _is_captured(), "the click")
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	check_near((await _turn(body, 100, 0)).x, -100 * DEFAULT_TURN_PER_COUNT, 1e-4, "looking")


func test_1000_counts_turn_alike_at_any_size_and_stretch() -> void:
	var body := await _add_focused_body()
	var window := get_window()
	window.content_scale_size = Vector2i(1152, 648)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	for size in [Vector2i(640, 360), Vector2i(2560, 1440)]:
		window.size = size
		for mode: Window.ContentScaleMode in 3:
			window.content_scale_mode = mode
			var turn := await _turn(body, 1000, 0)
			check_near(turn.x, -1000 * DEFAULT_TURN_PER_COUNT, 1e-4, "%s, mode %d" % [size, mode])
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED


func _add_focused_body(body := SurfCharacterBody3D.new()) -> SurfCharacterBody3D:
	await add_body(body)
	var handle := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	_xdotool("windowfocus --sync %d mousemove --window %d 100 100" % [handle, handle])
	await _drain()
	return body


## The change in yaw and pitch that moving the mouse makes.
func _turn(body: SurfCharacterBody3D, right: int, down: int) -> Vector2:
	await _drain()
	body.view_yaw = 0.0
	body.view_pitch = 0.0
	_xdotool("mousemove_relative %d %d" % [right, down])
	await _drain()
	return Vector2(body.view_yaw, body.view_pitch)


## Events arrive in order, so once a spare key has, all before it have too.
func _drain() -> void:
	_xdotool("keydown F9")
	check(await _until(func(): return Input.is_key_pressed(KEY_F9)), "events arrive")
	_xdotool("keyup F9")
	await _until(func(): return not Input.is_key_pressed(KEY_F9))


func _until(condition: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	return condition.call()


func _is_captured() -> bool:
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func _xdotool(arguments: String) -> void:
	check_equal(OS.execute("xdotool", arguments.split(" ")), 0, "xdotool " + arguments)
