extends "res://tests/support/suite.gd"
## What the suites of movers share. Lengths are metres.

const Shapes := preload("res://tests/support/shapes.gd")
const DELTA := 1.0 / 60.0
## A rider stands a little above a floor.
const CLOSE := 0.01

var command := SurfCommand.new()


## A slab 4 m square whose top is at its origin.
static func add_mover(parent: Node, settings := {}, size := Vector3(4, 0.5, 4)) -> SurfMover3D:
	var mover := SurfMover3D.new()
	mover.name = "Mover"
	var holder := CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	holder.shape.size = size
	holder.position.y = -size.y / 2.0
	mover.add_child(holder)
	parent.add_child(mover, true)
	for setting in settings:
		mover.set(setting, settings[setting])
	return mover


func add_path(points: Array, closed := false) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for point in points + points.slice(0, int(closed)):
		path.curve.add_point(point)
	stage.add_child(path)
	return path


func add_body(feet := Vector3.ZERO) -> SurfCharacterBody3D:
	var body := SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.collision_layer = 2
	body.position = feet
	stage.add_child(body)
	return body


func run(body: SurfCharacterBody3D, seconds: float) -> void:
	for tick in roundi(seconds / DELTA):
		body.step(command, DELTA)
