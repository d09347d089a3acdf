extends Control
## The pause menu: where to ride, and the settings.

signal resumed
signal place_chosen(path: String)
signal stage_chosen(number: int)
signal autopilot_chosen

const Choice := preload("choice.gd")
const Course := preload("res://course/course.gd")
const Places := preload("res://game/places.gd")
const Preferences := preload("res://game/preferences.gd")
const Presets := preload("res://game/presets.gd")
const Quality := preload("res://game/quality.gd")
const RaceForm := preload("race_form.gd")

## Each slider's title, and the format of its value.
const SLIDERS: Dictionary[String, Array] = {
	"sensitivity": ["Sensitivity", "%.2f"],
	"field_of_view": ["Field of view", "%d°"],
	"view_distance": ["View distance", "%d m"],
	"volume": ["Volume", "%d%%"],
}
const SWITCHES: Dictionary[String, String] = {
	"hints": "Hints",
	"key_guide": "Key guide",
	"ghost": "Ghost",
	"strafe_trainer": "Strafe trainer",
	"map_units": "Speed in map units",
	"invert_look": "Invert look",
}
const WIDEST: float = 840.0
## What the sheet's own margins and a gap around it take from the screen.
const SURROUND: Vector2 = Vector2(56, 48)
## A sheet narrower than this has one column, and one column of switches.
const TWO_COLUMNS: float = 680.0

## The control that edits each preference.
var editors: Dictionary[String, Control] = {}
## What was last said in one line, in full.
var details: String:
	set(value):
		details = value
		(%Details as Label).text = value
		(%DetailsPage as Button).visible = not value.is_empty()
		(%DetailsPage as Button).button_pressed = false

var _preferences: Preferences
var _readouts: Dictionary[String, Label] = {}
## Where a finger landed on a slider, and the value that it had.
var _grip: Vector2
var _gripped_value: float

@onready var race_form: RaceForm = %Race
@onready var _preset: Choice = %Preset
@onready var _quality: Choice = %Quality


func _ready() -> void:
	(%Resume as Button).pressed.connect(resumed.emit)
	_lead(%Autopilot, autopilot_chosen.emit)
	var pages: ButtonGroup = ButtonGroup.new()
	pages.allow_unpress = true
	for page: Button in [%RacePage, %DetailsPage]:
		page.button_group = pages
		page.toggled.connect(_show_page.unbind(1))
	($Room as Control).resized.connect(_fit)
	(%Columns as Control).minimum_size_changed.connect(_fit)
	for button: Button in %Stages.find_children("*", "Button"):
		_lead(button, stage_chosen.emit.bind(button.get_index() + 1))
	for path: String in Places.list():
		var button: Button = Button.new()
		button.text = Places.title(path)
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		_lead(button, place_chosen.emit.bind(path))
		%Places.add_child(button)
	(%Quit as Button).pressed.connect(get_tree().quit)
	(%Quit as Button).visible = not OS.has_feature("web")
	($Shade as Control).gui_input.connect(_on_shade_input)
	visibility_changed.connect(_on_visibility_changed)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event is InputEventJoypadButton and event.is_action_pressed(&"ui_cancel"):
		resumed.emit()


func edit(preferences: Preferences) -> void:
	_preferences = preferences
	for preset: String in SurfMovement.get_preset_names():
		_preset.add_item(Presets.title(preset))
	_preset.item_selected.connect(_on_preset_selected)
	editors["preset"] = _preset
	for choice: String in Quality.CHOICES:
		_quality.add_item(choice.capitalize())
	_quality.item_selected.connect(_on_quality_selected)
	editors["quality"] = _quality
	for key: String in SLIDERS:
		_add_slider(key)
	for key: String in SWITCHES:
		_add_switch(key)
	# Left to itself, down leads to whatever is nearest, which is often in the other column.
	var column: Array = editors.values().slice(0, 1 - SWITCHES.size())
	for index: int in column.size() - 1:
		var upper: Control = column[index]
		var lower: Control = column[index + 1]
		upper.focus_neighbor_bottom = lower.get_path()
		lower.focus_neighbor_top = upper.get_path()
	preferences.changed.connect(_show_values)
	# A drag that begins on a button must still scroll the sheet, and choose nothing.
	for button: Button in find_children("*", "Button", true, false):
		button.mouse_filter = MOUSE_FILTER_PASS
		button.action_mode = BaseButton.ACTION_MODE_BUTTON_RELEASE


## In a race, the server alone decides where and how anyone rides. Stage 1 asks it for a restart.
func set_racing(is_racing: bool) -> void:
	var later_stages: Array[Node] = %Stages.get_children().slice(1)
	for button: Button in later_stages + %Places.get_children() + [%Autopilot, _preset]:
		button.disabled = is_racing
	(%RacePage as Button).text = "This race" if is_racing else "Host or join a race"
	_show_values()


## Whether a list is open, in which case Escape belongs to it.
func is_choosing() -> bool:
	return _preset.popup.visible or _quality.popup.visible


func allow_dropping(is_allowed: bool) -> void:
	(%Drop as Control).visible = is_allowed


func _fit() -> void:
	var room: Vector2 = ($Room as Control).size - SURROUND
	var columns: BoxContainer = %Columns
	columns.vertical = room.x < TWO_COLUMNS
	(%Switches as GridContainer).columns = 1 if columns.vertical else 2
	var wanted: Vector2 = Vector2(WIDEST, columns.get_combined_minimum_size().y)
	(%Scroll as Control).custom_minimum_size = wanted.min(room)


## Makes [param button] do something and then return to the game.
func _lead(button: Button, action: Callable) -> void:
	button.pressed.connect(action)
	button.pressed.connect(resumed.emit)


func _add_slider(key: String) -> void:
	var title: Label = Label.new()
	title.text = SLIDERS[key][0]
	var slider: HSlider = HSlider.new()
	slider.min_value = Preferences.RANGES[key][0]
	slider.max_value = Preferences.RANGES[key][1]
	slider.step = Preferences.RANGES[key][2]
	slider.scrollable = false
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.size_flags_vertical = SIZE_FILL
	slider.mouse_filter = MOUSE_FILTER_PASS
	slider.value_changed.connect(_write.bind(key))
	slider.gui_input.connect(_on_slider_input.bind(slider))
	var readout: Label = Label.new()
	readout.custom_minimum_size = Vector2(64, 44)
	readout.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	readout.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	for cell: Control in [title, slider, readout]:
		%Sliders.add_child(cell)
	editors[key] = slider
	_readouts[key] = readout


func _add_switch(key: String) -> void:
	var button: CheckButton = CheckButton.new()
	button.text = SWITCHES[key]
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.toggled.connect(_write.bind(key))
	%Switches.add_child(button)
	editors[key] = button


func _write(value: Variant, key: String) -> void:
	_preferences.write(key, value)


func _show_values() -> void:
	var preset: String = Course.PRESET if _preset.disabled else _preferences.read("preset")
	_preset.select(SurfMovement.get_preset_names().find(preset))
	_quality.select(Quality.CHOICES.find(_preferences.read("quality")))
	for key: String in SLIDERS:
		(editors[key] as Range).set_value_no_signal(_preferences.read(key))
		_readouts[key].text = SLIDERS[key][1] % _preferences.read(key)
	for key: String in SWITCHES:
		(editors[key] as Button).set_pressed_no_signal(_preferences.read(key))


func _show_page() -> void:
	race_form.visible = (%RacePage as Button).button_pressed
	(%Details as Control).visible = (%DetailsPage as Button).button_pressed
	(%Settings as Control).visible = not (race_form.visible or (%Details as Control).visible)
	if (%Columns as BoxContainer).vertical and not (%Settings as Control).visible:
		await get_tree().process_frame
		await get_tree().process_frame
		(%Scroll as ScrollContainer).scroll_vertical = int(
			(%Columns.get_child(0) as Control).size.y
		)


## A finger that goes up or down from a slider means to scroll.
func _on_slider_input(event: InputEvent, slider: HSlider) -> void:
	var finger: InputEventMouse = event as InputEventMouse
	if finger == null or finger.device != InputEvent.DEVICE_ID_EMULATION:
		return
	var moved: Vector2 = (finger.global_position - _grip).abs()
	if finger is InputEventMouseButton:
		_grip = finger.global_position
		_gripped_value = slider.value
		slider.editable = true
	elif moved.y > maxf(moved.x, (%Scroll as ScrollContainer).scroll_deadzone):
		slider.value = _gripped_value
		slider.editable = false


func _on_quality_selected(index: int) -> void:
	_write(Quality.CHOICES[index], "quality")


func _on_preset_selected(index: int) -> void:
	_write(SurfMovement.get_preset_names()[index], "preset")


func _on_visibility_changed() -> void:
	if visible:
		_show_values()
		(%Resume as Button).grab_focus()
		# The sheet followed that focus before it was laid out.
		(%Scroll as Control).set_deferred(&"scroll_vertical", 0)


func _on_shade_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		resumed.emit()
