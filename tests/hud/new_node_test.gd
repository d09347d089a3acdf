extends "res://tests/hud/body_suite.gd"
## The addon's script classes as Create New Node makes them, with no scene of the addon's.

const HUD_SCENE := preload("res://addons/surf/hud/surf_hud.tscn")
## What the editor saves for a new control.
const FROM_DIALOG := {layout_mode = 3, offset_right = 40.0, offset_bottom = 40.0}
const INHERITED := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://addons/surf/hud/surf_hud.tscn" id="1"]
[node name="Mine" instance=ExtResource("1")]
anchor_right = 0.0
anchor_bottom = 0.0
mouse_filter = 0
[node name="Time" parent="." index="0"]
offset_left = 300.0
"""


func test_every_control_fills_the_screen_and_lets_clicks_through() -> void:
	await add_body_on_floor()
	for script in _control_scripts():
		for properties: Dictionary in [{}, FROM_DIALOG]:
			var control := _add(script, properties)
			var label := str(script.get_global_name(), properties)
			check_equal(control.get_rect(), get_viewport().get_visible_rect(), label)
			for part: Control in control.find_children("*", "Control", true, false) + [control]:
				check_equal(part.mouse_filter, Control.MOUSE_FILTER_IGNORE, label + part.name)


func test_a_size_or_anchors_of_ones_own_are_kept() -> void:
	await add_body_on_floor()
	for script in _control_scripts():
		var sized := _add(script, {position = Vector2(5, 6), size = Vector2(400, 300)})
		check_equal(sized.get_rect(), Rect2(5, 6, 400, 300), script.get_global_name())
		var anchored := _add(script, {anchor_right = 0.01, anchor_bottom = 0.01})
		check_near(anchored.anchor_right, 0.01, 1e-6, script.get_global_name())


func test_a_new_hud_looks_as_the_scene_does() -> void:
	await add_body_on_floor()
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	var timer := SurfRunTimer.new()
	timer.save_best = false
	body.add_child(timer)
	var made := _add(SurfHud, {speed_unit = SurfHud.SpeedUnit.MAP_UNITS})
	var instanced: SurfHud = HUD_SCENE.instantiate()
	instanced.speed_unit = made.speed_unit
	body.add_child(instanced)
	body.command.move = Vector2.UP
	await wait_ticks(90)
	check_equal(made.find_child("SpeedValue", true, false).text, "260")
	check_equal(_labels(made), _labels(instanced))
	made.show_time = false
	check(not made.find_child("Time", true, false).visible, "its switches work")


func test_a_new_hud_keeps_a_theme_of_ones_own() -> void:
	await add_body_on_floor()
	var mine := Theme.new()
	mine.set_color("neutral_color", "SurfHud", Color.BLUE)
	var hud := _add(SurfHud, {theme = mine})
	await wait_ticks(3)
	check_equal(hud.find_child("SpeedValue", true, false).self_modulate, Color.BLUE)


func test_a_huds_parts_are_never_saved_or_doubled() -> void:
	await add_body_on_floor()
	var hud := _add(SurfHud, {})
	hud.owner = body
	var saved := PackedScene.new()
	saved.pack(body)
	check_equal(saved.get_state().get_node_count(), 2, "the body and the HUD are saved")
	saved.pack(hud)
	check_equal(saved.get_state().get_node_count(), 1, "the HUD alone is saved")
	body.remove_child(hud)
	hud.request_ready()
	var huds := {
		again = hud, copy = hud.duplicate(), saved = saved.instantiate(), scene = _inherited()
	}
	for label: String in huds:
		body.add_child(huds[label])
		check_equal(huds[label].find_children("Speed", "", true, false).size(), 1, label)


func test_a_scene_that_inherits_the_hud_is_left_as_it_was_saved() -> void:
	await add_body_on_floor()
	var hud := _inherited()
	body.add_child(hud)
	check_equal([hud.size, hud.mouse_filter], [Vector2.ZERO, Control.MOUSE_FILTER_STOP])
	check_equal(hud.get_node("%Time").position.x, 300)
	check(hud.get_node("%Speed").visible, "it follows the body")


func test_new_touch_controls_take_a_touch() -> void:
	await add_body_on_floor()
	var controls := _add(SurfTouchControls, FROM_DIALOG)
	var touch := InputEventScreenTouch.new()
	touch.position = controls.size - Vector2(100, 100)
	touch.pressed = true
	get_viewport().push_input(touch, true)
	await wait_ticks(3)
	check(controls.visible and not body.is_grounded(), "the jump button jumps")


func _control_scripts() -> Array[Script]:
	var scripts: Array[Script] = []
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/surf/") and entry.base == &"Control":
			scripts.append(load(entry.path))
	check(SurfHud in scripts and SurfTouchControls in scripts, "both are offered")
	return scripts


func _add(script: Script, properties: Dictionary) -> Control:
	var control: Control = script.new()
	for property: String in properties:
		control.set(property, properties[property])
	body.add_child(control)
	return control


func _inherited() -> SurfHud:
	FileAccess.open("user://mine.tscn", FileAccess.WRITE).store_string(INHERITED)
	return load("user://mine.tscn").instantiate()


func _labels(hud: Control) -> Array:
	return hud.find_children("*", "Label", true, false).map(
		func(label: Label): return [label.text, label.get_global_rect(), label.is_visible_in_tree()]
	)
