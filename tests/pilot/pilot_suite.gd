extends "res://tests/support/suite.gd"
## Rides courses with a real body, and with a preview.

const Courses := preload("courses.gd")
const TICK := 1.0 / 60.0

var course: Node3D


## A body with a timer and an autopilot, and what becomes of it.
class Run:
	var body := SurfCharacterBody3D.new()
	var autopilot := SurfAutopilot.new()
	var timer := SurfRunTimer.new()
	## NAN until it finishes.
	var time := NAN
	var falls := 0
	var points := PackedVector3Array()

	func _init(parent: Node, start: Transform3D, preset := "source_surf") -> void:
		body.movement = SurfMovement.from_preset(preset)
		body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
		body.transform = start
		timer.save_best = false
		body.add_child(timer)
		body.add_child(autopilot)
		parent.add_child(body)
		points.append(start.origin)
		timer.run_finished.connect(_on_finished)
		body.volume_entered.connect(_on_volume_entered)
		body.stepped.connect(_on_stepped)

	## Until it finishes or falls.
	func ride(seconds := 60.0, delta := TICK) -> Run:
		var command := SurfCommand.new()
		for tick in int(seconds / delta):
			autopilot.steer(command, delta)
			body.step(command, delta)
			if falls > 0 or has_finished():
				break
		return self

	func has_finished() -> bool:
		return not is_nan(time)

	func _on_finished(seconds: float, _difference: float) -> void:
		time = seconds

	func _on_volume_entered(volume: Node, _fraction: float) -> void:
		falls += int(volume.name == "Pit")

	func _on_stepped(_command: SurfCommand, _delta: float) -> void:
		points.append(body.global_position)


func open(built: Node3D) -> void:
	course = built
	stage.add_child(course)
	await settle()


func run_from_spawn(preset := "source_surf") -> Run:
	return Run.new(stage, course.get_node("Spawn").global_transform, preset)


func add_preview(at: Vector3, speed := 0.0, show_reach := true) -> SurfRidePreview3D:
	var preview := SurfRidePreview3D.new()
	preview.position = at
	preview.speed = speed
	preview.show_reach = show_reach
	stage.add_child(preview)
	return preview


func ridden(preview: SurfRidePreview3D) -> SurfRidePreview3D:
	preview.start_ride()
	await preview.ride_ended
	return preview


func checked(scene: Node = course) -> SurfRidePreview3D:
	var preview := SurfRidePreview3D.check_course(scene)
	preview.show_reach = false
	await preview.ride_ended
	return preview


## The furthest that two lines are apart at one tick, as a share of the first one's length.
## Teleports add no length.
func disagreement(line: PackedVector3Array, other: PackedVector3Array) -> float:
	var length := 0.0
	var furthest := 0.0
	for tick in range(1, line.size()):
		var step := line[tick].distance_to(line[tick - 1])
		length += step if step < 10.0 else 0.0
		furthest = maxf(furthest, line[tick].distance_to(other[mini(tick, other.size() - 1)]))
	return furthest / length
