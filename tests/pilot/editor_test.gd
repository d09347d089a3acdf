extends "pilot_suite.gd"
## A real editor draws the preview and checks the course. This game then rides the same course.

const PROJECT := "user://editor_project/"
const EXTENSION := "res://addons/surf/surf.gdextension"
const SETTINGS := """config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/probe/plugin.cfg")
[physics]
3d/physics_engine="%s"
"""
const PLUGIN := """[plugin]
name="Probe"
script="probe.gd"
"""
## The promise is 1% of the distance.
const AGREEMENT := 0.0001


func test_the_editors_preview_and_check_agree_with_the_game() -> void:
	var seen := _run_editor()
	await open(Courses.long())
	_compare(seen.opened, TICK, "as opened")
	check_equal(seen.opened.fans, 3, "a fan for the drop, the gap and the portal")

	check_equal(seen.drawings_in_drag, 3, "it is drawn again during a drag")
	check(disagreement(seen.opened.points, seen.dragged.points) > 0.005, "the drag moves the line")
	course.get_node("Second").position.y = -28.0
	await settle()
	_compare(seen.dragged, TICK, "after a drag")
	course.get_node("Second").curve.set_point_position(1, Vector3(8, -14, -90))
	await settle()
	var time := _compare(seen.bent, TICK, "after a script has bent the ramp")
	_compare(seen.faster, 0.01, "at the project's new tick rate")

	check_equal(seen.warnings.keys(), ["Weak", "Lost"], "the nodes with warnings")
	for words in ["too weak", "its ridge", "no body"]:
		check(words in str(seen.warnings), str(seen.warnings))

	check(seen.has_button, "the button shows")
	check(seen.check.begins_with("Finished in " + SurfRunTimer.format_time(time)), seen.check)
	check("Fell" in seen.failed_check and "in stage 2" in seen.failed_check, seen.failed_check)
	check_equal(seen.failed.outcome, SurfRidePreview3D.OUTCOME_FELL, "with the end moved away")
	check_equal(seen.saved.count("SurfRidePreview3D"), 2, "the check is not saved")
	check("Mesh" not in seen.saved, "the drawing is not saved")


## Returns the game's time.
func _compare(preview: Dictionary, delta: float, what: String) -> float:
	var run := run_from_spawn().ride(60.0, delta)
	run.body.free()
	check(preview.rests, what + ", the preview comes to rest")
	check(run.has_finished() and preview.outcome == SurfRidePreview3D.OUTCOME_FINISHED, what)
	check_near(disagreement(run.points, preview.points), 0.0, AGREEMENT, what)
	return run.time


func _run_editor() -> Dictionary:
	var addon := ProjectSettings.globalize_path(EXTENSION.get_base_dir())
	var extension := FileAccess.get_file_as_string(EXTENSION).get_slice("[icons]", 0)
	_write(
		"surf.gdextension", extension.replace('"bin/', '"%s/bin/' % addon).replace("true", "false")
	)
	_write(".godot/extension_list.cfg", "res://surf.gdextension\n")
	_write("project.godot", SETTINGS % ProjectSettings.get_setting("physics/3d/physics_engine"))
	_write("addons/probe/plugin.cfg", PLUGIN)
	var probe := FileAccess.get_file_as_string("res://tests/pilot/editor_probe.gd")
	_write("addons/probe/probe.gd", probe)
	_save_scene()

	var output := []
	var folder := ProjectSettings.globalize_path(PROJECT)
	var arguments := ["--editor", "--headless", "--quit-after", "100000", "--path", folder]
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	check_equal(code, 0, "the editor's exit code, after %s" % output[0].right(3000))
	for level in ["ERROR", "WARNING"]:
		var at: int = output[0].find(level)
		check(at < 0, output[0].substr(at, 1000))
	return FileAccess.open(PROJECT + "seen.bin", FileAccess.READ).get_var()


## The player stands on the preview's own spot.
func _save_scene() -> void:
	var root := Courses.long()
	var spawn: Vector3 = root.get_node("Spawn").position
	Courses.add(root, SurfCharacterBody3D.new(), "Player", spawn)
	Courses.add(root, SurfRidePreview3D.new(), "Preview", spawn)
	var weak := Courses.add(root, SurfRidePreview3D.new(), "Weak")
	weak.movement = SurfMovement.from_preset("arena")
	weak.path = root.get_node("Second")
	weak.hide()
	var lost := SurfAutopilot.new()
	lost.name = "Lost"
	root.add_child(lost)
	lost.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, PROJECT + "scene.tscn")
	root.free()


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute((PROJECT + path).get_base_dir())
	FileAccess.open(PROJECT + path, FileAccess.WRITE).store_string(text)
