@icon("icons/walk.svg")
class_name SurfWalk
extends SurfAbility
## Walks slowly while its action is held.
##
## Add it under a [SurfCharacterBody3D]. Its action is [code]surf_walk[/code]: N, or down on the
## D-pad. It changes nothing in the air or on a ramp.

const _BINDINGS := preload("bindings.gd")

## The speed, as a multiple of run speed.
@export_range(0.0, 1.0, 0.01) var speed: float = 0.5

var _is_walking: bool = false


func _init() -> void:
	if action.is_empty():
		action = &"surf_walk"


## Returns whether the body was slowed in the last tick, for silencing footsteps.
func is_walking() -> bool:
	return enabled and _is_walking


func _before_move(tick: SurfTick) -> void:
	_is_walking = tick.is_action_pressed(action) and tick.is_grounded() and not tick.is_swimming()
	if _is_walking:
		tick.speed_scale *= speed


func _get_default_events() -> Array[InputEvent]:
	return [_BINDINGS.key(KEY_N), _BINDINGS.button(JOY_BUTTON_DPAD_DOWN)]
