extends "res://tests/abilities/base.gd"
## The shipped abilities as a user adds them, and their buttons from input events.

const Shipped := preload("shipped.gd")


func test_default_bindings_clash_with_nothing_in_the_body_or_the_sample() -> void:
	await _add_player(Shipped.scripts().map(func(script): return script.new()))
	var actions := InputMap.get_actions().filter(func(it): return not it.begins_with("ui_"))
	for own in ["surf_sprint", "surf_walk", "surf_dash", "surf_grapple"]:
		var events := InputMap.action_get_events(own)
		check(events[0] is InputEventKey and events[0].physical_keycode != KEY_CTRL, own)
		check(events[-1].get_class().begins_with("InputEventJoypad"), own)
		for event in events:
			var users := actions.filter(func(it): return InputMap.action_has_event(it, event))
			check_equal(users, [StringName(own)], event.as_text())


func test_each_has_a_name_and_an_icon_in_the_dialog() -> void:
	var listed := ProjectSettings.get_global_class_list().filter(
		func(entry): return entry.base == &"SurfAbility" and "/addons/" in entry.path
	)
	check_equal(listed.size(), Shipped.scripts().size())
	for entry in listed:
		check(entry.class.begins_with("Surf") and load(entry.icon) is Texture2D, entry.class)


func test_a_chosen_action_outlasts_saving_the_scene() -> void:
	for script: GDScript in Shipped.scripts():
		var ability: SurfAbility = script.new()
		ability.action = &"mine"
		var scene := PackedScene.new()
		scene.pack(ability)
		ability.free()
		var copy := scene.instantiate()
		check_equal(copy.action, &"mine", script.get_global_name())
		copy.free()


func test_a_tap_between_two_ticks_is_held_for_one() -> void:
	var dash := SurfDash.new()
	dash.cooldown = 0.0
	await _add_player([SurfSprint.new(), dash])
	var steps := []
	body.stepped.connect(func(used, _delta): steps.append(used.buttons))
	var dashes := watch(dash.dashed)
	for attempt in 3:
		await _tap_key(KEY_B)
	await ticks(4)
	check_equal([dashes.size(), steps.count(2), steps.count(0)], [3, 3, steps.size() - 3])


func test_an_existing_action_is_kept_and_a_missing_one_is_named() -> void:
	InputMap.add_action(&"surf_dash")
	var nameless := SurfAbility.new()
	nameless.name = "Blink"
	nameless.action = &"blink"
	expect_error('"Blink" listens to "blink", which the Input Map lacks')
	await _add_player([SurfDash.new(), nameless])
	check_equal(InputMap.action_get_events(&"surf_dash"), [])


func test_read_input_gives_a_manual_body_the_players_keys_and_loses_no_tap() -> void:
	spawn([SurfDash.new()])
	body.read_input()
	await ticks(2)
	Input.action_press(&"surf_forward")
	await _tap_key(KEY_B)
	await _tap_key(KEY_SPACE)
	body.view_yaw = 1.0
	var read := body.read_input()
	check_equal([read.move, read.yaw, read.jump, read.buttons], [FORWARD, 1.0, true, 1], "tapped")
	await ticks(1)
	read = body.read_input()
	check_equal([read.jump, read.buttons, body.get_tick()], [false, 0, 2], "let go")
	check(body.get_camera().current, "it has a camera")


func test_typing_in_any_viewport_presses_nothing() -> void:
	var dash := SurfDash.new()
	await _add_player([dash])
	var dashes := watch(dash.dashed)
	Input.action_press(&"surf_forward")
	for holder: Node in [Node.new(), SubViewport.new(), Window.new()]:
		for box: Control in [LineEdit.new(), TextEdit.new()]:
			holder.add_child(box)
		stage.add_child(holder)
		for box: Control in holder.get_children():
			box.grab_focus()
			await _tap_key(KEY_B)
			var what := "%s in %s" % [box.get_class(), holder.get_class()]
			check_equal([body.command.move, dashes.size()], [Vector2.ZERO, 0], what)
		holder.free()
		await ticks(2)
		check_equal(body.command.move, FORWARD, "once it is gone")


func _add_player(abilities: Array) -> void:
	body = SurfCharacterBody3D.new()
	body.practice_tools = true
	abilities.map(body.add_child)
	await add_body(body)


func _tap_key(code: Key) -> void:
	await get_tree().process_frame
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.pressed = pressed
		Input.parse_input_event(event)
	await ticks(3)
