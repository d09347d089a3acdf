@icon("icons/air_jump.svg")
class_name SurfAirJump
extends SurfAbility
## Jumps again in mid-air, keeping the horizontal speed.
##
## Add it under a [SurfCharacterBody3D]. It listens to the body's own jump action, unless
## [member SurfAbility.action] names another. The ground, a ramp, water or a ladder gives the jumps
## back.

## Emitted once for each jump in the air, and not again when its tick is replayed.
signal jumped

const _SENSES := preload("senses.gd")
# A body that rises at this share of its jump speed has only just jumped. So the press that made a
# wall jump, or a second click of the wheel, wastes nothing.
const _JUST_JUMPED: float = 0.75

## How many jumps it has between landings.
@export_range(0, 5, 1, "or_greater") var count: int = 1
## The upward speed, as a multiple of [member SurfMovement.jump_speed].
@export_range(0.0, 3.0, 0.01, "or_greater") var strength: float = 1.0

var _used: int = 0
var _began_in_air: bool = false


## Returns how many jumps are left before the next landing.
func get_jumps_left() -> int:
	return maxi(count - _used, 0)


func _before_move(tick: SurfTick) -> void:
	_began_in_air = _is_in_air(tick)


# After the move, so that any other jump has the first claim on a press, whatever the tree's order.
func _after_move(tick: SurfTick) -> void:
	if not (_began_in_air and _is_in_air(tick)):
		_used = 0
	elif (
		_used < count and tick.is_action_just_pressed(action if action else get_body().action_jump)
	):
		var jump_speed: float = tick.movement.jump_speed
		if tick.velocity.y < jump_speed * minf(strength, _JUST_JUMPED):
			tick.velocity.y = jump_speed * strength
			_used += 1
			tick.announce(jumped.emit)


func _is_in_air(tick: SurfTick) -> bool:
	var body: SurfCharacterBody3D = get_body()
	return not (tick.is_grounded() or body.is_surfing() or _SENSES.is_held(tick, body))
