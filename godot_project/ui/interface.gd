extends CanvasLayer
## Everything drawn over the game, and the mouse pointer: captured in play, free in the menu.

const Banner := preload("banner.gd")
const Course := preload("res://course/course.gd")
const KeyGuide := preload("key_guide.gd")
const Loading := preload("loading.gd")
const Menu := preload("menu.gd")
const Preferences := preload("res://game/preferences.gd")
const Race := preload("res://race/race.gd")
const Standing := preload("res://race/standing.gd")
const Standings := preload("standings.gd")

@export var player: SurfCharacterBody3D
@export var timer: SurfRunTimer
@export var preferences: Preferences
@export var race: Race

## The time to beat, or NAN where the autopilot has none.
var autopilot_time: float = NAN

var _course: Course
var _stage: int = 1
var _is_timed: bool = false
var _was_captured: bool = false
## Whether the menu has taken the keys from a player who is still racing.
var _holds_keys: bool = false

@onready var hud: SurfHud = %Hud
@onready var banner: Banner = %Banner
@onready var key_guide: KeyGuide = %KeyGuide
@onready var touch: SurfTouchControls = %Touch
@onready var title_card: Control = %TitleCard
@onready var standings: Standings = %Standings
@onready var loading: Loading = %Loading
@onready var menu: Menu = %Menu


func _ready() -> void:
	hud.body = player
	touch.body = player
	banner.player = player
	menu.edit(preferences)
	menu.race_form.edit(race.connection, preferences)
	standings.follow(race)
	race.connection.state_changed.connect(_on_connection_changed)
	race.rider_joined.connect(_announce.bind("%s is in the race"))
	race.rider_left.connect(_announce.bind("%s has left"))
	preferences.changed.connect(_refresh)
	player.teleported.connect(_on_teleported)
	timer.run_finished.connect(_on_run_finished)
	timer.run_canceled.connect(banner.clear_title)
	menu.visibility_changed.connect(_on_menu_toggled)
	menu.resumed.connect(_play)
	touch.visibility_changed.connect(_refresh)
	(%MenuButton as Button).pressed.connect(menu.show)


func _exit_tree() -> void:
	get_tree().paused = false
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## A browser keeps Escape to itself, and only takes the pointer back.
func _process(_delta: float) -> void:
	var is_captured: bool = Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if _was_captured and not is_captured:
		menu.show()
	_was_captured = is_captured
	var is_steering: bool = player.control_mode == SurfCharacterBody3D.CONTROL_PLAYER
	(%CapturePrompt as Control).visible = (
		hud.visible and is_steering and not (is_captured or touch.visible)
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and _was_captured:
		menu.show()


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu") and not menu.is_choosing():
		if not menu.visible:
			menu.show()
		elif _can_capture_on(event):
			_play()
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if menu.visible or not event.is_pressed():
		return
	if event is InputEventMouseButton and event.device != InputEvent.DEVICE_ID_EMULATION:
		if Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
			_play()
			get_viewport().set_input_as_handled()
	elif title_card.visible and _can_capture_on(event):
		_play()
	elif title_card.visible:
		title_card.hide()
		_refresh()


func show_title_card() -> void:
	title_card.show()
	_refresh()


## Introduces a place that has just been opened.
func present(place: Node3D, title: String, warnings: PackedStringArray) -> void:
	_course = place as Course
	_stage = 1
	title_card.hide()
	key_guide.place = place
	key_guide.describe(player, _course != null, race.connection.is_open())
	banner.clear()
	if _course == null:
		banner.show_title(title, "")
	if warnings:
		banner.show_notice(warnings[0])
	if place.has_signal(&"hint_requested"):
		place.connect(&"hint_requested", banner.show_hint)
	note_zones(place)


## The clock is shown only where there is something to time.
func note_zones(place: Node3D) -> void:
	_is_timed = not place.find_children("*", "SurfTimerZone3D", true, false).is_empty()
	_refresh()


## A browser refuses to hand over the pointer on some events, and logs an error if asked.
func _can_capture_on(event: InputEvent) -> bool:
	return not OS.has_feature("web") or (event is InputEventKey and not event.is_action(&"menu"))


func _play() -> void:
	menu.hide()
	title_card.hide()
	_refresh()
	if not touch.visible:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _refresh() -> void:
	var is_playing: bool = not menu.visible and not title_card.visible
	hud.visible = is_playing
	hud.show_time = _is_timed
	hud.show_strafe_trainer = preferences.read("strafe_trainer")
	hud.speed_unit = (
		SurfHud.SpeedUnit.MAP_UNITS if preferences.read("map_units") else SurfHud.SpeedUnit.METERS
	)
	banner.shows_hints = is_playing and preferences.read("hints")
	banner.names_stick = touch.visible
	key_guide.visible = is_playing and preferences.read("key_guide") and not touch.visible
	standings.modulate.a = float(not menu.visible)
	(%Crosshair as Control).visible = is_playing
	(%MenuButton as Control).visible = is_playing and touch.visible
	(%Prompt as Label).text = "Tap to play" if touch.visible else "Click to play"


## A race cannot be paused, so there the menu only lets go of the player's keys.
func _pause_for_menu() -> void:
	var is_racing: bool = race.connection.is_open()
	get_tree().paused = menu.visible and not is_racing
	var is_steering: bool = player.control_mode == SurfCharacterBody3D.CONTROL_PLAYER
	if menu.visible and is_racing and is_steering:
		_holds_keys = true
		player.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
		player.command.move = Vector2.ZERO
		player.command.jump = false
		player.command.crouch = false
	elif _holds_keys and not (menu.visible and is_racing):
		_holds_keys = false
		player.control_mode = SurfCharacterBody3D.CONTROL_PLAYER


func _announce(standing: Standing, news: String) -> void:
	if standing.id != multiplayer.get_unique_id():
		banner.show_notice(news % standing.rider_name)


func _on_connection_changed() -> void:
	var is_racing: bool = race.connection.is_open()
	menu.set_racing(is_racing)
	key_guide.describe(player, _course != null, is_racing)
	if is_racing:
		menu.hide()
	_pause_for_menu()


func _on_menu_toggled() -> void:
	_pause_for_menu()
	if menu.visible:
		title_card.hide()
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_was_captured = false
	_refresh()


func _on_teleported() -> void:
	if _course == null:
		return
	var stage: Course.Stage = _course.stage_at(player.global_position)
	if stage.number != _stage:
		_stage = stage.number
		banner.show_title(stage.title, "Stage %d of %d" % [_stage, _course.stages.size()])
	banner.flash()


func _on_run_finished(time: float, difference: float) -> void:
	var lines: PackedStringArray = []
	if timer.is_practice():
		lines.append("Practice run")
	elif is_nan(difference) or difference < 0.0:
		lines.append(("New best  " + SurfRunTimer.format_difference(difference)).strip_edges())
	else:
		lines.append("%s on your best" % SurfRunTimer.format_difference(difference))
	if player.control_mode == SurfCharacterBody3D.CONTROL_PLAYER and not is_nan(autopilot_time):
		lines.append("%s on the autopilot" % SurfRunTimer.format_difference(time - autopilot_time))
	var respawn: String = SurfHud.get_key_name(player.action_respawn)
	lines.append(
		"Ride again from the menu" if touch.visible else "Press %s to ride again" % respawn
	)
	banner.show_title(SurfRunTimer.format_time(time), "\n".join(lines), 12.0)
