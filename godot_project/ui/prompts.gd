extends Node
## Knows which device the player last used, and what its controls are called.

signal changed

enum Device { KEYS, TOUCH, GAMEPAD }

## A stick counts as used from this far over.
const PUSHED: float = 0.5
## The action behind each word in braces. On a touch screen its button has the word as its caption.
const ACTIONS: Dictionary[String, StringName] = {
	"forward": &"surf_forward",
	"back": &"surf_back",
	"left": &"surf_left",
	"right": &"surf_right",
	"jump": &"surf_jump",
	"crouch": &"surf_crouch",
	"use": &"surf_use",
	"restart": &"surf_respawn",
	"sprint": &"surf_sprint",
	"walk": &"surf_walk",
	"dash": &"surf_dash",
	"grapple": &"surf_grapple",
	"rocket": &"fire_rocket",
	"menu": &"menu",
}
const DIRECTIONS: Array[String] = ["forward", "back", "left", "right"]
const BUTTONS: Dictionary[JoyButton, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_BACK: "Back",
	JOY_BUTTON_START: "Start",
	JOY_BUTTON_LEFT_STICK: "L3",
	JOY_BUTTON_RIGHT_STICK: "R3",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
	JOY_BUTTON_DPAD_UP: "D-pad up",
	JOY_BUTTON_DPAD_DOWN: "D-pad down",
	JOY_BUTTON_DPAD_LEFT: "D-pad left",
	JOY_BUTTON_DPAD_RIGHT: "D-pad right",
}
const TRIGGERS: Dictionary[JoyAxis, String] = {
	JOY_AXIS_TRIGGER_LEFT: "LT", JOY_AXIS_TRIGGER_RIGHT: "RT"
}

var device: Device = (
	Device.TOUCH if ["mobile", "web_android", "web_ios"].any(OS.has_feature) else Device.KEYS
)


func _input(event: InputEvent) -> void:
	var used: Device = _device_of(event)
	if used != device:
		device = used
		changed.emit()


## Of three wordings, the one for the device in use.
func pick(for_keys: String, for_touch: String, for_gamepad: String) -> String:
	return [for_keys, for_touch, for_gamepad][device]


## Puts the player's own controls in place of words in braces, such as {jump}.
func fill(text: String) -> String:
	for word: String in ACTIONS:
		if "{%s}" % word in text:
			var is_stick: bool = word in DIRECTIONS and device != Device.KEYS
			text = text.format({word: word if is_stick else name_of(ACTIONS[word])})
	return text


## Empty if the device in use has nothing for [param action].
func name_of(action: StringName) -> String:
	if device == Device.TOUCH:
		return caption(action)
	if not InputMap.has_action(action):
		return ""
	var events: Array[InputEvent] = InputMap.action_get_events(action)
	if device == Device.KEYS:
		var click: InputEventMouseButton = events[0] as InputEventMouseButton if events else null
		var is_click: bool = click != null and click.button_index == MOUSE_BUTTON_LEFT
		return "Left mouse" if is_click else SurfHud.get_key_name(action)
	for event: InputEvent in events:
		if event is InputEventJoypadButton:
			return BUTTONS.get((event as InputEventJoypadButton).button_index, "")
		if event is InputEventJoypadMotion:
			return TRIGGERS.get((event as InputEventJoypadMotion).axis, "")
	return ""


static func caption(action: StringName) -> String:
	var word: Variant = ACTIONS.find_key(action)
	return str(word).capitalize() if word != null else ""


func _device_of(event: InputEvent) -> Device:
	var motion: InputEventJoypadMotion = event as InputEventJoypadMotion
	if motion != null:
		return Device.GAMEPAD if absf(motion.axis_value) > PUSHED else device
	if not event.is_pressed() or event.device == InputEvent.DEVICE_ID_EMULATION:
		return device
	if event is InputEventScreenTouch:
		return Device.TOUCH
	if event is InputEventJoypadButton:
		return Device.GAMEPAD
	# A phone's own keyboard types into the race form.
	var is_typing: bool = get_viewport().gui_get_focus_owner() is LineEdit
	var is_key: bool = event is InputEventKey and not is_typing
	return Device.KEYS if is_key or event is InputEventMouseButton else device
