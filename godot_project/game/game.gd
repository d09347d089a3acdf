extends Node
## The sample game: one player, with a HUD and a menu, in whichever place is open.

const Connection := preload("res://race/connection.gd")
const Course := preload("res://course/course.gd")
const Daylight := preload("res://look/daylight.gd")
const Interface := preload("res://ui/interface.gd")
const Names := preload("res://race/names.gd")
const Options := preload("options.gd")
const Places := preload("places.gd")
const Preferences := preload("preferences.gd")
const Presets := preload("presets.gd")
const Quality := preload("quality.gd")
const Race := preload("res://race/race.gd")
const RaceLog := preload("res://race/log.gd")
const Reporter := preload("reporter.gd")
const Trial := preload("trial.gd")
const Visit := preload("visit.gd")

## Seconds that the autopilot waits on joining a race, for the server to fall in step with it.
const SETTLING_TIME: float = 2.0
## The field of view is measured across a 4:3 picture, as in Quake and Source.
const REFERENCE_ASPECT: float = 4.0 / 3.0

var options: Dictionary[String, String] = Options.read()
var visit: Visit
var place: Node3D:
	get:
		return visit.place
## The place, if it is the course.
var course: Course:
	get:
		return visit.course

## Empty while a map's own movement is in use.
var _preset: String
var _trial: Trial

@onready var player: SurfCharacterBody3D = %Player
@onready var timer: SurfRunTimer = %RunTimer
@onready var recorder: SurfReplayRecorder = %Recorder
@onready var ghost: SurfGhost3D = %Ghost
@onready var preferences: Preferences = %Preferences
@onready var daylight: Daylight = %Daylight
@onready var quality: Quality = %Quality
@onready var connection: Connection = %Connection
@onready var race: Race = %Race
@onready var interface: Interface = %Interface


func _ready() -> void:
	preferences.written.connect(_on_preference_written)
	preferences.changed.connect(_apply_preferences)
	player.hazard_touched.connect(player.respawn)
	timer.run_started.connect(_on_run_started)
	get_viewport().size_changed.connect(_fit_camera)
	get_window().files_dropped.connect(_on_files_dropped)
	interface.menu.place_chosen.connect(open)
	interface.menu.stage_chosen.connect(go_to_stage)
	interface.menu.autopilot_chosen.connect(watch_autopilot)
	interface.menu.race_form.bind_address = options.get("bind", "*")
	interface.loading.visibility_changed.connect(_on_loading_toggled)
	connection.opened.connect(_begin_race)
	connection.closed.connect(_end_race)
	if options.has("report"):
		add_child(Reporter.new(player, timer, interface, quality))
	if options.has("server"):
		_start_server()
	elif options.has("autopilot") and not options.has("level"):
		_start_trial()
	else:
		_start_game()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"toggle_key_guide"):
		preferences.write("key_guide", not preferences.read("key_guide"))
	elif visit == null or interface.title_card.visible:
		return
	elif connection.is_open():
		if event.is_action_pressed(player.action_respawn) and not interface.menu.visible:
			race.restart()
	elif event.is_action_pressed(&"next_preset"):
		_choose_preset(Presets.after(preferences.read("preset")))
	elif event.is_action_pressed(&"level_movement") and place.has_meta(&"surf_movement"):
		visit.own_movement = place.get_meta(&"surf_movement")
		interface.banner.show_notice("Movement: this map's own")
	elif event.is_action_pressed(&"restart_stage") and course != null:
		go_to_stage(course.stage_at(player.global_position).number)
	elif visit.autopilot != null and (_trial == null or _trial.is_over) and _asks_to_play(event):
		go_to_stage(1)


## Opens a place and puts the player at its spawn. If it cannot, the last one stays open.
func open(path: String) -> bool:
	interface.loading.cancel()
	var places: Places = Places.new(_game_folder())
	return _move_to(places.open(path), path, Places.course_name(path), places.loader)


## As [method open], behind a progress bar. Opening another place meanwhile cancels it.
func open_in_background(path: String) -> bool:
	var places: Places = Places.new(_game_folder())
	# A browser's dropped file is gone by the next frame.
	var course_name: String = Places.course_name(path)
	interface.loading.follow(places.loader, Places.title(path))
	return _move_to(await places.open_in_background(path), path, course_name, places.loader)


func go_to_stage(number: int) -> void:
	if connection.is_open():
		race.restart()
	elif course != null or open(Places.COURSE):
		visit.go_to_stage(number)


func watch_autopilot() -> void:
	go_to_stage(1)
	visit.start_autopilot()
	interface.banner.clear_news()
	if not options.has("autopilot"):
		interface.banner.show_title("Autopilot", "Watch how it steers. Move to take over.")


func _start_game() -> void:
	var problem: String = preferences.restore()
	var level: String = Options.to_absolute(options["level"]) if options.has("level") else ""
	var is_headless: bool = DisplayServer.get_name() == "headless"
	var opens_now: bool = not level.is_empty() and (is_headless or not Places.is_compiled(level))
	var has_level: bool = opens_now and open(level)
	if level and is_headless:
		# With nobody to play it, opening the level is all there is to do.
		_quit_after_opening(level, has_level)
		return
	if not has_level:
		var cause: String = interface.menu.details
		open(Places.COURSE)
		if opens_now:
			# Opening the course took the message off the screen.
			_show_failure(level, cause)
		elif level:
			open_in_background(level)
	interface.wait_for_player()
	if problem:
		interface.show_problem("Your settings will not be saved.", problem)
	if options.has("join"):
		interface.banner.show_notice("Joining the race...")
		connection.join(options["join"], options.get("name", preferences.read("name")))


## The autopilot rides with the default settings, so that every run prints the same.
func _start_trial() -> void:
	timer.save_best = options.has("keep-best")
	_apply_preferences()
	open(Places.COURSE)
	_trial = Trial.new(player, timer, recorder, options)
	add_child(_trial)
	if options.has("join"):
		add_child(RaceLog.new(race, false))
		race.rider_joined.connect(_on_rider_joined_trial)
		connection.join(options["join"], options.get("name", "Autopilot"))
		return
	await get_tree().physics_frame
	watch_autopilot()


## A dedicated server is a host whose own player stays out of the race.
func _start_server() -> void:
	player.process_mode = PROCESS_MODE_DISABLED
	_apply_preferences()
	add_child(RaceLog.new(race, options.has("once")))
	connection.host(options.get("port", preferences.read("port")), options.get("bind", "*"))


## Every race is on the course, with the preset that it is built for and no practice keys.
func _begin_race() -> void:
	player.practice_tools = false
	_apply_preferences()
	open(Places.COURSE)
	visit.catches_falls = false
	race.begin(course, visit.lowest)
	if connection.state == Connection.State.HOSTING and not options.has("server"):
		race.admit(Connection.SERVER, Names.clean(preferences.read("name")))


func _end_race(problem: String) -> void:
	race.end()
	if visit != null:
		visit.catches_falls = true
	player.practice_tools = true
	_apply_preferences()
	if problem:
		interface.banner.show_problem(problem)


func _quit_after_opening(path: String, is_open: bool) -> void:
	if is_open:
		print("Opened %s with the player at %.2v" % [path.get_file(), player.global_position])
	else:
		printerr("Could not open %s\n%s" % [path.get_file(), interface.menu.details])
	get_tree().quit(0 if is_open else 1)


func _show_failure(path: String, cause: String) -> void:
	interface.show_problem("Could not open %s." % path.get_file(), cause)


func _game_folder() -> String:
	return Options.to_absolute(options["game"]) if options.has("game") else ""


func _move_to(opened: Node3D, path: String, course_name: String, loader: SurfLevelLoader) -> bool:
	if opened == null:
		if loader.get_error():
			_show_failure(path, Places.without_folder(loader.get_error(), path))
		return false
	if visit != null:
		visit.end()
		visit.free()
	visit = Visit.new(opened, course_name, player, timer)
	visit.changed.connect(_apply_preferences)
	visit.zones_changed.connect(interface.note_zones)
	add_child(visit)
	if place.has_signal(&"preset_requested"):
		place.connect(&"preset_requested", _choose_preset)
	# The course is lit by its own shaders, so shadows there would cost time and show nothing.
	quality.has_shadows = course == null
	_apply_preferences()
	var warnings: String = "" if path in Places.list() else "\n\n".join(loader.get_warnings())
	interface.present(place, Places.title(path), Places.without_folder(warnings, path))
	visit.begin()
	_choose_first_ghost()
	return true


## Until the player has a best run of their own, they race the autopilot's.
func _choose_first_ghost() -> void:
	var replay: SurfReplay = SurfReplay.new()
	var is_fair: bool = course != null and _preset == Course.PRESET
	var is_wanted: bool = is_fair and not options.has("record")
	ghost.replay = replay if is_wanted and replay.load_file(Course.AUTOPILOT_RUN) == OK else null
	interface.autopilot_time = ghost.replay.get_run_time() if ghost.replay != null else NAN
	if course != null and not is_fair:
		var best_preset: String = Presets.title(Course.PRESET)
		interface.banner.show_notice(
			"Movement: %s. The course is built for %s." % [Presets.title(_preset), best_preset]
		)


func _choose_preset(preset: String) -> void:
	visit.stop_autopilot()
	interface.banner.show_notice("Movement: %s" % Presets.title(preset))
	preferences.write("preset", preset)


func _apply_preferences() -> void:
	_apply_movement()
	player.mouse_sensitivity = preferences.read("sensitivity")
	player.invert_look = preferences.read("invert_look")
	_fit_camera()
	quality.choose(options.get("quality", preferences.read("quality")))
	daylight.set_view_distance(player.get_camera(), preferences.read("view_distance"))
	AudioServer.set_bus_volume_linear(0, preferences.read("volume") / 100.0)
	_show_ghost()


func _apply_movement() -> void:
	if visit != null and visit.own_movement != null:
		_preset = ""
		_use_movement(visit.own_movement)
		return
	var is_fixed: bool = connection.is_open() or _has_autopilot()
	var preset: String = Course.PRESET if is_fixed else preferences.read("preset")
	if _preset != preset:
		_preset = preset
		_use_movement(SurfMovement.from_preset(_preset))
		if visit != null:
			_choose_first_ghost()


## The shorter side of the screen always shows the same angle, so an upright phone is no keyhole.
func _fit_camera() -> void:
	var camera: Camera3D = player.get_camera()
	var size: Vector2 = get_viewport().get_visible_rect().size
	var half_across: float = deg_to_rad(preferences.read("field_of_view")) / 2.0
	camera.keep_aspect = Camera3D.KEEP_WIDTH if size.x < size.y else Camera3D.KEEP_HEIGHT
	camera.fov = rad_to_deg(2.0 * atan(tan(half_across) / REFERENCE_ASPECT))


func _use_movement(movement: SurfMovement) -> void:
	player.movement = movement
	Engine.physics_ticks_per_second = floori(movement.recommended_tick_rate)


func _show_ghost() -> void:
	# The ghost shows and hides itself with each run, so the switch is on its parent.
	(%GhostSwitch as Node3D).visible = preferences.read("ghost") and not _has_autopilot()


func _has_autopilot() -> bool:
	return visit != null and visit.autopilot != null


func _asks_to_play(event: InputEvent) -> bool:
	var actions: Array[StringName] = [
		player.action_forward,
		player.action_left,
		player.action_right,
		player.action_jump,
		player.action_respawn,
	]
	return (
		(event is InputEventScreenTouch and event.is_pressed())
		or actions.any(event.is_action_pressed)
	)


func _on_rider_joined_trial(standing: Race.Standing) -> void:
	if standing.id == multiplayer.get_unique_id():
		await get_tree().create_timer(SETTLING_TIME).timeout
		visit.start_autopilot()


func _on_run_started() -> void:
	_show_ghost()
	if _has_autopilot() and not options.has("autopilot"):
		timer.mark_practice()


## A load makes each frame half as long again, which a lower quality would not help.
func _on_loading_toggled() -> void:
	quality.set_process(not interface.loading.visible)


func _on_preference_written(key: String) -> void:
	if key == "preset" and visit != null:
		visit.own_movement = null


func _on_files_dropped(files: PackedStringArray) -> void:
	if connection.is_open():
		interface.banner.show_notice("Leave the race to open a level")
	elif Places.is_compiled(files[0]):
		interface.menu.hide()
		if await open_in_background(files[0]):
			interface.wait_for_player()
	elif open(files[0]):
		interface.wait_for_player()
