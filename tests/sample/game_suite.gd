extends "res://tests/support/suite.gd"
## What the sample's suites share: opening the game, and driving it by events.

const Game := preload("res://game/game.gd")

var game: Game


func _exit_tree() -> void:
	if is_instance_valid(game):
		game.free()
	DirAccess.remove_absolute(SurfSettings.new().path)


## Opens the game as a player who clicks on its title.
func open_game(options: Dictionary[String, String] = {}) -> void:
	await open_title(options)
	game.interface.title_card.hide()
	await settle()


func open_title(options: Dictionary[String, String] = {}) -> void:
	if is_instance_valid(game):
		game.free()
	game = load("res://main.tscn").instantiate()
	game.options = options
	stage.add_child(game)
	await settle()


func wait_ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func wait_frames(count := 3) -> void:
	for frame in count:
		await get_tree().process_frame


func tap_key(code: Key) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.keycode = code
		event.pressed = pressed
		Input.parse_input_event(event)
		await wait_frames()


func drop_and_play(path: String) -> void:
	get_window().files_dropped.emit([path])
	game.interface.title_card.hide()


func stage_number() -> int:
	return game.course.stage_at(game.player.global_position).number
