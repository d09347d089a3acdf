extends "part.gd"
## A bar that fills with the view's turn rate. The mark in the middle is the ideal rate.

## Within this share of the ideal rate, a strafe keeps 96% of the best gain.
const GOOD_MARGIN: float = 0.2
const PADDING: float = 7.0

## The turn rate over the ideal, or 0 on the ground.
var ratio: float = 0.0


func _process(_delta: float) -> void:
	if is_visible_in_tree() and has_subject():
		var ideal: float = meter.get_ideal_turn_rate()
		ratio = meter.get_turn_rate() / ideal if ideal > 0.0 else 0.0
		queue_redraw()


func _draw() -> void:
	var bar: Rect2 = Rect2(Vector2.ZERO, size).grow(-PADDING)
	var good: Rect2 = bar.grow_individual(-bar.size.x * (1.0 - GOOD_MARGIN) / 2.0, 0, 0, 0)
	good.size.x = bar.size.x * GOOD_MARGIN
	var filled: Rect2 = Rect2(bar.position, bar.size * Vector2(minf(ratio / 2.0, 1.0), 1.0))
	var fill: StringName = &"loss_color" if ratio > 1.0 else &"neutral_color"
	draw_rect(bar, color_of(&"track_color"))
	draw_rect(good, Color(color_of(&"gain_color"), 0.3))
	draw_rect(filled, color_of(&"gain_color" if absf(ratio - 1.0) <= GOOD_MARGIN else fill))
	draw_rect(Rect2(size.x / 2.0 - 1.0, 3.0, 2.0, size.y - 6.0), color_of(&"neutral_color"))
