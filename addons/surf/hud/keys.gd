extends "part.gd"
## The keys that the last command held.

## A stick counts as a key from this far over.
const PRESSED: float = 0.3
const GAP: float = 3.0
## Forward, left, back, right, jump and crouch, on a grid of five by two.
const CELLS: Array[Rect2] = [
	Rect2(1, 0, 1, 1),
	Rect2(0, 1, 1, 1),
	Rect2(1, 1, 1, 1),
	Rect2(2, 1, 1, 1),
	Rect2(3, 0, 2, 1),
	Rect2(3, 1, 2, 1),
]
## For a direction whose key has a name too long to fit, or when no keyboard is in use.
const ARROWS: Array[String] = ["^", "<", "v", ">"]

var held: Array[bool] = [false, false, false, false, false, false]

var _has_keyboard: bool = not ["mobile", "web_android", "web_ios"].any(OS.has_feature)


func _input(event: InputEvent) -> void:
	var is_other: bool = (
		event is InputEventScreenTouch
		or event is InputEventJoypadButton
		or event is InputEventJoypadMotion
	)
	if event.is_pressed() and (is_other if _has_keyboard else event is InputEventKey):
		_has_keyboard = not _has_keyboard
		queue_redraw()


func _draw() -> void:
	if not has_subject():
		return
	var area: Rect2 = Rect2(Vector2.ZERO, size).grow(-2.0 * GAP)
	var cell: Vector2 = area.size / Vector2(5, 2)
	var boxes: Array[Rect2] = []
	for index: int in CELLS.size():
		var box: Rect2 = Rect2(
			area.position + CELLS[index].position * cell, CELLS[index].size * cell
		)
		boxes.append(box.grow(-GAP / 2.0))
		draw_rect(boxes[index], color_of(&"neutral_color" if held[index] else &"track_color"))
	# All the text after all the boxes, so that each is one draw call.
	var font: Font = get_theme_font(&"font", &"SurfHudNote")
	var font_size: int = get_theme_font_size(&"font_size", &"SurfHudNote")
	var baseline: float = (font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var labels: Array[String] = _labels()
	for index: int in boxes.size():
		var box: Rect2 = boxes[index]
		var start: Vector2 = Vector2(box.position.x, box.get_center().y + baseline)
		var ink: Color = color_of(&"pressed_text_color" if held[index] else &"neutral_color")
		draw_string(
			font, start, labels[index], HORIZONTAL_ALIGNMENT_CENTER, box.size.x, font_size, ink
		)


func _listen() -> void:
	body.stepped.connect(_on_stepped)
	# The body may not have bound its default keys yet.
	queue_redraw.call_deferred()


func _on_stepped(command: SurfCommand, _delta: float) -> void:
	var move: Vector2 = command.move
	var now: Array[bool] = [
		move.y < -PRESSED,
		move.x < -PRESSED,
		move.y > PRESSED,
		move.x > PRESSED,
		command.jump,
		command.crouch,
	]
	if now != held:
		held = now
		queue_redraw()


func _labels() -> Array[String]:
	var labels: Array[String] = []
	for action: StringName in [
		body.action_forward, body.action_left, body.action_back, body.action_right
	]:
		var key: String = key_name(action)
		labels.append(key if _has_keyboard and key.length() == 1 else ARROWS[labels.size()])
	labels.append_array([tr("Jump"), tr("Crouch")])
	return labels
