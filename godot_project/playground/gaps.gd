@tool
extends "station.gd"
## Two gaps: one exactly as wide as the hull, and one a little narrower.

const TOO_NARROW_BY: float = 0.02


func fit(movement: SurfMovement) -> void:
	var left: Block = $Left
	var middle: Block = $Middle
	var right: Block = $Right
	middle.position.x = (movement.hull_width + middle.size.x) / 2.0
	left.position.x = -(movement.hull_width + left.size.x) / 2.0
	var narrow: float = movement.hull_width - TOO_NARROW_BY
	right.position.x = middle.position.x + (middle.size.x + right.size.x) / 2.0 + narrow
