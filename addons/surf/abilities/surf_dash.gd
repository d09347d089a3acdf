@icon("icons/dash.svg")
class_name SurfDash
extends SurfAbility
## A burst of speed the way that the movement keys point, or forward with none held.
##
## Add it under a [SurfCharacterBody3D]. Its action is [code]surf_dash[/code]: B, or up on the
## D-pad. It adds to the speed that the body has, and works anywhere but on a ladder.

## Emitted once for each dash, and not again when its tick is replayed.
signal dashed

const _BINDINGS := preload("bindings.gd")

## The speed that it adds, as a multiple of run speed.
@export_range(0.0, 5.0, 0.01, "or_greater") var boost: float = 1.5
## How long the ground then has no friction.
@export_range(0.0, 1.0, 0.01, "or_greater", "suffix:s") var duration: float = 0.15
## The least time from one dash to the next.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:s") var cooldown: float = 1.0

var _time_left: float = 0.0
var _cooldown_left: float = 0.0


func _init() -> void:
	if action.is_empty():
		action = &"surf_dash"


## Returns the seconds until it can dash again.
func get_cooldown_left() -> float:
	return _cooldown_left


func _before_move(tick: SurfTick) -> void:
	_time_left = maxf(_time_left - tick.delta, 0.0)
	_cooldown_left = maxf(_cooldown_left - tick.delta, 0.0)
	var is_ready: bool = _cooldown_left == 0.0 and not get_body().is_on_ladder()
	if is_ready and tick.is_action_just_pressed(action):
		_dash(tick)
	if _time_left > 0.0:
		tick.friction_scale = 0.0


func _get_default_events() -> Array[InputEvent]:
	return [_BINDINGS.key(KEY_B), _BINDINGS.button(JOY_BUTTON_DPAD_UP)]


func _dash(tick: SurfTick) -> void:
	var way: Vector3 = tick.wish_direction if tick.wish_direction else tick.forward
	var run_speed: float = tick.movement.ground_speed_limit
	# A dodge out of a run goes as far as one from rest.
	var against: float = clampf(-tick.velocity.dot(way), 0.0, run_speed)
	tick.apply_impulse(way * (boost * run_speed + against))
	_time_left = duration
	_cooldown_left = cooldown
	tick.announce(dashed.emit)
