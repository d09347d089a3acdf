extends Control
## Messages that fade: titles, hints, notices and problems. All are shown as plain text.

const Prompts := preload("prompts.gd")

const FADE_TIME: float = 0.35
const HINT_TIME: float = 6.0
const NOTICE_TIME: float = 5.0
const PROBLEM_TIME: float = 15.0
const FLASH_OPACITY: float = 0.55
## What a card adds to the width of its text.
const CARD_PADDING: float = 32.0

var prompts: Prompts
## Off, a hint waits unseen until it is turned on.
var shows_hints: bool = true

var _hint: String
var _room: float = 0.0
var _time_left: Dictionary[Control, float] = {}


func _process(delta: float) -> void:
	for card: Control in _time_left:
		var is_held: bool = card == %HintCard and not shows_hints
		if not is_held:
			_time_left[card] = maxf(_time_left[card] - delta, 0.0)
		card.visible = _time_left[card] > 0.0 and not is_held
		card.modulate.a = minf(_time_left[card] / FADE_TIME, 1.0)
	if (%HintCard as Control).visible:
		(%Hint as Label).text = prompts.fill(_hint)
	for label: Label in [%Problem, %Notice, %Hint, %Title, %Subtitle]:
		if label.is_visible_in_tree():
			_fit(label)


## Cards hang from the top of [param area], and are no wider.
func lay_cards_in(area: Rect2) -> void:
	var cards: Control = %Cards
	cards.offset_left = area.position.x
	cards.offset_right = area.end.x
	cards.offset_top = area.position.y
	_room = area.size.x - CARD_PADDING


func show_title(title: String, subtitle: String, duration: float = 2.5) -> void:
	(%Title as Label).text = title
	(%Subtitle as Label).text = subtitle
	(%Subtitle as Label).visible = not subtitle.is_empty()
	_time_left[%TitleBox as Control] = duration


## Words in braces, such as {forward}, become the player's controls.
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


## All but the hint.
func clear_news() -> void:
	for card: Control in [%TitleBox, %NoticeCard, %ProblemCard]:
		_time_left[card] = 0.0


func clear() -> void:
	clear_news()
	_time_left[%HintCard as Control] = 0.0


## A label that wraps has no width of its own.
func _fit(label: Label) -> void:
	var font: Font = label.get_theme_font(&"font")
	var wanted: Vector2 = font.get_multiline_string_size(
		label.text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, label.get_theme_font_size(&"font_size")
	)
	label.custom_minimum_size.x = minf(wanted.x + 1.0, _room)
