extends Control
## Messages that fade: titles, hints, notices and problems. All are shown as plain text.

const FADE_TIME: float = 0.35
const HINT_TIME: float = 6.0
const NOTICE_TIME: float = 5.0
const PROBLEM_TIME: float = 15.0
const FLASH_OPACITY: float = 0.55

var player: SurfCharacterBody3D
## Off, a hint waits unseen until it is turned on.
var shows_hints: bool = true
## Whether hints speak of the touch stick instead of keys.
var names_stick: bool = false

var _hint: String
var _time_left: Dictionary[Control, float] = {}


func _process(delta: float) -> void:
	for card: Control in _time_left:
		var is_held: bool = card == %HintCard and not shows_hints
		if not is_held:
			_time_left[card] = maxf(_time_left[card] - delta, 0.0)
		card.visible = _time_left[card] > 0.0 and not is_held
		card.modulate.a = minf(_time_left[card] / FADE_TIME, 1.0)
	if (%HintCard as Control).visible:
		(%Hint as Label).text = _hint.format(_key_names())


func show_title(title: String, subtitle: String, duration: float = 2.5) -> void:
	(%Title as Label).text = title
	(%Subtitle as Label).text = subtitle
	(%Subtitle as Label).visible = not subtitle.is_empty()
	_time_left[%TitleBox as Control] = duration


## {forward}, {left}, {right} and {jump} in [param text] become the player's keys.
func show_hint(text: String) -> void:
	_hint = text
	_time_left[%HintCard as Control] = HINT_TIME


func show_notice(text: String) -> void:
	(%Notice as Label).text = text
	_time_left[%NoticeCard as Control] = NOTICE_TIME


func show_problem(text: String) -> void:
	(%Problem as Label).text = text
	_time_left[%ProblemCard as Control] = PROBLEM_TIME


func get_problem() -> String:
	return (%Problem as Label).text


## Softens the cut of a teleport.
func flash() -> void:
	_time_left[%Flash as Control] = FADE_TIME * FLASH_OPACITY


func clear_title() -> void:
	_time_left[%TitleBox as Control] = 0.0


func clear() -> void:
	for card: Control in [%TitleBox, %HintCard, %NoticeCard, %ProblemCard]:
		_time_left[card] = 0.0


func _key_names() -> Dictionary[String, String]:
	if names_stick:
		return {"forward": "forward", "left": "left", "right": "right", "jump": "jump"}
	return {
		"forward": SurfHud.get_key_name(player.action_forward),
		"left": SurfHud.get_key_name(player.action_left),
		"right": SurfHud.get_key_name(player.action_right),
		"jump": SurfHud.get_key_name(player.action_jump),
	}
