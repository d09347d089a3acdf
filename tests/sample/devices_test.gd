extends "res://tests/sample/game_suite.gd"
## The sample on phones, and with a gamepad.

const Layout := preload("res://ui/layout.gd")
const Screen := preload("res://ui/screen.gd")
const PHONES: Array[Vector2i] = [
	Vector2i(390, 844), Vector2i(844, 390), Vector2i(360, 640), Vector2i(667, 375)
]
const SMALLEST_TEXT := 14
const SMALLEST_TARGET := 44.0


func test_a_unit_is_a_point_on_phones_and_grows_on_large_screens() -> void:
	check_equal(Screen.size_for(Vector2(1170, 2532), 3.0), Vector2i(390, 844))
	check_equal(Screen.size_for(Vector2(800, 600), 1.0), Vector2i(800, 600))
	check_equal(Screen.size_for(Vector2(3840, 2160), 2.0), Vector2i(1280, 720))
	check_equal(Screen.size_for(Vector2(160, 90), 1.0).y, 320)


func test_all_is_legible_reachable_and_on_screen_on_phones() -> void:
	await open_game()
	var interface := game.interface
	await _touch(0, Vector2(5, 5), true)
	await _touch(0, Vector2(5, 5), false)
	for size in PHONES:
		get_window().size = size
		check_equal(get_viewport().get_visible_rect().size, Vector2(size), "a unit is a pixel")
		interface.wait_for_player()
		await _check_screen("title", Rect2(Vector2.ZERO, size))
		interface.play()
		interface.show_problem("Could not open a_map_with_a_very_long_name_v12.bsp.", "Why")
		interface.banner.show_title("a_map_with_a_very_long_name_v12.bsp", "Stage 2 of 3")
		await _check_screen("play", Rect2(Vector2.ZERO, size))
		interface.menu.show()
		for page in ["%RacePage", "%DetailsPage"]:
			for is_open in [true, false]:
				interface.menu.get_node(page).button_pressed = is_open
				await _check_screen(page, Rect2(Vector2.ZERO, size))


func test_a_notch_is_kept_clear() -> void:
	await open_game()
	get_window().size = PHONES[1]
	await _touch(0, Vector2(5, 5), true)
	var safe := Rect2(47, 0, 750, 369)
	for is_paused in [false, true]:
		game.interface.menu.visible = is_paused
		await wait_frames()
		Layout.arrange(game.interface, safe)
		await _check_screen("notch", safe)


func test_sensitivity_sets_how_far_a_drag_turns() -> void:
	await open_game()
	for size in PHONES.slice(0, 2):
		get_window().size = size
		for sensitivity in [2.5, 5.0]:
			game.preferences.write("sensitivity", sensitivity)
			game.player.view_yaw = 0.0
			var at := Vector2(size) * Vector2(0.6, 0.45)
			await _touch(0, at, true)
			var drag := InputEventScreenDrag.new()
			drag.position = at
			drag.relative = Vector2(39, 0)
			await _send(drag)
			await _touch(0, at, false)
			check_near(game.player.view_yaw, -deg_to_rad(5.4) * sensitivity, 1e-4, str(size))


func test_a_second_finger_restarts_and_opens_the_menu() -> void:
	await open_game()
	get_window().size = PHONES[1]
	await _touch(0, Vector2(100, 290), true)
	game.player.teleport(game.player.global_position + Vector3.UP * 50)
	await _tap(game.interface.get_node("%RestartButton").get_global_rect())
	check_near(game.player.global_position, game.player.spawn_transform.origin, 0.05)
	await _tap(game.interface.get_node("%MenuButton").get_global_rect())
	check(game.interface.menu.visible, "the menu opens")


func test_buttons_come_with_the_place_and_its_abilities() -> void:
	await open_game()
	get_window().size = PHONES[1]
	var touch := game.interface.touch
	await _touch(0, Vector2(100, 290), true)
	check(touch.show_crouch and touch.extra_buttons.is_empty(), "the course has only crouch")
	game.open(game.Places.PLAYGROUND)
	game.place.get_node("Abilities/Dash").ability.enabled = true
	await wait_ticks(20)
	check_equal(touch.extra_buttons.values(), ["Rocket", "Dash"])
	game.player.view_pitch = -1.5
	await _tap(touch._extra_button(0))
	check(game.player.velocity.y > 8.0, "a rocket: %s" % game.player.velocity)
	await _tap(touch._extra_button(1))
	check(game.player.velocity.slide(Vector3.UP).length() > 5.0, "a dash")
	game.place.add_child(SurfLevelLogic.new())
	game.place.get_child(-1).name = "Logic"
	await wait_frames()
	check("Use" in touch.extra_buttons.values(), "a level with logic")


func test_prompts_follow_the_device() -> void:
	await open_title()
	var interface := game.interface
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_A
	button.pressed = true
	await _send(button)
	check(not interface.title_card.visible, "A begins")
	check(not interface.get_node("%CapturePrompt").visible, "nothing asks for a click")
	var sentence := "{right} {jump} {restart} {rocket}"
	check_equal(interface.prompts.fill(sentence), "right A Back R3")
	check_equal(interface.key_guide.get_node("%Rows").get_child(0).text, "Left stick")
	check_equal(interface.hud.get_node("%Keys")._labels()[0], "^")
	await _touch(0, Vector2(5, 5), true)
	check_equal(interface.prompts.fill(sentence), "right Jump Restart Rocket")
	game.open(game.Places.PLAYGROUND)
	await wait_frames()
	var dash_sign: Label3D = game.place.get_node("Abilities/Dash").small_print
	check("press Dash." in dash_sign.text, dash_sign.text)
	await tap_key(KEY_SHIFT)
	check_equal(interface.prompts.fill(sentence), "D Space R Left mouse")
	check("press B." in dash_sign.text, dash_sign.text)
	check_equal(interface.hud.get_node("%Keys")._labels()[0], "W")


func test_the_title_has_the_menu_button_that_it_names() -> void:
	await open_title()
	game.interface.prompts.device = game.interface.Prompts.Device.TOUCH
	game.interface.prompts.changed.emit()
	await wait_frames()
	var button: Control = game.interface.get_node("%MenuButton")
	check(button.is_visible_in_tree(), "it is there")
	check(not game.interface.get_node("%RestartButton").is_visible_in_tree(), "alone")
	await _tap(button.get_global_rect())
	check(game.interface.menu.visible, "and opens the menu")


func test_cards_give_way_to_the_menu() -> void:
	await open_game()
	game.timer.run_finished.emit(61.0, NAN)
	game.interface.show_problem("Could not open a.bsp.", "Why")
	game.interface.menu.show()
	await wait_frames()
	for card: Control in game.interface.banner.get_node("%Cards").get_children():
		check(not card.visible, card.name)


func test_nothing_lies_over_a_button_on_phones() -> void:
	await open_game()
	var touch := game.interface.touch
	await _touch(0, Vector2(5, 5), true)
	game.open(game.Places.PLAYGROUND)
	for station in game.place.get_node("Abilities").get_children():
		station.ability.enabled = true
	for size in PHONES:
		get_window().size = size
		await wait_frames(6)
		var boxes: Array[Rect2] = [touch._button(touch.Role.JUMP), touch._button(touch.Role.CROUCH)]
		boxes.append(Rect2(touch._resting_stick(), Vector2.ZERO).grow(touch.radius))
		for index in touch.extra_buttons.size():
			boxes.append(touch._extra_button(index))
		var parts: Array = [game.interface.get_node("%Corner")]
		parts += [game.interface.hud.get_node("%Clock").get_parent().get_parent()]
		for part: Control in parts + game.place.find_children("*", "Label", true, false):
			if part.is_visible_in_tree() and part.get(&"text") != "+":
				boxes.append(part.get_global_rect())
		while boxes:
			var box: Rect2 = boxes.pop_back()
			check(not boxes.any(box.intersects), "%s at %s" % [box, size])
		var title: Label = game.interface.banner.get_node("%Title")
		var font_size := title.get_theme_font_size(&"font_size")
		var wanted := title.get_theme_font(&"font").get_string_size(title.text, 0, -1, font_size)
		check(wanted.x <= title.size.x, "%s is whole at %s" % [title.text, size])


func test_a_phones_standings_leave_the_view_and_the_buttons_clear() -> void:
	await open_game()
	await _touch(0, Vector2(5, 5), true)
	for place in 8:
		var standing := game.Race.Standing.new()
		standing.id = 8 - place
		standing.rider_name = "Rider %d" % place
		standing.best = 61.0
		game.race.standings.append(standing)
	game.race.standings_changed.emit()
	var standings := game.interface.standings
	for size in PHONES:
		get_window().size = size
		await _check_screen("race", Rect2(Vector2.ZERO, size))
		var box := standings.get_global_rect()
		var jump := game.interface.touch._button(SurfTouchControls.Role.JUMP)
		check(not box.has_point(size / 2.0) and not box.intersects(jump), "%s at %s" % [box, size])
	var shown := standings.get_child(0).get_children().filter(func(cell): return cell.visible)
	var texts := shown.slice(3).map(func(cell): return cell.text)
	check_equal(texts, ["1", "Rider 0", "1:01.000", "8", "Rider 7", "1:01.000"])


func test_a_gamepad_gets_through_the_menu_and_out_of_it() -> void:
	await open_game()
	var menu := game.interface.menu
	await _press(JOY_BUTTON_START)
	menu.editors["preset"].grab_focus()
	await _press(JOY_BUTTON_A)
	check(menu.is_choosing(), "A opens a list")
	await _press(JOY_BUTTON_B)
	check(menu.visible and not menu.is_choosing(), "B closes only the list")
	for key in ["quality", "sensitivity", "field_of_view", "view_distance", "volume", "hints"]:
		await _press(JOY_BUTTON_DPAD_DOWN)
		check(menu.editors[key].has_focus(), "down leads to " + key)
	menu.get_node("%RacePage").button_pressed = true
	menu.get_node("%Join").grab_focus()
	for state in [game.Connection.State.JOINING, game.Connection.State.OFFLINE]:
		game.connection.state = state
		game.connection.state_changed.emit()
		check(get_viewport().gui_get_focus_owner() != null, "the focus outlasts its button")
	await _press(JOY_BUTTON_B)
	check(not menu.visible, "B closes the menu")


func test_scrolling_from_a_slider_leaves_its_value() -> void:
	await open_game()
	get_window().size = PHONES[0]
	Input.emulate_touch_from_mouse = true
	game.interface.menu.show()
	var scroll: ScrollContainer = game.interface.menu.get_node("%Scroll")
	var slider: Control = game.interface.menu.editors["sensitivity"]
	await wait_frames(6)
	scroll.ensure_control_visible(slider)
	await wait_frames()
	await _swipe(slider.get_global_rect().get_center(), Vector2(10, 1))
	var value: float = game.preferences.read("sensitivity")
	check(value > 6.0, "along it sets it: %s" % value)
	var before := scroll.scroll_vertical
	await _swipe(slider.get_global_rect().get_center(), Vector2(1, -20))
	check_equal(game.preferences.read("sensitivity"), value)
	check(scroll.scroll_vertical > before + 30, "across it scrolls")
	Input.emulate_touch_from_mouse = false


func test_every_preset_is_in_view_on_a_phone_on_its_side() -> void:
	await open_game()
	game.interface.menu.show()
	var choice: Button = game.interface.menu.editors["preset"]
	for size in PHONES + [Vector2i(750, 320)]:
		get_window().size = size
		await wait_frames()
		choice.pressed.emit()
		await wait_frames()
		var list: Popup = choice.popup
		check(Rect2i(Vector2i.ZERO, size).encloses(Rect2i(list.position, list.size)), str(size))
		var items := list.find_children("*", "Button", true, false)
		check(items.all(func(item): return item.size.y >= SMALLEST_TARGET), str(size))
		items[5].pressed.emit()
		check(choice.text == "Quake 3" and not list.visible, choice.text)


## What is in the menu's sheet may run below the screen, because it scrolls.
func _check_screen(what: String, screen: Rect2) -> void:
	await wait_frames(6)
	var scroll: Control = game.interface.menu.get_node("%Scroll")
	for control: Control in game.interface.find_children("*", "Control", true, false):
		var is_target := control is BaseButton or control is Slider or control is LineEdit
		var has_text := control is Label or control is Button or control is LineEdit
		if not control.is_visible_in_tree() or not (is_target or has_text or control == scroll):
			continue
		var title := "%s at %s: %s" % [what, screen.size, game.interface.get_path_to(control)]
		var box := control.get_global_rect()
		var room := screen
		if scroll.is_ancestor_of(control):
			room = scroll.get_global_rect().grow_individual(0, 1e4, 0, 1e4)
		check(room.grow(0.5).encloses(box), "%s is at %s" % [title, box])
		if has_text:
			check(control.get_theme_font_size(&"font_size") >= SMALLEST_TEXT, title)
		if is_target:
			check(minf(box.size.x, box.size.y) >= SMALLEST_TARGET, "%s is %s" % [title, box.size])


func _press(button: JoyButton) -> void:
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await wait_frames()


## Through Input, which adds the mouse events that controls act on.
func _swipe(from: Vector2, step: Vector2) -> void:
	for index in 7:
		var event: InputEvent = InputEventScreenTouch.new()
		if index in [0, 6]:
			event.pressed = index == 0
		else:
			event = InputEventScreenDrag.new()
			event.relative = step
		event.position = from + step * mini(index, 5)
		Input.parse_input_event(event)
		await wait_frames()


func _tap(box: Rect2) -> void:
	await _touch(1, box.get_center(), true)
	await _touch(1, box.get_center(), false)


func _touch(finger: int, at: Vector2, pressed: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	await _send(event)


func _send(event: InputEvent) -> void:
	get_viewport().push_input(event, true)
	await wait_ticks(3)
