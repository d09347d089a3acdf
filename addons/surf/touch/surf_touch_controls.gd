@icon("icon.svg")
class_name SurfTouchControls
extends Control
## Moves, turns and jumps a [SurfCharacterBody3D] from a touch screen.
##
## A finger on the left half is a stick, centred where it lands. A finger on the right half looks
## around, and also jumps or crouches if it landed on that button. Add it under the body, or
## anywhere with [member body] set.

## What a finger is doing.
enum Role { MOVE, LOOK, JUMP, CROUCH, EXTRA }

const _OVERLAY := preload("../hud/overlay.gd")
## The share of the stick's reach that does nothing.
const _DEAD_ZONE: float = 0.2
## Within this angle of an axis the stick is straight along it, because a little forward with a
## sideways push drops a surfer off the ramp.
const _AXIS_SNAP: float = PI / 6.0
const _MARGIN: float = 44.0
## The width of a small button and the distance between two, in reaches of the stick.
const _SMALL: float = 1.1
const _PITCH: float = 1.2
const _SMALLEST_TEXT: int = 14

## The body to control. Unset, it is the nearest ancestor that is one.
@export var body: SurfCharacterBody3D
## Appear at the first touch and hide at the first key press. Off, [member CanvasItem.visible] is
## yours to set.
@export var auto_show: bool = true
## How far the view turns for a drag as long as this control is tall.
@export_range(10.0, 720.0, 1.0, "radians_as_degrees") var look_sensitivity: float = PI * 0.75
## Adds a crouch button beside the jump button.
@export var show_crouch: bool = false:
	set(value):
		show_crouch = value
		queue_redraw()
## More buttons, in rows above the jump button: the action that each presses, and its caption.
@export var extra_buttons: Dictionary[StringName, String] = {}:
	set(value):
		if value != extra_buttons:
			queue_redraw()
		extra_buttons = value
## The reach of the stick. The buttons are sized to match.
@export_range(20.0, 200.0, 1.0, "suffix:px") var radius: float = 84.0:
	set(value):
		radius = maxf(value, 1.0)
		queue_redraw()
## The color of the stick's base and of the buttons.
@export var color: Color = Color(0.063, 0.102, 0.18, 0.55):
	set(value):
		color = value
		queue_redraw()

var _roles: Dictionary[int, Role] = {}
## The action under each finger that is on an extra button.
var _extras: Dictionary[int, StringName] = {}
var _stick_center: Vector2
var _stick: Vector2
## Only actions pressed here are released here, so keys keep working alongside.
var _pressed: Array[StringName] = []


func _ready() -> void:
	_OVERLAY.lay_over_game(self)
	var ancestor: Node = get_parent()
	while body == null and ancestor != null:
		body = ancestor as SurfCharacterBody3D
		ancestor = ancestor.get_parent()
	if auto_show:
		visible = ["mobile", "web_android", "web_ios"].any(OS.has_feature)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PAUSED, NOTIFICATION_EXIT_TREE, NOTIFICATION_APPLICATION_FOCUS_OUT:
			_let_go()
		NOTIFICATION_VISIBILITY_CHANGED:
			_let_go()


func _input(event: InputEvent) -> void:
	if (
		auto_show
		and event.is_pressed()
		and (event is InputEventScreenTouch or event is InputEventKey)
	):
		visible = event is InputEventScreenTouch
	# A finger is followed here, where no other control can swallow its release.
	var touch: InputEventScreenTouch = event as InputEventScreenTouch
	if touch != null and not touch.pressed and _roles.erase(touch.index):
		_release_extra(touch.index)
		_update_actions()
	var drag: InputEventScreenDrag = event as InputEventScreenDrag
	if drag != null and _roles.has(drag.index):
		_on_drag(make_input_local(drag))


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventScreenTouch or not event.is_pressed() or not is_visible_in_tree():
		return
	var touch: InputEventScreenTouch = make_input_local(event)
	if not Rect2(Vector2.ZERO, size).has_point(touch.position):
		return
	_release_extra(touch.index)
	_roles[touch.index] = _role_at(touch.position)
	for index: int in extra_buttons.size():
		if _extra_button(index).has_point(touch.position):
			_roles[touch.index] = Role.EXTRA
			_extras[touch.index] = extra_buttons.keys()[index]
			_send(_extras[touch.index], true)
	if _roles[touch.index] == Role.MOVE:
		_stick_center = touch.position
		_stick = Vector2.ZERO
	_update_actions()


func _draw() -> void:
	var is_moving: bool = Role.MOVE in _roles.values()
	var center: Vector2 = _stick_center if is_moving else _resting_stick()
	var knob: Vector2 = center + _stick * radius if is_moving else center
	draw_circle(center, radius, color, true, -1.0, true)
	draw_circle(knob, radius * 0.42, Color(Color.WHITE, 0.8), true, -1.0, true)
	_draw_button(Role.JUMP, Vector2.UP)
	if show_crouch:
		_draw_button(Role.CROUCH, Vector2.DOWN)
	for index: int in extra_buttons.size():
		_draw_extra_button(index)


func _draw_extra_button(index: int) -> void:
	var button: Rect2 = _extra_button(index)
	var action: StringName = extra_buttons.keys()[index]
	var is_held: bool = action in _extras.values()
	var face: Color = Color(Color.WHITE, 0.8) if is_held else color
	draw_circle(button.get_center(), button.size.x / 2.0, face, true, -1.0, true)
	var font: Font = get_theme_default_font()
	var font_size: int = maxi(int(radius / 4.5), _SMALLEST_TEXT)
	var drop: float = (font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	draw_string(
		font,
		Vector2(button.position.x, button.get_center().y + drop),
		tr(extra_buttons[action]),
		HORIZONTAL_ALIGNMENT_CENTER,
		button.size.x,
		font_size,
		color if is_held else Color.WHITE
	)


func _draw_button(role: Role, pointing: Vector2) -> void:
	var button: Rect2 = _button(role)
	var center: Vector2 = button.get_center()
	var is_held: bool = role in _roles.values()
	var arm: float = button.size.x * 0.18
	var tip: Vector2 = center + pointing * arm * 0.6
	var arrow: PackedVector2Array = [
		tip + (Vector2.LEFT - pointing) * arm, tip, tip + (Vector2.RIGHT - pointing) * arm
	]
	var face: Color = Color(Color.WHITE, 0.8) if is_held else color
	draw_circle(center, button.size.x / 2.0, face, true, -1.0, true)
	draw_polyline(arrow, color if is_held else Color.WHITE, arm / 4.0, true)


## Smaller controls keep closer to the edges, so that they fit side by side on an upright phone.
func _margin() -> float:
	return minf(radius * 0.53, _MARGIN)


func _resting_stick() -> Vector2:
	return Vector2(_margin() + radius, size.y - _margin() - radius)


func _button(role: Role) -> Rect2:
	var corner: Vector2 = size - Vector2.ONE * _margin()
	if role == Role.JUMP:
		return Rect2(corner, Vector2.ONE * radius * -1.6).abs()
	return Rect2(corner + Vector2.LEFT * radius * 1.9, Vector2.ONE * radius * -_SMALL).abs()


## Rows fill from the right, and stay in the right half.
func _extra_button(index: int) -> Rect2:
	var per_row: int = maxi(int((size.x / 2.0 - _margin()) / (radius * _PITCH)), 1)
	var cell: Vector2 = Vector2(index % per_row, floorf(float(index) / per_row))
	var first: Vector2 = size - Vector2(_margin(), _margin() + radius * 1.7)
	return Rect2(first - cell * radius * _PITCH, Vector2.ONE * radius * -_SMALL).abs()


func _release_extra(finger: int) -> void:
	if _extras.has(finger):
		_send(_extras[finger], false)
		_extras.erase(finger)


## As an event, so that a game's own input handlers hear it too.
func _send(action: StringName, pressed: bool) -> void:
	if InputMap.has_action(action):
		var event: InputEventAction = InputEventAction.new()
		event.action = action
		event.pressed = pressed
		Input.parse_input_event(event)


func _role_at(point: Vector2) -> Role:
	if _button(Role.JUMP).has_point(point):
		return Role.JUMP
	if show_crouch and _button(Role.CROUCH).has_point(point):
		return Role.CROUCH
	if point.x < size.x / 2.0 and Role.MOVE not in _roles.values():
		return Role.MOVE
	return Role.LOOK


func _on_drag(drag: InputEventScreenDrag) -> void:
	if _roles[drag.index] == Role.MOVE:
		_stick = ((drag.position - _stick_center) / radius).limit_length()
		_update_actions()
	elif is_instance_valid(body) and body.control_mode == SurfCharacterBody3D.CONTROL_PLAYER:
		body.look_by(drag.relative / size.y * look_sensitivity)


func _let_go() -> void:
	for finger: int in _extras.keys():
		_release_extra(finger)
	_roles.clear()
	_update_actions()


func _update_actions() -> void:
	queue_redraw()
	var strengths: Dictionary[StringName, float] = _action_strengths()
	for action: StringName in _pressed:
		if strengths.get(action, 0.0) <= 0.0:
			Input.action_release(action)
	_pressed.clear()
	for action: StringName in strengths:
		if strengths[action] > 0.0 and InputMap.has_action(action):
			Input.action_press(action, strengths[action])
			_pressed.append(action)


func _action_strengths() -> Dictionary[StringName, float]:
	if not is_instance_valid(body):
		return {}
	var held: Array = _roles.values()
	var move: Vector2 = _snapped_stick() if Role.MOVE in held else Vector2.ZERO
	return {
		body.action_left: -move.x,
		body.action_right: move.x,
		body.action_forward: -move.y,
		body.action_back: move.y,
		body.action_jump: float(Role.JUMP in held),
		body.action_crouch: float(Role.CROUCH in held),
	}


func _snapped_stick() -> Vector2:
	if _stick.length() < _DEAD_ZONE:
		return Vector2.ZERO
	var axis: Vector2 = Vector2.from_angle(snappedf(_stick.angle(), PI / 2.0)).round()
	return axis * _stick.length() if absf(_stick.angle_to(axis)) < _AXIS_SNAP else _stick
