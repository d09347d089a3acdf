extends "pilot_suite.gd"

const SPAWN := Vector3(0, 0.01, 4)


func test_the_line_is_the_autopilots_own_through_a_booster_and_a_portal() -> void:
	await open(Courses.long())
	var preview := await ridden(add_preview(SPAWN))
	var run := run_from_spawn().ride()
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, preview.get_report())
	check_equal(preview.get_points().size(), run.points.size(), "ticks")
	check_near(disagreement(run.points, preview.get_points()), 0.0, 1e-4)
	check_near(preview.get_time(), run.time, 1e-3, "the time")
	check(SurfRunTimer.format_time(preview.get_time()) in preview.get_report())


func test_it_rides_as_the_scenes_player_and_nothing_hears_of_it() -> void:
	await open(Courses.long())
	var run := run_from_spawn("goldsrc")
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	run.body.add_child(capsule)
	var heard := []
	course.get_node("Start").swept_body_entered.connect(heard.append)
	course.get_node("Start").body_entered.connect(heard.append)
	await settle()
	heard.clear()
	var preview := await ridden(add_preview(SPAWN))
	check_equal(heard, [], "what the start zone heard")
	check_near(disagreement(run.ride().points, preview.get_points()), 0.0, 1e-4)


func test_a_gap_too_wide_is_a_fall_from_the_ramps_end() -> void:
	await open(Courses.long())
	course.get_node("Second").position.z -= 300.0
	course.get_node("SurfTeleport3D").position.z -= 300.0
	var preview := await checked()
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FELL, preview.get_report())
	check_near(preview.get_points()[-1].y, -89.0, 1.0, "the line ends at the pit")
	var takeoff := preview.get_report().get_slice("took off from (", 1).get_slice(")", 0)
	check_near(takeoff.split_floats(",")[2], -89.0, 1.5, preview.get_report())


func test_a_fall_is_seen_from_mid_course_and_with_no_pit() -> void:
	await open(Courses.start())
	course.get_node("Start").free()
	var preview := await ridden(add_preview(Vector3(0, -10, -40), 20.0))
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FELL, preview.get_report())
	check_near(preview.get_points()[-1].y, -89.0, 1.0, "the line ends at the pit")
	course.get_node("Pit").free()
	await ridden(preview)
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FELL, preview.get_report())
	check(preview.get_points()[-1].y > -80.0, "only the start of the drop is drawn")


func test_a_wall_across_a_ramp_is_a_crash() -> void:
	await open(Courses.long())
	Courses.block(course, "Wall", Vector3(303, -10, -61), Vector3(60, 60, 2))
	var preview := await checked()
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_CRASHED, preview.get_report())
	check_near(preview.get_points()[-1].z, -59.6, 0.1, "where")
	check("in stage 2" in preview.get_report(), preview.get_report())


func test_a_shut_room_stops_the_rider_and_a_limit_ends_the_ride() -> void:
	await open(Courses.long())
	var preview := add_preview(SPAWN)
	preview.time_limit = 3.0
	await ridden(preview)
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_OUT_OF_TIME)
	check_equal(preview.get_points().size(), 181)
	Courses.block(course, "Door", Vector3(0, 5, 0.5), Vector3(20, 10, 1))
	preview = await checked()
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_STOPPED, preview.get_report())


func test_in_a_game_movers_move_for_the_rider() -> void:
	await open(Courses.long())
	var door := Courses.add(course, SurfMover3D.new(), "Door", Vector3(0, 5, 0.5))
	Courses.block(course, "Slab", door.position, Vector3(20, 10, 1)).get_child(0).reparent(door)
	door.travel = Vector3.UP * 12.0
	door.duration = 1.0
	door.wait = -1.0
	door.start_mode = SurfMover3D.START_TOUCH
	var preview := await checked()
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, preview.get_report())


func test_the_reach_is_what_perfect_strafing_gives() -> void:
	await open(Node3D.new())
	Courses.block(course, "Floor", Vector3(0, -41, 0), Vector3(400, 1, 400))
	var preview := add_preview(Vector3.ZERO, 10.0)
	preview.time_limit = 2.5
	await ridden(preview)
	var fan: PackedVector3Array = preview.get_reach()[0]
	# Each tick of perfect strafing adds the square of the air speed limit to that of the speed.
	var movement := SurfMovement.new()
	var gain := movement.air_speed_limit ** 2 / TICK
	var seconds := sqrt(2.0 * 40.5 / movement.gravity)
	var furthest := ((100.0 + gain * seconds) ** 1.5 - 1000.0) / (1.5 * gain)
	check_near(fan[fan.size() >> 1].slide(Vector3.UP), Vector3(0, 0, -furthest), 0.3, "straight on")
	check(fan[0].x < -0.7 * furthest and fan[-1].x > 0.7 * furthest, "to each side: %s" % fan)
	preview.speed = 40.0
	fan = (await ridden(preview)).get_reach()[0]
	preview.movement = SurfMovement.from_preset("quake3")
	var weak: PackedVector3Array = (await ridden(preview)).get_reach()[0]
	check(weak[-1].x < 0.4 * fan[-1].x, "weak air control reaches less far: %s" % weak)


func test_the_line_is_drawn_in_the_colours_of_its_speed() -> void:
	await open(Courses.long())
	var preview := await ridden(add_preview(SPAWN))
	var line: MeshInstance3D = preview.find_child("Line", true, false)
	var arrays := line.mesh.surface_get_arrays(0)
	var color_at := func(point: Vector3) -> Color:
		var places: Array = Array(arrays[Mesh.ARRAY_VERTEX]).map(point.distance_to)
		check(places.min() < 0.2, "the line passes %s" % point)
		return arrays[Mesh.ARRAY_COLOR][places.rfind(places.min())]
	var points := preview.get_points()
	var slow: Color = color_at.call(points[10])
	var fast: Color = color_at.call(points[-10])
	check(slow.b > 0.9 and fast.b < 0.3, "from blue: %s, %s" % [slow, fast])
	var labels := preview.find_children("*", "Label3D", true, false)
	check(labels[0].text.begins_with("Finished in"), labels[0].text)
	preview.hide()
	check(not line.is_visible_in_tree(), "hidden with the marker")


func test_the_check_says_what_a_course_lacks() -> void:
	await open(Courses.start())
	check("has no end" in (await checked()).get_report())
	Courses.zone(course, SurfTimerZone3D.TYPE_END, Vector3(0, -10, -60), Vector3(30, 30, 1))
	course.get_node("Spawn").remove_from_group("surf_spawn")
	check_equal((await checked()).get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, "from a zone")
	var weak := SurfRidePreview3D.check_course(course)
	weak.movement = SurfMovement.from_preset("quake3")
	await weak.ride_ended
	check("too weak" in weak.get_report(), weak.get_report())
	course.get_node("Start").free()
	var preview := await checked()
	check("has no start" in preview.get_report(), preview.get_report())
	check(preview.get_outcome() == SurfRidePreview3D.OUTCOME_NONE and is_nan(preview.get_time()))


func test_the_command_line_check_prints_the_report_and_exits_with_the_result() -> void:
	var finished := _check_in_another_process(["res://levels/quarry.map"])
	check(finished[0] == 0 and "Finished in 0:10." in finished[1], str(finished))
	var failed := _check_in_another_process(["res://levels/quarry.map", "--preset=arena"])
	check(failed[0] == 1 and "too weak" in failed[1], str(failed))
	var missing := _check_in_another_process(["res://nowhere.tscn"])
	check(missing[0] == 1 and "Could not open" in missing[1], str(missing))


func test_bad_input_is_refused_and_a_ride_may_be_left() -> void:
	await open(Courses.long())
	var preview := add_preview(SPAWN)
	await settle()
	check(not preview.is_riding() and preview.get_child_count(true) == 0, "idle in a game")
	expect_error("speed must be from 0")
	preview.speed = NAN
	expect_error("time_limit must be above 0")
	preview.time_limit = 1e9
	expect_error("must be in the scene tree")
	check_equal(SurfRidePreview3D.check_course(null), null)
	preview.start_ride()
	await settle()
	preview.reparent(course)
	await preview.ride_ended
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, "after a move")
	preview.start_ride()
	await settle()
	preview.free()
	await settle()


## The exit code, and what it printed.
func _check_in_another_process(options: Array) -> Array:
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--fixed-fps", "60", "-s", "addons/surf/check_course.gd", "--"]
	var output := []
	return [OS.execute(OS.get_executable_path(), arguments + options, output, true), output[0]]
