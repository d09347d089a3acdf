extends RefCounted
## Places the parts of the interface for a wide window, a phone on its side, or an upright one.

const Banner := preload("banner.gd")
const Standings := preload("standings.gd")

const MARGIN: float = 20.0
## What the clock takes at the top left, and the touch screen's buttons at the top right.
const CLOCK: Vector2 = Vector2(256, 160)
const CORNER: Vector2 = Vector2(132, 124)
## What the stick and the jump button take at the bottom of a phone.
const THUMBS: float = 150.0
## A screen narrower than this has its messages under the clock, and not beside it.
const NARROW: float = 640.0
## One with a side shorter than this is a phone's.
const SHORT: float = 560.0
const WIDE: float = 1100.0


## [param interface] knows the parts by their unique names.
static func arrange(interface: Node, area: Rect2) -> void:
	var part: Callable = func(title: String) -> Control: return interface.get_node("%" + title)
	var hud: SurfHud = part.call("Hud")
	var touch: SurfTouchControls = part.call("Touch")
	var banner: Banner = part.call("Banner")
	var is_narrow: bool = area.size.x < NARROW
	var is_phone: bool = minf(area.size.x, area.size.y) < SHORT
	var hud_area: Rect2 = area
	if is_narrow and touch.visible:
		hud_area.size = Vector2(area.size.x if hud.show_keys else CLOCK.x, area.size.y - THUMBS)
	_cover(hud, hud_area)
	for control: Control in [touch, banner, part.call("Overlay"), part.call("Menu/Room")]:
		_cover(control, area)
	touch.radius = 56.0 if is_phone else 84.0
	banner.lay_cards_in(_card_area(area.size))
	var standings: Standings = part.call("Standings")
	standings.is_brief = is_phone
	var is_under_cards: bool = is_narrow or (area.size.x < WIDE and not touch.visible)
	standings.offset_top = area.size.y * 0.45 if is_under_cards else CORNER.y
	if is_narrow and is_phone:
		standings.offset_top = CLOCK.y
	standings.offset_bottom = standings.offset_top
	for control: Control in [standings, part.call("Corner")]:
		control.offset_right = -MARGIN * (0.25 if is_narrow else 1.0)
		control.offset_left = control.offset_right
	part.call("Title").add_theme_font_size_override(&"font_size", 32 if is_phone else 44)
	(part.call("TitleRow") as BoxContainer).vertical = is_narrow
	part.call("TitleRow").add_theme_constant_override(&"separation", 0 if is_narrow else 40)
	part.call("Logo").add_theme_font_size_override(&"font_size", 64 if is_phone else 132)
	var advice: Control = part.call("Advice")
	advice.custom_minimum_size.x = minf(area.size.x - 2.0 * MARGIN, 400.0 if is_phone else 480.0)


static func _card_area(size: Vector2) -> Rect2:
	if size.x < NARROW:
		return Rect2(MARGIN / 2.0, CLOCK.y, size.x - MARGIN, 0.0)
	return Rect2(CLOCK.x, MARGIN, size.x - CLOCK.x - (CLOCK.x if size.x > WIDE else CORNER.x), 0.0)


static func _cover(control: Control, area: Rect2) -> void:
	control.set_anchors_preset(Control.PRESET_TOP_LEFT)
	control.position = area.position
	control.size = area.size
