@icon("icons/mantle.svg")
class_name SurfMantle
extends SurfAbility
## Climbs onto a ledge that a jump falls short of.
##
## Add it under a [SurfCharacterBody3D]. Jump at a ledge and keep pressing toward it. If
## [member SurfAbility.action] is set, it must be held too. The body leaves the top with the speed
## at which it met the wall.

## Emitted once as a climb begins, and not again when its tick is replayed.
signal started

const _SENSES := preload("senses.gd")
# The cosine of the widest angle from the wall's normal at which the keys press toward it.
const _TOWARD: float = 0.6
# How much room the ledge must have, in hull widths.
const _DEPTH: float = 0.6
# How far above the ledge the feet are lifted, in metres.
const _CLEARANCE: float = 0.02
# The least speed over the edge, as a share of run speed.
const _STEP_OFF: float = 0.5
# Seconds that a climb may overrun before it is given up.
const _PATIENCE: float = 0.1

## How far above the feet a ledge may be, as a multiple of [member SurfMovement.hull_height].
@export_range(0.0, 3.0, 0.01, "or_greater") var reach: float = 1.0
## The speed of the climb, as a multiple of run speed.
@export_range(0.1, 3.0, 0.01, "or_greater") var speed: float = 0.8

var _time_left: float = 0.0
var _top: float = 0.0
var _inward: Vector3
# The fastest that the body has met the wall that it is touching.
var _arrival_speed: float = 0.0
var _last_position: Vector3


## Returns whether the body is climbing a ledge.
func is_climbing() -> bool:
	return enabled and _time_left > 0.0


func _before_move(tick: SurfTick) -> void:
	if _time_left <= 0.0:
		return
	var lets_go: bool = tick.wish_direction.dot(_inward) < 0.0 or _SENSES.is_held(tick, get_body())
	if lets_go or _SENSES.was_teleported(tick, _last_position):
		_stop()
		return
	var run_speed: float = tick.movement.ground_speed_limit
	var sideways: Vector3 = _SENSES.level(tick.velocity).slide(_inward)
	var rise: float = _top - tick.position.y
	_time_left -= tick.delta
	tick.gravity_scale = 0.0
	if rise > _CLEARANCE / 2.0 and not tick.is_grounded():
		tick.velocity = sideways + Vector3.UP * minf(speed * run_speed, rise / tick.delta)
	else:
		tick.velocity = sideways + _inward * maxf(_arrival_speed, _STEP_OFF * run_speed)
		_stop()


func _after_move(tick: SurfTick) -> void:
	_last_position = tick.position
	if _time_left > 0.0:
		return
	var is_free: bool = not (tick.is_grounded() or _SENSES.is_held(tick, get_body()))
	var wall: SurfContact = _SENSES.wall(tick, -tick.wish_direction) if is_free else null
	_arrival_speed = maxf(_arrival_speed, wall.impact_speed) if wall else 0.0
	if wall == null or (action and not tick.is_action_pressed(action)):
		return
	var inward: Vector3 = -_SENSES.level(wall.normal).normalized()
	var rise: float = (
		_find_ledge(tick, inward) if inward.dot(tick.wish_direction) > _TOWARD else 0.0
	)
	var climb_speed: float = speed * tick.movement.ground_speed_limit
	# A body that still rises faster than a climb is left to do so.
	if rise > _CLEARANCE and tick.velocity.y < climb_speed and climb_speed > 0.0:
		_inward = inward
		_top = tick.position.y + rise + _CLEARANCE
		_time_left = rise / climb_speed + _PATIENCE + 2.0 * tick.delta
		tick.announce(started.emit)


func _stop() -> void:
	_time_left = 0.0
	_arrival_speed = 0.0


# Tries the hull up, over and down. Returns the height of the floor that it finds, or 0.
func _find_ledge(tick: SurfTick, inward: Vector3) -> float:
	var body: SurfCharacterBody3D = get_body()
	var hit: KinematicCollision3D = KinematicCollision3D.new()
	var from: Transform3D = Transform3D(Basis.IDENTITY, tick.position)
	var up: Vector3 = Vector3.UP * (reach * tick.movement.hull_height + _CLEARANCE)
	if body.test_move(from, up, hit):
		up.y = hit.get_travel().y
	var over: Vector3 = inward * _DEPTH * tick.movement.hull_width
	if body.test_move(from.translated(up), over):
		return 0.0
	if not body.test_move(from.translated(up + over), -up, hit):
		return 0.0
	# A hull that was pushed upward began inside the ledge.
	var is_floor: bool = (
		hit.get_travel().y < 0.0 and hit.get_angle() <= tick.movement.max_slope_angle
	)
	return up.y + hit.get_travel().y if is_floor else 0.0
