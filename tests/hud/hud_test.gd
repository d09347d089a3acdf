extends "res://tests/hud/body_suite.gd"

const SCENE := preload("res://addons/surf/hud/surf_hud.tscn")
const THEME := preload("res://addons/surf/hud/theme.tres")

var hud: SurfHud


func test_speed_is_shown_in_either_unit() -> void:
	await _add_hud()
	body.command.move = Vector2.UP
	await wait_ticks(90)
	check_equal(_text("SpeedValue") + _text("SpeedUnit"), "6.6m/s")
	hud.speed_unit = SurfHud.SpeedUnit.MAP_UNITS
	await wait_ticks(2)
	check_equal(_text("SpeedValue") + _text("SpeedUnit"), "260u/s")


func test_speed_is_coloured_by_gain_and_loss() -> void:
	await _add_hud()
	body.command.move = Vector2.UP
	await wait_ticks(10)
	check_equal(_speed_color(), THEME.get_color("gain_color", "SurfHud"), "speeding up")
	await wait_ticks(90)
	check_equal(_speed_color(), THEME.get_color("neutral_color", "SurfHud"), "steady")
	body.command.move = Vector2.ZERO
	await wait_ticks(10)
	check_equal(_speed_color(), THEME.get_color("loss_color", "SurfHud"), "slowing")


func test_a_theme_changes_what_it_names_and_nothing_else() -> void:
	await _add_hud()
	hud.theme = Theme.new()
	hud.theme.set_color("gain_color", "SurfHud", Color.BLUE)
	await wait_ticks(2)
	check_equal(_speed_color(), THEME.get_color("neutral_color", "SurfHud"), "left out")
	body.command.move = Vector2.UP
	await wait_ticks(10)
	check_equal(_speed_color(), Color.BLUE, "named")


func test_keys_follow_the_command() -> void:
	await _add_hud()
	body.command.move = Vector2(1, -1).normalized()
	body.command.crouch = true
	await wait_ticks(2)
	check_equal(hud.get_node("%Keys").held, [true, false, false, true, false, true])


func test_each_part_has_its_own_switch() -> void:
	await _add_hud(true)
	var parts := {
		"show_speed": "%Speed",
		"show_keys": "%Keys",
		"show_jump_stats": "%JumpStats",
		"show_strafe_trainer": "%StrafeTrainer",
		"show_time": "%Time",
	}
	for chosen: String in parts:
		for switch: String in parts:
			hud.set(switch, switch == chosen)
		for switch: String in parts:
			check_equal(hud.get_node(parts[switch]).visible, switch == chosen, switch)


func test_strafing_at_the_ideal_rate_fills_the_trainer_to_its_mark() -> void:
	await _add_hud()
	hud.show_strafe_trainer = true
	body.velocity = Vector3.FORWARD * 10.0
	body.command.jump = true
	body.command.move = Vector2.LEFT
	for tick in 60:
		body.command.yaw = atan2(-body.velocity.x, -body.velocity.z)
		await wait_ticks(1)
		if tick == 40:
			check_near(hud.get_node("%StrafeTrainer").ratio, 1.0, 0.1, "the trainer")
	check_equal(_text("JumpSync"), "100% sync")
	check(_text("JumpGain").to_float() > 1.0, "gain: " + _text("JumpGain"))
	check_equal(hud.get_node("%JumpStats").modulate.a, 1.0, "shown after the jump")


func test_a_run_shows_its_splits_and_then_its_best() -> void:
	await _add_hud(true)
	var timer: SurfRunTimer = body.get_node("Timer")
	for type in 3:
		var zone := SurfTimerZone3D.new()
		zone.type = type
		zone.position.z = -3.0 * type
		zone.add_child(box(Vector3(4, 4, 0.5)))
		stage.add_child(zone)
	await wait_ticks(3)
	body.command.move = Vector2.UP
	await wait_ticks(90)
	var time := SurfRunTimer.format_time(timer.get_time())
	var split := SurfRunTimer.format_time(timer.get_split(2))
	var cells := hud.get_node("%Splits").get_children().map(func(cell): return cell.text)
	check_equal(cells, ["Stage 1", split, "", "Finish", time, ""])
	check_equal(_text("Clock"), time)
	check_equal(_text("Status"), "Best " + time)
	timer.cancel()
	await wait_ticks(2)
	check_equal(hud.get_node("%Splits").get_child_count(), 0, "they go with the run's time")


func test_it_can_change_bodies_and_outlive_them() -> void:
	await _add_hud()
	hud.reparent(stage)
	var other := SurfCharacterBody3D.new()
	other.position.x = 10.0
	stage.add_child(other)
	hud.body = other
	body.command.move = Vector2.UP
	await wait_ticks(20)
	check_equal(_text("SpeedValue"), "0.0", "the first body no longer shows")
	other.free()
	await wait_ticks(3)
	hud.body = body
	await wait_ticks(60)
	check_equal(_text("SpeedValue"), "6.6", "back on the first")


func test_with_nothing_to_follow_it_shows_nothing() -> void:
	hud = SCENE.instantiate()
	stage.add_child(hud)
	await wait_ticks(3)
	for part in ["%Speed", "%Keys", "%Time"]:
		check(not hud.get_node(part).visible, part)


func test_it_never_takes_the_mouse() -> void:
	await _add_hud(true)
	for control: Control in hud.find_children("*", "Control") + [hud]:
		check_equal(control.mouse_filter, Control.MOUSE_FILTER_IGNORE, control.name)


func _add_hud(with_timer := false) -> void:
	await add_body_on_floor()
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	if with_timer:
		var timer := SurfRunTimer.new()
		timer.name = "Timer"
		timer.save_best = false
		body.add_child(timer)
	hud = SCENE.instantiate()
	body.add_child(hud)


func _text(label: String) -> String:
	return hud.get_node("%" + label).text


func _speed_color() -> Color:
	return hud.get_node("%SpeedValue").self_modulate
