extends RefCounted
## Fits the interface to the screen, so that one of its units is never less than one of the screen's
## own points.

## The interface grows on a window larger than this, in points.
const DESIGN: Vector2 = Vector2(1280, 720)
## It shrinks only on a window with a side shorter than any phone's.
const SHORTEST_SIDE: float = 320.0


## The size in the interface's units of a window of [param pixels].
static func size_for(pixels: Vector2, pixels_per_point: float) -> Vector2i:
	var points: Vector2 = pixels.max(Vector2.ONE) / pixels_per_point
	var growth: float = maxf(minf(points.x / DESIGN.x, points.y / DESIGN.y), 1.0)
	return Vector2i(points / minf(growth, minf(points.x, points.y) / SHORTEST_SIDE))


## The part of [param window] that no notch covers, in the interface's units. A browser keeps the
## whole page clear of notches by itself.
static func safe_area(window: Window) -> Rect2:
	var all: Rect2 = window.get_visible_rect()
	if not OS.has_feature("mobile"):
		return all
	var to_units: Transform2D = window.get_final_transform().affine_inverse()
	return all.intersection(to_units * Rect2(DisplayServer.get_display_safe_area()))
