extends "res://tests/sample/game_suite.gd"

const Options := preload("res://game/options.gd")
const Places := preload("res://game/places.gd")

## A slab whose top is 64 units up, with a spawn 128 units along x.
const SLAB_MAP := """{
"classname" "worldspawn"
{
( -256 0 0 ) ( -256 1 0 ) ( -256 0 1 ) stone 0 0 0 1 1
( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 ) stone 0 0 0 1 1
( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) stone 0 0 0 1 1
( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1
( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) stone 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "128 0 90"
}
"""
const SLAB_SPAWN := Vector3(128, 64, 0) * 0.0254


func test_options_are_keys_and_values() -> void:
	var parsed := Options.parse(["--autopilot", "--level=/maps/a=b c.map", "report"])
	check_equal(parsed, {"autopilot": "", "level": "/maps/a=b c.map", "report": ""})


func test_the_menu_applies_settings_and_they_are_remembered() -> void:
	await open_game()
	await tap_key(KEY_ESCAPE)
	check(game.interface.menu.visible and get_tree().paused, "Escape pauses")
	var editors := game.interface.menu.editors
	editors["sensitivity"].value = 4.0
	editors["field_of_view"].value = 90.0
	editors["view_distance"].value = 300.0
	editors["map_units"].button_pressed = true
	editors["preset"].item_selected.emit(SurfMovement.get_preset_names().find("quake3"))
	for moment in ["at once", "after a restart"]:
		check_equal(game.player.mouse_sensitivity, 4.0, moment)
		check_near(game.player.get_camera().fov, 73.74, 0.01, moment)
		check_equal(game.player.get_camera().far, 300.0, moment)
		check_equal(game.daylight.environment.fog_depth_end, 300.0, moment)
		check_equal(game.interface.hud.speed_unit, SurfHud.SpeedUnit.MAP_UNITS, moment)
		check_equal(game.player.movement.preset, "quake3", moment)
		check_equal(Engine.physics_ticks_per_second, 125, moment)
		await open_game()


func test_saved_settings_out_of_range_are_made_usable() -> void:
	var store := SurfSettings.new()
	store.set_value("preset", "moon")
	store.set_value("view_distance", -5.0)
	store.set_value("sensitivity", "fast")
	store.save_file()
	await open_game()
	check_equal(game.player.movement.preset, "source_surf")
	check_equal(game.player.get_camera().far, 100.0)
	check_equal(game.player.mouse_sensitivity, 2.5)


func test_damaged_settings_are_reported_and_left_alone() -> void:
	var path := _write(SurfSettings.new().path, "not settings")
	expect_error("settings.surfsettings")
	await open_game()
	check("will not be saved" in game.interface.banner.get_problem(), "the player is told")
	check("settings.surfsettings" in game.interface.menu.details, "and may read why")
	game.preferences.write("sensitivity", 5.0)
	check_equal(game.player.mouse_sensitivity, 5.0, "settings still work")
	game.free()
	check_equal(FileAccess.get_file_as_string(path), "not settings")


func test_every_place_in_the_menu_opens_with_the_player_standing() -> void:
	await open_game()
	var buttons := game.interface.menu.get_node("%Places").get_children()
	check(buttons.size() >= 3, "the course, the playground and a level")
	for button: Button in buttons:
		button.pressed.emit()
		await wait_ticks(40)
		check_equal(Places.title(game.timer.course), button.text)
		check(game.player.is_grounded(), button.text)
		check_near(game.player.global_position, Places.start(game.place).origin, 1.0, button.text)


func test_a_dropped_level_opens_and_a_fall_from_it_respawns() -> void:
	await open_game()
	drop_and_play(_write("user://slab.map", SLAB_MAP))
	await wait_ticks(30)
	check_near(game.player.global_position, SLAB_SPAWN, 0.02, "at the spawn")
	check(game.course == null and game.ghost.replay == null, "the course and its ghost are gone")
	game.player.teleport(Vector3(50, 0, 0))
	await wait_ticks(180)
	check_near(game.player.global_position, SLAB_SPAWN, 0.02, "after the fall")


func test_a_dropped_model_without_collision_is_made_solid() -> void:
	var model := MeshInstance3D.new()
	model.mesh = BoxMesh.new()
	model.mesh.size = Vector3(20, 2, 20)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(model, state)
	document.write_to_filesystem(state, "user://box.glb")
	model.free()
	await open_game()
	expect_warning("nothing collides")
	drop_and_play("user://box.glb")
	await wait_ticks(60)
	check(game.player.is_grounded(), "stands on it")
	check_near(game.player.global_position.y, 1.0, 0.02)


func test_a_bad_file_is_explained_and_the_course_stays() -> void:
	await open_game()
	expect_error("cut.map")
	drop_and_play(_write("user://cut.map", SLAB_MAP.left(120)))
	var line := game.interface.banner.get_problem()
	check_equal(line, "Could not open cut.map. The menu has the details.")
	check(game.interface.menu.details.begins_with("cut.map:"), "the file and line, with no folder")
	check(game.course != null, "the course is still open")
	var card: Control = game.interface.banner.get_node("%ProblemCard")
	await wait_frames()
	check(card.visible, "the cause is on screen")
	drop_and_play(_write("user://cut.map", SLAB_MAP))
	await wait_frames()
	check(not card.visible, "until the mended file is dropped")


func test_retrying_a_stage_is_practice() -> void:
	await open_game()
	game.player.teleport(game.course.stages[1].line.curve.get_point_position(20) + Vector3.UP * 3)
	await tap_key(KEY_T)
	check_near(game.player.global_position, game.course.stages[1].start.global_position, 0.1)
	check(game.timer.is_practice(), "practice")
	await tap_key(KEY_R)
	check_equal(stage_number(), 1, "after a restart")
	check(not game.timer.is_practice(), "a restart counts again")


func test_the_player_is_held_still_until_the_first_click() -> void:
	await open_title()
	var start := game.player.global_position
	await tap_key(KEY_P)
	check_equal(game.preferences.read("preset"), "source_surf", "keys do nothing")
	await tap_key(KEY_W)
	Input.action_press(game.player.action_forward)
	await wait_ticks(30)
	check_equal(game.player.global_position, start)
	check("Escape" in game.interface.get_node("%Advice").text, "the title names the menu's key")
	await tap_key(KEY_ENTER)
	await wait_ticks(10)
	Input.action_release(game.player.action_forward)
	check(game.player.global_position.distance_to(start) > 0.5, "then they move")


func test_warnings_are_one_line_and_only_for_the_players_own_files() -> void:
	await open_game()
	var card: Control = game.interface.banner.get_node("%NoticeCard")
	var details: Button = game.interface.menu.get_node("%DetailsPage")
	expect_warning("monster_ogre")
	drop_and_play(_write("user://ogre.map", SLAB_MAP + '{\n"classname" "monster_ogre"\n}'))
	await wait_frames()
	check(card.visible and "ogre" not in card.get_child(0).text, card.get_child(0).text)
	game.interface.menu.show()
	details.button_pressed = true
	var text: Label = game.interface.menu.get_node("%Details")
	check(text.is_visible_in_tree() and "monster_ogre" in text.text, text.text)
	check(OS.get_user_data_dir() not in text.text, text.text)
	game.open("res://levels/quarry.map")
	await wait_frames()
	check(not card.visible and not details.visible and not text.visible, "Quarry says nothing")


func test_a_later_stage_starts_a_practice_clock_on_leaving_its_deck() -> void:
	await open_game()
	game.go_to_stage(3)
	await wait_ticks(20)
	game.go_to_stage(2)
	await wait_ticks(20)
	check(not game.timer.is_running(), "it waits on the deck")
	var pilot := game.course.add_autopilot(game.player)
	await wait_ticks(200)
	pilot.free()
	check(game.timer.get_time() > 1.0 and game.timer.is_practice(), "it runs, as practice")
	await tap_key(KEY_T)
	await wait_ticks(20)
	check(game.timer.get_time() > 1.0 and stage_number() == 2, "a retry keeps it going")
	await tap_key(KEY_R)
	game.go_to_stage(2)
	await tap_key(KEY_R)
	await wait_ticks(20)
	check(not game.timer.is_running() and not game.timer.is_practice(), "a restart is clean")
	game.go_to_stage(2)
	await tap_key(KEY_X)
	await wait_ticks(20)
	check(stage_number() == 1 and not game.timer.is_practice(), "so is a spot at the start")


func test_nothing_of_one_place_is_left_in_the_next() -> void:
	await open_game()
	game.watch_autopilot()
	await wait_ticks(200)
	game.timer.stage_reached.emit(2, 20.0, NAN)
	game.player.save_checkpoint()
	var splits: Control = game.interface.hud.get_node("%Splits")
	check(splits.visible, "a split is shown")
	game.open("res://levels/quarry.map")
	await wait_ticks(10)
	check(not splits.visible and not game.timer.is_practice(), "the run is gone")
	check_equal(game.player.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)
	await tap_key(KEY_X)
	check_near(game.player.global_position, game.player.spawn_transform.origin, 0.7, "the spot")


func test_a_hurried_autopilot_keeps_a_best_that_the_player_is_shown() -> void:
	var project := ProjectSettings.globalize_path("res://")
	var options := ["--", "--autopilot", "--hurry", "--keep-best"]
	var output := []
	OS.execute(
		OS.get_executable_path(),
		["--headless", "--path", project, "--fixed-fps", "60"] + options,
		output
	)
	await open_title()
	var best := SurfRunTimer.format_time(game.timer.get_best_time())
	check(not best.is_empty() and "Finish   " + best in output[0], "%s in %s" % [best, output])
	game.timer.clear_best()


func test_quality_steps_down_only_while_most_frames_are_slow() -> void:
	await open_game()
	var quality := game.quality
	for is_loading in [true, false]:
		game.interface.loading.visible = is_loading
		check_equal(quality.is_processing(), not is_loading, "a load's frames do not count")
	quality.set_process(false)
	for frame in 600:
		quality.count_frame(900_000 if frame % 50 == 0 else 33_400)
	check_equal(get_viewport().scaling_3d_scale, 1.0, "30 frames a second, with stalls")
	for frame in 20:
		quality.count_frame(500_000)
	check_equal(get_viewport().scaling_3d_scale, 0.25)
	check_equal(get_viewport().msaa_3d, Viewport.MSAA_DISABLED)
	game.interface.menu.editors["quality"].item_selected.emit(1)
	for frame in 20:
		quality.count_frame(500_000)
	check_equal(get_viewport().scaling_3d_scale, 1.0, "a chosen level stays")
	check_equal(get_viewport().msaa_3d, Viewport.MSAA_4X)


func test_watching_the_autopilot_sets_no_best_and_a_key_takes_over() -> void:
	await open_game()
	game.interface.menu.get_node("%Autopilot").pressed.emit()
	await wait_ticks(200)
	check(game.player.is_surfing(), "it rides")
	check(game.timer.is_running() and game.timer.is_practice(), "as practice")
	await tap_key(KEY_SPACE)
	check_equal(game.player.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)
	check(not game.timer.is_running(), "back at the start")


func test_the_autopilot_leaves_the_players_preset_and_gives_way_to_a_restart() -> void:
	await open_game()
	game.preferences.write("preset", "quake3")
	game.interface.menu.get_node("%Autopilot").pressed.emit()
	await wait_ticks(200)
	check(game.player.is_surfing(), "it rides with the course's preset")
	check(not game.interface.banner.get_node("%NoticeCard").visible, "and names no other")
	check_equal(game.preferences.read("preset"), "quake3", "the saved one")
	await tap_key(KEY_R)
	check_equal(game.player.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)
	check_equal(game.player.movement.gravity, SurfMovement.from_preset("quake3").gravity)
	check_equal(Engine.physics_ticks_per_second, 125, "the player's tick rate")


func test_hints_name_the_keys_and_warn_against_forward() -> void:
	await open_game()
	var hint: Label = game.interface.banner.get_node("%Hint")
	await wait_ticks(5)
	check(hint.is_visible_in_tree() and "let go of W and hold D" in hint.text, hint.text)
	Input.action_press(game.player.action_forward)
	await wait_ticks(140)
	Input.action_release(game.player.action_forward)
	check(hint.text.begins_with("Let go of W"), hint.text)
	game.preferences.write("hints", false)
	await wait_frames()
	check(not hint.is_visible_in_tree(), "hints can be turned off")


func test_wind_rises_with_speed() -> void:
	await open_game()
	game.player.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	var wind: AudioStreamPlayer = game.get_node("%Sounds").wind
	var volumes: Array[float] = []
	for speed in [5.0, 25.0, 60.0]:
		game.player.velocity = Vector3.FORWARD * speed
		await wait_frames(60)
		volumes.append(wind.volume_linear)
	check(volumes[0] < 0.01 and volumes[1] > 0.1 and volumes[2] > 2.0 * volumes[1], str(volumes))


func test_every_sound_is_audible_and_unclipped() -> void:
	await open_game()
	for player: AudioStreamPlayer in game.get_node("%Sounds").get_children():
		var data: PackedByteArray = player.stream.data
		var energy := 0.0
		var peak := 0
		for offset in range(0, data.size(), 2):
			energy += pow(data.decode_s16(offset) / 32768.0, 2.0)
			peak = maxi(peak, absi(data.decode_s16(offset)))
		check(sqrt(energy / (data.size() / 2.0)) > 0.1 and peak < 32000, str(player.get_index()))


func _write(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return ProjectSettings.globalize_path(path)
