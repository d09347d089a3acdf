extends Control
## The pause menu: where to ride, and the settings.

signal resumed
signal place_chosen(path: String)
signal stage_chosen(number: int)
signal autopilot_chosen

const Course := preload("res://course/course.gd")
const Places := preload("res://game/places.gd")
const Preferences := preload("res://game/preferences.gd")
const Presets := preload("res://game/presets.gd")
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

## The control that edits each preference.
var editors: Dictionary[String, Control] = {}

var _preferences: Preferences
var _readouts: Dictionary[String, Label] = {}

@onready var race_form: RaceForm = %Race
@onready var _preset: OptionButton = %Preset


func _ready() -> void:
	(%Resume as Button).pressed.connect(resumed.emit)
	_lead(%Autopilot, autopilot_chosen.emit)
	(%RacePage as Button).toggled.connect(_on_race_page_toggled)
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


func edit(preferences: Preferences) -> void:
	_preferences = preferences
	for preset: String in SurfMovement.get_preset_names():
		_preset.add_item(Presets.title(preset))
	_preset.item_selected.connect(_on_preset_selected)
	editors["preset"] = _preset
	for key: String in SLIDERS:
		_add_slider(key)
	for key: String in SWITCHES:
		_add_switch(key)
	preferences.changed.connect(_show_values)


## In a race, the server alone decides where and how anyone rides. Stage 1 asks it for a restart.
func set_racing(is_racing: bool) -> void:
	var later_stages: Array[Node] = %Stages.get_children().slice(1)
	for button: Button in later_stages + %Places.get_children() + [%Autopilot, _preset]:
		button.disabled = is_racing
	(%RacePage as Button).text = "This race" if is_racing else "Host or join a race"
	_show_values()


## Whether the list of presets is open, in which case Escape belongs to it.
func is_choosing() -> bool:
	return _preset.get_popup().visible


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
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.size_flags_vertical = SIZE_FILL
	slider.value_changed.connect(_write.bind(key))
	var readout: Label = Label.new()
	readout.custom_minimum_size = Vector2(72, 36)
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
	for key: String in SLIDERS:
		(editors[key] as Range).set_value_no_signal(_preferences.read(key))
		_readouts[key].text = SLIDERS[key][1] % _preferences.read(key)
	for key: String in SWITCHES:
		(editors[key] as Button).set_pressed_no_signal(_preferences.read(key))


func _on_race_page_toggled(is_on: bool) -> void:
	race_form.visible = is_on
	(%Settings as Control).visible = not is_on


func _on_preset_selected(index: int) -> void:
	_write(SurfMovement.get_preset_names()[index], "preset")


func _on_visibility_changed() -> void:
	if visible:
		_show_values()
		(%Resume as Button).grab_focus()


func _on_shade_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		resumed.emit()
