extends "res://tests/sample/game_suite.gd"
## Racing a level that has no zones of its own.

const Text := preload("res://tests/levels/level_text.gd")


func open_field(world_keys := {}) -> void:
	var ground := Text.brush(Text.box(Vector3(-2000, -2000, -16), Vector3(2000, 2000, 0)))
	var text := Text.entity("worldspawn", world_keys, ground)
	text += Text.entity("info_player_start", {"origin": "0 0 24"})
	await open_game()
	game.open(Text.save("user://field.map", text))
	await wait_ticks(3)


func test_placed_zones_time_a_run_and_are_kept_with_its_best_and_ghost():
	await open_field()
	for spot in [[KEY_1, 10], [KEY_2, 18], [KEY_3, 26]]:
		game.player.teleport(Vector3(spot[1], 0, 0))
		await tap_key(spot[0])
	game.player.respawn()
	Input.action_press(&"surf_forward")
	await wait_ticks(170)
	Input.action_release(&"surf_forward")
	var best := game.timer.get_best_time()
	check_near(best, (16 - 6.5 - game.player.movement.hull_width) / 6.604, 0.01)
	check(game.timer.get_split(2) < best and game.interface.hud.show_time)

	await open_field()
	check_near(game.player.position, Vector3(10, 0, 0), 0.01, "it begins in the start")
	check_equal(game.timer.get_best_time(), best)
	check_equal(game.recorder.get_best_replay().get_run_time(), best, "the ghost")
	await tap_key(KEY_3)
	check(is_nan(game.timer.get_best_time()), "another end is another course")
	await tap_key(KEY_0)
	await open_field()
	check_equal(game.visit.own_zones.get_child_count(), 0)


func test_a_maps_own_movement_is_offered_and_stays_behind():
	await open_field({"gravity": 400})
	var usual := game.player.movement.gravity
	await tap_key(KEY_M)
	await tap_key(KEY_H)
	check_near(game.player.movement.gravity, usual / 2.0, 1e-4)
	game.open(game.Places.COURSE)
	check_equal(game.player.movement.preset, "source_surf")
	check_equal(game.visit.own_zones, null)
