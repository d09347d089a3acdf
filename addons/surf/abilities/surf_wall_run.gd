@icon("icons/wall_run.svg")
class_name SurfWallRun
extends SurfAbility
## Runs along walls, and jumps off them.
##
## Add it under a [SurfCharacterBody3D]. Jump at a wall at a slant with forward held, and jump again
## to leap off. Letting go of forward, crouching or steering away drops off. If
## [member SurfAbility.action] is set, it must be held too. The speed along the wall is kept.

## Emitted once as a run begins, and not again when its tick is replayed.
signal started
## Emitted once for each jump off a wall.
signal jumped

const _SENSES := preload("senses.gd")
# Seconds after a run in which a jump still counts.
const _GRACE: float = 0.15
# The share of run speed that presses the body on the wall, so that it stays in touch.
const _CLING: float = 0.05
# The share of a fall's speed that the wall takes each second.
const _GRIP: float = 8.0
# How fast a slow runner gets up to run speed, in run speeds a second.
const _PICK_UP: float = 2.0
# The sine of the angle from the wall past which the keys steer away from it.
const _STEERS_AWAY: float = 0.6
# Walls whose normals have a larger dot product face the same way.
const _SAME_WALL: float = 0.7

## How long one wall carries the body. Coming back to it higher up gives no more time.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:s") var duration: float = 1.75
## The least speed along the wall, as a multiple of run speed.
@export_range(0.0, 2.0, 0.01, "or_greater") var min_speed: float = 0.5
## Multiplies gravity while the runner sinks.
@export_range(0.0, 1.0, 0.01) var gravity_scale: float = 0.2
## The speed away from the wall that a jump adds, as a multiple of run speed.
@export_range(0.0, 3.0, 0.01, "or_greater") var jump_push: float = 0.8

var _is_running: bool = false
# Of the last wall that was run on, or zero since a landing.
var _normal: Vector3
var _start_height: float = 0.0
var _time_left: float = 0.0
var _grace_left: float = 0.0
var _last_position: Vector3


## Returns whether the body is running on a wall.
func is_running() -> bool:
	return enabled and _is_running


## Returns the normal of the wall that is being run on, or zero. Use it to tilt the camera.
func get_wall_normal() -> Vector3:
	return _normal if is_running() else Vector3.ZERO


func _before_move(tick: SurfTick) -> void:
	if _normal and (_is_supported(tick) or _SENSES.was_teleported(tick, _last_position)):
		_normal = Vector3.ZERO
		_is_running = false
		_grace_left = 0.0
	if _grace_left > 0.0 and tick.is_action_just_pressed(get_body().action_jump):
		_jump(tick)
	elif _is_running:
		_run(tick)
	_grace_left = maxf(_grace_left - tick.delta, 0.0)


func _after_move(tick: SurfTick) -> void:
	_last_position = tick.position
	var was_running: bool = _is_running
	var normal: Vector3 = _find_wall(tick)
	if normal and not was_running:
		var is_back_lower: bool = _grace_left == 0.0 and tick.position.y < _start_height
		if normal.dot(_normal) < _SAME_WALL or is_back_lower:
			_time_left = duration
			_start_height = tick.position.y
	_is_running = normal != Vector3.ZERO and _time_left > 0.0
	if _is_running:
		_normal = normal
		_grace_left = _GRACE
		if not was_running:
			tick.announce(started.emit)
	elif was_running and _time_left <= 0.0:
		# Or sliding down a wall that has run out would count as coming back to it lower.
		_start_height = -INF


func _is_supported(tick: SurfTick) -> bool:
	return tick.is_grounded() or _SENSES.is_held(tick, get_body())


# The level normal of a wall that the player asks to run on, or zero.
func _find_wall(tick: SurfTick) -> Vector3:
	if _is_supported(tick) or (action and not tick.is_action_pressed(action)):
		return Vector3.ZERO
	var command: SurfCommand = tick.command
	var wall: SurfContact = _SENSES.wall(tick, _normal)
	if wall == null or command.move.y >= 0.0 or command.crouch:
		return Vector3.ZERO
	var normal: Vector3 = _SENSES.level(wall.normal).normalized()
	var along: Vector3 = _SENSES.level(tick.velocity).slide(normal)
	var runs: bool = (
		along.length() >= min_speed * tick.movement.ground_speed_limit
		and along.dot(tick.wish_direction) > 0.0
		and normal.dot(tick.wish_direction) < _STEERS_AWAY
	)
	return normal if runs else Vector3.ZERO


func _run(tick: SurfTick) -> void:
	var run_speed: float = tick.movement.ground_speed_limit
	var along: Vector3 = _SENSES.level(tick.velocity).slide(_normal)
	var gain: float = clampf(run_speed - along.length(), 0.0, _PICK_UP * run_speed * tick.delta)
	tick.velocity += along.normalized() * gain - _normal * _CLING * run_speed
	if tick.velocity.y <= 0.0:
		tick.velocity.y *= exp(-_GRIP * tick.delta)
		tick.gravity_scale *= gravity_scale
	_time_left -= tick.delta


func _jump(tick: SurfTick) -> void:
	tick.velocity += _normal * jump_push * tick.movement.ground_speed_limit
	tick.velocity.y = maxf(tick.velocity.y, tick.movement.jump_speed)
	_is_running = false
	_time_left = 0.0
	_grace_left = 0.0
	tick.announce(jumped.emit)
