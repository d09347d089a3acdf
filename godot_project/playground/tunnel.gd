@tool
extends "station.gd"
## A roof that is too low to stand under.

## Keeps the camera's near plane out of the roof.
const HEADROOM: float = 0.15


func fit(movement: SurfMovement) -> void:
	var roof: Block = $Roof
	roof.position.y = maxf(movement.crouch_height, movement.crouch_eye_height) + HEADROOM
