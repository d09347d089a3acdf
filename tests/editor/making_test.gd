extends "res://tests/support/editor_suite.gd"
## New volumes and new courses, made in a real editor. One editor serves every test.

const DELTA := 1.0 / 60.0

static var has_run := false
static var seen: Dictionary


func _ready() -> void:
	if has_run:
		return
	has_run = true
	var old := Node3D.new()
	old.name = "Old"
	var bare := SurfTimerZone3D.new()
	bare.name = "Bare"
	old.add_child(bare)
	var loose := CollisionShape3D.new()
	loose.name = "Loose"
	loose.shape = SphereShape3D.new()
	old.add_child(loose)
	save_scene(old, "old.tscn")
	for file in DirAccess.get_files_at(ADDON + "hud"):
		if file.get_extension() in ["gd", "tres", "tscn", "svg"]:
			copy(ADDON + "hud/" + file, "addons/surf/hud/" + file)
	copy("res://tests/editor/probe.gd", "tests/editor/probe.gd")
	seen = run_editor("res://tests/editor/making_probe.gd")


func test_each_kind_of_new_volume_is_saved_with_one_box_that_stands_on_its_origin() -> void:
	var scene := _load("old.tscn")
	var kinds := ClassDB.get_inheriters_from_class("Area3D")
	check(kinds.size() >= 8, "the kinds of volume")
	for type in kinds + PackedStringArray(["Redone"]):
		var volume := scene.get_node(type)
		if check_equal(volume.get_child_count(), 1, "the children of " + type):
			var holder: CollisionShape3D = volume.get_child(0)
			check_equal(holder.position, Vector3.UP * holder.shape.size.y / 2.0, type)
	check(seen.is_undone, "one undo takes the volume away with its shape")
	scene.free()


func test_no_other_node_gains_a_shape() -> void:
	var scene := _load("old.tscn")
	for node in ["Bare", "Scripted", "Area3D"]:
		check_equal(scene.get_node(node).get_child_count(), 0, "the children of " + node)
	check_equal(scene.get_node("Adopter").get_child_count(), 1, "one that was given a shape")
	scene.free()


func test_the_inspector_shows_only_what_a_type_of_zone_uses() -> void:
	check_equal(seen.fields, [["speed_limit", "track"], ["stage", "track"], ["track"]])
	var zone := SurfTimerZone3D.new()
	zone.stage = 5
	var copied := zone.duplicate()
	check_equal(copied.stage, 5, "a hidden property is still stored")
	zone.free()
	copied.free()


func test_a_new_course_opens_with_no_warning_and_replaces_no_file() -> void:
	check_equal(seen.courses, ["res://course.tscn", "res://course_2.tscn"])
	check_equal(seen.warnings, [])
	check(seen.previewed.begins_with("Finished"), seen.previewed)
	check(seen.eye.x > 40.0, "the view is from afar: %s" % seen.eye)


## Both as it was made, and as the editor saved it.
func test_a_new_course_is_finished_by_walking_off_and_holding_one_key() -> void:
	for file in ["course.tscn", "course_2.tscn"]:
		var course := _load(file)
		var timer: SurfRunTimer = course.get_node("Player/Timer")
		timer.save_best = false
		stage.add_child(course)
		var body: SurfCharacterBody3D = course.get_node("Player")
		await _wait_for(body.is_grounded, 0.5, "standing on the deck")
		Input.action_press("surf_forward")
		await _wait_for(body.is_surfing, 3.0, "landing on the ramp")
		Input.action_release("surf_forward")
		Input.action_press("surf_left")
		check(timer.is_running(), "the clock runs")
		await _wait_for(func(): return not is_nan(timer.get_best_time()), 15.0, "a finish")
		Input.action_release("surf_left")
		await _wait_for(body.is_grounded, 3.0, "landing on the end deck")
		var labels := course.get_node("Player/Hud").find_children("*", "Label", true, false)
		var time := SurfRunTimer.format_time(timer.get_time())
		check(labels.any(func(label): return time in label.text), "the HUD shows " + time)
		course.free()


func test_the_floor_of_a_new_course_returns_the_player() -> void:
	var course := _load("course.tscn")
	stage.add_child(course)
	var body: SurfCharacterBody3D = course.get_node("Player")
	await settle()
	Input.action_press("surf_right")
	await _wait_for(func(): return body.position.y < -40.0, 5.0, "a fall")
	Input.action_release("surf_right")
	await _wait_for(body.is_grounded, 3.0, "the return")
	check_near(body.position, Vector3.ZERO, 0.02, "the place")
	check(not course.get_node("Player/Timer").is_running(), "the run is over")


## The steps of docs/making-maps.md, with its numbers.
func test_the_manuals_course_is_finished_and_without_its_turn_is_a_fall() -> void:
	var course := _load("course.tscn")
	var ramp: SurfRamp3D
	for step in [
		[SurfRamp3D.SHAPE_DIP, Vector3(-2, -16, -78)],
		[SurfRamp3D.SHAPE_TURN, Vector3(-2, -24, -196)]
	]:
		ramp = SurfRamp3D.new()
		ramp.curve = SurfRamp3D.create_curve(step[0])
		ramp.position = step[1]
		course.add_child(ramp)
	course.get_node("End").position = Vector3(-86, -46, -256)
	course.get_node("End").rotation_degrees.y = 90.0
	stage.add_child(course)
	await settle()
	var preview: SurfRidePreview3D = course.get_node("Start/RidePreview")
	preview.start_ride()
	await preview.ride_ended
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FINISHED, preview.get_report())
	ramp.free()
	await settle()
	preview.start_ride()
	await preview.ride_ended
	check_equal(preview.get_outcome(), SurfRidePreview3D.OUTCOME_FELL, preview.get_report())


func _load(file: String) -> Node:
	# The editor's project has UIDs of its own, so its files are named by their paths.
	var text := FileAccess.get_file_as_string(PROJECT + file)
	write("played.tscn", RegEx.create_from_string(' uid="[^"]*"').sub(text, "", true))
	var path := PROJECT + "played.tscn"
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func _wait_for(condition: Callable, seconds: float, what: String) -> void:
	for tick in roundi(seconds / DELTA):
		await get_tree().physics_frame
		if condition.call():
			break
	check(condition.call(), what)
