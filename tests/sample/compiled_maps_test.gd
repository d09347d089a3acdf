extends "res://tests/sample/game_suite.gd"

const MAPS := "res://tests/specimens/"


func drop(path: String) -> void:
	get_window().files_dropped.emit([path])
	check(game.interface.loading.visible and game.course != null, "the course stays meanwhile")


func finish_loading() -> void:
	while game.interface.loading.visible:
		await get_tree().process_frame


func test_a_dropped_map_opens_behind_a_progress_bar_with_its_games_models() -> void:
	await open_game({"game": ProjectSettings.globalize_path(MAPS + "game")})
	expect_warning("sky_camera (1)")
	drop(MAPS + "yard.bsp")
	await finish_loading()
	check(game.interface.title_card.visible, "it waits for a click")
	game.interface.play()
	await wait_ticks(10)
	check(game.place.name == &"yard" and game.player.is_grounded(), "the player stands in it")
	check(game.interface.loading.bar.ratio > 0.0, "the bar moved")
	check_equal(game.place.get_node("World").find_children("Props*").size(), 2, "ramps and a rock")


func test_the_button_or_another_place_cancels_a_load() -> void:
	await open_game()
	for cancel in [
		game.interface.loading.cancel_button.pressed.emit, game.open.bind(game.Places.COURSE)
	]:
		drop(MAPS + "yard.bsp")
		cancel.call()
		await wait_frames(20)
		check(game.course != null and not game.interface.loading.visible, "the course stays")
		check_equal(game.interface.banner.get_problem(), "")
