extends "res://tests/player/yard.gd"
## The base of suites that need a timed course: a start, a stage and an end along -Z.

## From the start zone's far face to the end zone's near face.
const LENGTH := 30.0

var body: SurfCharacterBody3D
var timer: SurfRunTimer
var end_zone: SurfTimerZone3D
var start_zone: SurfTimerZone3D


## Leaves the body in the start zone, weightless and under manual control.
func add_track() -> void:
	start_zone = _add_zone(SurfTimerZone3D.TYPE_START, 0.0, 4.0)
	_add_zone(SurfTimerZone3D.TYPE_STAGE, -12.05, 0.1)
	end_zone = _add_zone(SurfTimerZone3D.TYPE_END, -2.05 - LENGTH, 0.1)
	body = SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.movement = SurfMovement.from_preset("source_surf")
	body.movement.gravity = 0.0
	body.position.y = 1.0
	timer = add_timer()
	await add_body(body)


## Every test has a course name of its own, since the files under user:// outlive it.
func add_timer() -> SurfRunTimer:
	var added := SurfRunTimer.new()
	added.course = str(get_instance_id())
	body.add_child(added)
	return added


func line_up(speed: float, delta := TICK) -> void:
	body.respawn()
	body.step(SurfCommand.new(), delta)
	body.velocity = Vector3.FORWARD * speed


func coast(count: int, delta := TICK) -> void:
	for tick in count:
		body.step(SurfCommand.new(), delta)


## A whole run at a constant speed.
func ride(speed: float, delta := TICK) -> void:
	line_up(speed, delta)
	coast(ceili((LENGTH + 4.0) / speed / delta), delta)


## The hull is in both zones for part of the way.
func time_at(speed: float, distance := LENGTH) -> float:
	return (distance - body.movement.hull_width) / speed


func _add_zone(type: int, z: float, depth: float) -> SurfTimerZone3D:
	var zone := SurfTimerZone3D.new()
	zone.type = type
	add_box(stage, zone, Vector3(0, 5, z), Vector3(40, 10, depth))
	return zone
