extends "res://tests/sample/game_suite.gd"

const DRAW_CALL_LIMIT := 100
## Of the points of a stage's line, which are 4 m apart.
const POINTS_PER_VIEWPOINT := 40


func test_a_click_captures_and_losing_the_pointer_pauses() -> void:
	get_window().size = Vector2i(480, 270)
	await open_title()
	var menu := game.interface.menu
	check(game.interface.title_card.visible, "it opens on the title")
	await _click(get_viewport().get_visible_rect().get_center())
	check(await _until(_is_captured), "a click captures")
	check(not game.interface.title_card.visible, "and starts the game")

	OS.execute("xdotool", ["mousemove_relative", "--", "120", "0"])
	check(await _until(func(): return game.player.view_yaw < -0.01), "the mouse turns the view")

	OS.execute("xdotool", ["key", "Escape"])
	check(await _until(func(): return menu.visible), "Escape opens the menu")
	check(get_tree().paused and not _is_captured(), "which pauses and frees the pointer")

	await wait_frames()
	await _click(menu.get_node("%Resume").get_global_rect().get_center())
	check(await _until(_is_captured), "Resume captures again")
	check(not menu.visible and not get_tree().paused, "and plays on")

	# A browser takes the pointer back without sending a key.
	await wait_frames()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	check(await _until(func(): return menu.visible), "losing the pointer opens the menu")


func test_draw_calls_stay_in_budget_with_fog_off() -> void:
	get_window().size = Vector2i(660, 570)
	await open_game({"quality": "high"})
	game.player.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	game.preferences.write("view_distance", 3000.0)
	game.preferences.write("field_of_view", 130.0)
	game.preferences.write("strafe_trainer", true)
	game.daylight.environment.fog_enabled = false
	# The window is large enough for the key guide, and pixels are slow here.
	get_window().scaling_3d_scale = 0.25
	game.timer.stage_reached.emit(2, 20.0, -1.0)
	game.timer.stage_reached.emit(3, 40.0, 1.0)
	var most := 0
	for part in game.course.stages:
		for index in range(0, part.line.curve.point_count, POINTS_PER_VIEWPOINT):
			game.player.teleport(part.line.curve.get_point_position(index) + Vector3.UP)
			game.interface.banner.show_hint("A hint")
			for quarter in 4:
				game.player.view_yaw = quarter * PI / 2.0
				most = maxi(most, await _draw_calls())
	print("Most draw calls: ", most)
	check(most > 20 and most < DRAW_CALL_LIMIT, "%d draw calls" % most)

	# From above, the whole course is in view at once.
	game.player.teleport(Vector3(0, 1500, 0))
	game.player.view_pitch = -PI / 2.0
	for is_paused in [false, true]:
		game.interface.menu.visible = is_paused
		var calls := await _draw_calls()
		print("Draw calls for the whole course, paused %s: %d" % [is_paused, calls])
		check(calls < DRAW_CALL_LIMIT, "%d draw calls from above, paused %s" % [calls, is_paused])


func _draw_calls() -> int:
	await wait_frames(2)
	return int(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME))


func _is_captured() -> bool:
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func _click(point: Vector2) -> void:
	var at := Vector2i(get_viewport().get_screen_transform() * point) + get_window().position
	OS.execute("xdotool", ["mousemove", str(at.x), str(at.y)])
	await wait_frames()
	OS.execute("xdotool", ["click", "1"])


func _until(condition: Callable) -> bool:
	for frame in 120:
		if condition.call():
			return true
		await get_tree().process_frame
	return false


func test_a_level_that_fails_at_the_start_is_still_explained_on_the_course() -> void:
	expect_error("gone.map")
	await open_title({"level": "/nowhere/gone.map", "quality": "lowest"})
	var line := game.interface.banner.get_problem()
	check_equal(line, "Could not open gone.map. The menu has the details.")
	check("no such file" in game.interface.menu.details, game.interface.menu.details)
	check(game.course != null, "the course is open")
