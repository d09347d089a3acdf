extends Node
## Rides the course with the keys and the view, as a person does, while it is in the tree.
##
## A held strafe key stops the body from drifting away from that side of the view, so the velocity
## follows the view as if on a rail. The autopilot looks along the riding line, a little toward
## it when off it, and holds the key that opposes its drift.

const Course := preload("course.gd")
const Stage := preload("stage.gd")

## An error across the line is made up over this many seconds, or this many metres if further.
const CORRECTION_TIME: float = 0.7
const CORRECTION_DISTANCE: float = 14.0
## The line's direction is read over this many metres each way, which hides its facets.
const TANGENT_REACH: float = 6.0
## A held key drifts the body toward its own side at the air speed limit. Swapping keys only at
## this multiple of that limit keeps them from chattering.
const SWAP_DRIFT: float = 1.4
const RESTING_PITCH: float = -0.1
## Per second: how quickly the view pitches to follow the travel.
const PITCH_RATE: float = 2.0

var _body: SurfCharacterBody3D
var _course: Course
var _stage: Stage
var _strafe: float = 0.0


func _init(body: SurfCharacterBody3D, course: Course) -> void:
	name = "Autopilot"
	_body = body
	_course = course
	body.teleported.connect(_forget_stage)


func _enter_tree() -> void:
	_body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	_body.before_step.connect(steer)


func _exit_tree() -> void:
	if is_instance_valid(_body):
		_body.before_step.disconnect(steer)
		_body.control_mode = SurfCharacterBody3D.CONTROL_PLAYER


func steer(command: SurfCommand) -> void:
	var heading: Vector3 = _heading()
	var drift: float = _body.velocity.dot(heading.cross(Vector3.UP))
	if absf(drift) > SWAP_DRIFT * _body.movement.air_speed_limit:
		_strafe = -signf(drift)
	command.yaw = atan2(-heading.x, -heading.z)
	command.pitch = lerpf(_body.view_pitch, _pitch(), PITCH_RATE * get_physics_process_delta_time())
	command.move = Vector2(_strafe, 0.0)
	if _body.is_grounded():
		command.move = Vector2.ZERO if _is_past_the_end() else Vector2.UP
		_strafe = 0.0


func _heading() -> Vector3:
	if _stage == null:
		_stage = _course.stage_at(_body.global_position)
	var plan: Curve3D = _stage.get_plan()
	var here: Vector3 = _body.global_position.slide(Vector3.UP)
	var along: float = plan.get_closest_offset(here)
	var behind: Vector3 = plan.sample_baked(along - TANGENT_REACH)
	var tangent: Vector3 = behind.direction_to(plan.sample_baked(along + TANGENT_REACH))
	var error: Vector3 = (plan.sample_baked(along) - here).slide(tangent)
	var reach: float = maxf(CORRECTION_DISTANCE, _body.velocity.length() * CORRECTION_TIME)
	return (tangent * reach + error).normalized()


func _pitch() -> float:
	var run: float = _body.velocity.slide(Vector3.UP).length()
	return RESTING_PITCH + 0.3 * atan2(_body.velocity.y, maxf(run, 1.0))


func _is_past_the_end() -> bool:
	var plan: Curve3D = _stage.get_plan()
	var along: float = plan.get_closest_offset(_body.global_position.slide(Vector3.UP))
	return along > plan.get_baked_length() - TANGENT_REACH


func _forget_stage() -> void:
	_stage = null
