extends "res://tests/support/suite.gd"
## How long a preview holds up a frame, as it rides the sample's course for over a minute.

const ROUNDS := 5
## In microseconds.
const FRAME := 1e6 / 60.0


## Notes the time on each physics frame, before or after the preview by its priority.
class Clock:
	extends Node
	var times: Array[int] = []

	func _physics_process(_delta: float) -> void:
		times.append(Time.get_ticks_usec())


func bench_a_minutes_ride() -> void:
	var course: Node3D = load("res://course/course.tscn").instantiate()
	stage.add_child(course)
	var preview := SurfRidePreview3D.new()
	preview.transform = course.stages[0].start.global_transform
	stage.add_child(preview)
	await settle()
	var longest := []
	var whole := []
	for round_index in ROUNDS:
		var slices := await _slices(preview)
		longest.append(slices.max())
		whole.append(slices.reduce(func(sum, slice): return sum + slice))
	check(preview.get_time() > 60.0, preview.get_report())
	longest.sort()
	whole.sort()
	report("longest slice : a frame at 60 Hz", longest[ROUNDS >> 1] / FRAME, 0.5)
	report("longest slice : the whole preview", float(longest[ROUNDS >> 1]) / whole[ROUNDS >> 1])
	report("the whole preview : the ride's own time", whole[ROUNDS >> 1] / 1e6 / preview.get_time())


func _slices(preview: SurfRidePreview3D) -> Array:
	var clocks := [Clock.new(), Clock.new()]
	for index in 2:
		clocks[index].process_physics_priority = [-1, 1][index]
		stage.add_child(clocks[index])
	preview.start_ride()
	await preview.ride_ended
	var slices := []
	for frame in clocks[1].times.size():
		slices.append(clocks[1].times[frame] - clocks[0].times[frame])
	for clock: Clock in clocks:
		clock.queue_free()
	return slices
