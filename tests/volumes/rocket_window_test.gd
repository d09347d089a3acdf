extends "res://tests/sample/game_suite.gd"

const Places := preload("res://game/places.gd")


func _click() -> void:
	OS.execute("xdotool", ["click", "1"])
	await wait_frames(6)


func test_a_click_fires_a_rocket_only_once_the_mouse_is_captured() -> void:
	get_window().disable_3d = true
	get_window().size = Vector2i(640, 360)
	await open_title()
	game.open(Places.PLAYGROUND)
	var middle := get_window().position + get_window().size / 2
	OS.execute("xdotool", ["mousemove", middle.x, middle.y])
	await wait_frames()
	game.player.view_pitch = -1.5
	await _click()
	check_equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	check_near(game.player.position.y, 0.0, 0.01, "the first click only begins play")
	game.player.view_pitch = -1.5
	await _click()
	check(game.player.velocity.y > 8, "launched at %s" % game.player.velocity)
