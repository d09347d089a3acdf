@icon("icons/sprint.svg")
class_name SurfSprint
extends SurfAbility
## Runs faster while its action is held.
##
## Add it under a [SurfCharacterBody3D]. Its action is [code]surf_sprint[/code]: V, or a press of
## the left stick. It changes nothing in the air, on a ramp or while crouching.

const _BINDINGS := preload("bindings.gd")
# The cosine of the widest angle from the view that counts as forward. Diagonals do.
const _FORWARD: float = 0.5

## The speed, as a multiple of run speed.
@export_range(1.0, 4.0, 0.01, "or_greater") var speed: float = 1.5
## Sprints only forward and diagonally forward.
@export var forward_only: bool = true

var _is_sprinting: bool = false


func _init() -> void:
	if action.is_empty():
		action = &"surf_sprint"


## Returns whether the body sprinted in the last tick.
func is_sprinting() -> bool:
	return enabled and _is_sprinting


func _before_move(tick: SurfTick) -> void:
	_is_sprinting = (
		tick.is_action_pressed(action)
		and tick.is_grounded()
		and not (tick.is_swimming() or get_body().is_crouching())
		and tick.wish_direction != Vector3.ZERO
		and (not forward_only or tick.wish_direction.dot(tick.forward) > _FORWARD)
	)
	if _is_sprinting:
		tick.speed_scale *= speed


func _get_default_events() -> Array[InputEvent]:
	return [_BINDINGS.key(KEY_V), _BINDINGS.button(JOY_BUTTON_LEFT_STICK)]
