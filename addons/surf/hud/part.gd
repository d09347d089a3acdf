extends PanelContainer
## What the parts of the HUD share: the nodes that they follow, units and colours.

const DEFAULT_THEME: Theme = preload("theme.tres")
const THEME_TYPE: StringName = &"SurfHud"
const METERS_PER_MAP_UNIT: float = 0.0254
## Other display servers log an error when asked about the keyboard's layout.
const SERVERS_WITH_LAYOUTS: Array[String] = ["Windows", "macOS", "X11", "Wayland"]

var in_map_units: bool = false
var body: SurfCharacterBody3D
var timer: SurfRunTimer
var meter: SurfStrafeMeter


static func key_name(action: StringName) -> String:
	if not InputMap.has_action(action):
		return ""
	for event: InputEvent in InputMap.action_get_events(action):
		var key: InputEventKey = event as InputEventKey
		if key == null:
			continue
		var code: Key = key.physical_keycode
		if code == KEY_NONE:
			code = key.keycode
		elif DisplayServer.get_name() in SERVERS_WITH_LAYOUTS:
			code = DisplayServer.keyboard_get_keycode_from_physical(code)
		return OS.get_keycode_string(code)
	return ""


func follow(new_body: SurfCharacterBody3D, new_timer: SurfRunTimer, by: SurfStrafeMeter) -> void:
	for link: Dictionary in get_incoming_connections():
		var source: Signal = link["signal"]
		if source.get_object() in [body, timer, meter]:
			source.disconnect(link["callable"])
	body = new_body
	timer = new_timer
	meter = by
	if has_subject():
		_listen()


func has_subject() -> bool:
	return is_instance_valid(body)


## A theme that leaves out one of the HUD's own colours gets the default, not black.
func color_of(item: StringName) -> Color:
	if has_theme_color(item, THEME_TYPE):
		return get_theme_color(item, THEME_TYPE)
	return DEFAULT_THEME.get_color(item, THEME_TYPE)


## Green for a gain, red for a loss, and neutral within [param margin] of neither.
func trend_color(gain: float, margin: float) -> Color:
	if is_nan(gain) or absf(gain) <= margin:
		return color_of(&"neutral_color")
	return color_of(&"gain_color" if gain > 0.0 else &"loss_color")


func format_speed(speed: float) -> String:
	return "%.0f" % (speed / METERS_PER_MAP_UNIT) if in_map_units else "%.1f" % speed


## Connects to the signals that this part needs.
func _listen() -> void:
	pass
