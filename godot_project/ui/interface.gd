extends CanvasLayer
## Everything drawn over the game, and the mouse pointer: captured in play, free in the menu.

const Banner := preload("banner.gd")
const Course := preload("res://course/course.gd")
const KeyGuide := preload("key_guide.gd")
const Layout := preload("layout.gd")
const Loading := preload("loading.gd")
const Menu := preload("menu.gd")
const Preferences := preload("res://game/preferences.gd")
const Prompts := preload("prompts.gd")
const Race := preload("res://race/race.gd")
const Screen := preload("screen.gd")
const Standing := preload("res://race/standing.gd")
const Standings := preload("standings.gd")

const SEE_DETAILS: String = " The menu has the details."
## How far a drag across the screen's shorter side turns the view, for each unit of sensitivity.
const TURN_PER_SCREEN: float = PI * 0.3

@export var player: SurfCharacterBody3D
@export var timer: SurfRunTimer
@export var preferences: Preferences
@export var race: Race

## The time to beat, or NAN where the autopilot has none.
var autopilot_time: float = NAN

var _place: Node3D
var _course: Course
var _stage: int = 1
var _is_timed: bool = false
var _was_captured: bool = false
## Whether the menu has taken the keys from a player who is still racing.
var _holds_keys: bool = false

@onready var prompts: Prompts = %Prompts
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
	banner.prompts = prompts
	key_guide.prompts = prompts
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
	menu.resumed.connect(play)
	title_card.visibility_changed.connect(_on_title_toggled)
	prompts.changed.connect(_name_controls)
	(%MenuButton as Control).gui_input.connect(_on_button_touched.bind(&"menu"))
	(%RestartButton as Control).gui_input.connect(_on_button_touched.bind(player.action_respawn))
	get_window().size_changed.connect(_fit_screen)
	_fit_screen()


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
		hud.visible and is_steering and not is_captured and prompts.device == Prompts.Device.KEYS
	)
	if touch.visible:
		touch.extra_buttons = _touch_buttons()
	# A player's own thumbs show what they hold.
	if hud.show_keys == (touch.visible and is_steering):
		hud.show_keys = not hud.show_keys
		_arrange()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and _was_captured:
		menu.show()


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu") and not menu.is_choosing():
		if not menu.visible:
			menu.show()
		elif OS.has_feature("web"):
			# A browser refuses to hand over the pointer on Escape, and logs an error if asked.
			menu.hide()
		else:
			play()
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if menu.visible or not event.is_pressed():
		return
	var is_click: bool = (
		event is InputEventMouseButton and event.device != InputEvent.DEVICE_ID_EMULATION
	)
	var is_start: bool = event is InputEventJoypadButton or event.is_action(&"ui_text_newline")
	if (
		is_click and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED
		or title_card.visible and is_start
	):
		play()
		get_viewport().set_input_as_handled()
	elif title_card.visible and event is InputEventScreenTouch:
		play()


## Holds the player still behind the title, unless they already have the pointer.
func wait_for_player() -> void:
	menu.hide()
	title_card.visible = Input.mouse_mode != Input.MOUSE_MODE_CAPTURED


func play() -> void:
	menu.hide()
	title_card.hide()
	if prompts.device == Prompts.Device.KEYS:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


## Introduces a place that has just been opened. [param warnings] are for those who ask.
func present(place: Node3D, title: String, warnings: String) -> void:
	_place = place
	_course = place as Course
	_stage = 1
	key_guide.place = place
	banner.clear()
	menu.details = warnings
	if _course == null:
		banner.show_title(title, "")
	if warnings:
		banner.show_notice("Parts of this map are left out." + SEE_DETAILS)
	if place.has_signal(&"hint_requested"):
		place.connect(&"hint_requested", banner.show_hint)
	note_zones("")
	# By then the place has added its abilities, and they their actions.
	_name_controls.call_deferred()


## One plain line, with the [param details] left in the menu.
func show_problem(line: String, details: String) -> void:
	banner.show_problem(line + SEE_DETAILS)
	menu.details = details


## The clock is shown only where there is something to time.
func note_zones(news: String) -> void:
	_is_timed = not _place.find_children("*", "SurfTimerZone3D", true, false).is_empty()
	if news:
		banner.show_notice(news)
	_refresh()


func _fit_screen() -> void:
	var window: Window = get_window()
	var size: Vector2i = Screen.size_for(window.size, DisplayServer.screen_get_scale())
	if window.content_scale_size != size:
		window.content_scale_size = size
	_refresh()


func _arrange() -> void:
	Layout.arrange(self, Screen.safe_area(get_window()))
	var turn: float = TURN_PER_SCREEN * preferences.read("sensitivity")
	touch.look_sensitivity = turn * maxf(touch.size.y / touch.size.x, 1.0)


func _name_controls() -> void:
	key_guide.describe(player, _course != null, race.connection.is_open())
	if is_instance_valid(_place) and _place.has_method(&"name_controls"):
		_place.call(&"name_controls", prompts)
	_refresh()


## What can be done here and now, besides moving, jumping and crouching.
func _touch_buttons() -> Dictionary[StringName, String]:
	var actions: Array[StringName] = []
	if is_instance_valid(_place) and _place.get(&"has_rockets"):
		actions.append(&"fire_rocket")
	if is_instance_valid(_place) and _place.has_node(^"Logic"):
		actions.append(player.action_use)
	for child: Node in player.get_children():
		var ability: SurfAbility = child as SurfAbility
		if ability != null and ability.enabled and ability.action:
			actions.append(ability.action)
	var buttons: Dictionary[StringName, String] = {}
	for action: StringName in actions:
		buttons[action] = Prompts.caption(action)
	return buttons


func _refresh() -> void:
	var is_playing: bool = not menu.visible and not title_card.visible
	var is_touch: bool = prompts.device == Prompts.Device.TOUCH
	hud.visible = is_playing
	hud.show_time = _is_timed
	hud.show_strafe_trainer = preferences.read("strafe_trainer")
	hud.speed_unit = (
		SurfHud.SpeedUnit.MAP_UNITS if preferences.read("map_units") else SurfHud.SpeedUnit.METERS
	)
	touch.visible = is_playing and is_touch
	banner.shows_hints = is_playing and preferences.read("hints")
	var room: Vector2 = Screen.safe_area(get_window()).size
	var has_room: bool = room.x > Layout.NARROW and room.y > Layout.SHORT
	key_guide.visible = is_playing and preferences.read("key_guide") and not is_touch and has_room
	standings.modulate.a = float(not menu.visible)
	(%Crosshair as Control).visible = is_playing
	(%Corner as Control).visible = is_touch and not menu.visible
	(%RestartButton as Control).visible = is_playing
	(%Prompt as Label).text = prompts.pick("Click to play", "Tap to play", "Press A to play")
	(%Advice as Label).text = prompts.fill(
		(
			"New to surfing? Press {menu} and watch the autopilot."
			if not is_touch
			else "New to surfing? Tap Menu, at the top right, and watch the autopilot."
		)
	)
	menu.allow_dropping(not is_touch)
	_arrange()


## A button hears only the first finger as a click, and that one may be on the stick.
func _on_button_touched(event: InputEvent, action: StringName) -> void:
	if event is InputEventScreenTouch and event.is_pressed():
		for pressed: bool in [true, false]:
			var press: InputEventAction = InputEventAction.new()
			press.action = action
			press.pressed = pressed
			Input.parse_input_event(press)


func _on_title_toggled() -> void:
	player.control_mode = (
		SurfCharacterBody3D.CONTROL_MANUAL
		if title_card.visible
		else SurfCharacterBody3D.CONTROL_PLAYER
	)
	_refresh()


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
	title_card.hide()
	_name_controls()
	if is_racing:
		menu.hide()
	_pause_for_menu()


func _on_menu_toggled() -> void:
	if menu.visible:
		title_card.hide()
		banner.clear_news()
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_was_captured = false
	_pause_for_menu()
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
	var is_steering: bool = player.control_mode == SurfCharacterBody3D.CONTROL_PLAYER
	if is_steering and not timer.is_practice() and not is_nan(autopilot_time):
		lines.append("%s on the autopilot" % SurfRunTimer.format_difference(time - autopilot_time))
	lines.append(prompts.fill("Press {restart} to ride again"))
	banner.show_title(SurfRunTimer.format_time(time), "\n".join(lines), 12.0)
