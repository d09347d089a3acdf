extends "res://tests/support/suite.gd"
## What a designer sees. Only a real editor shows warnings and help, so editor_probe.gd runs in one.

const MistakesScene := preload("mistakes_scene.gd")
const PROJECT := "user://editor_project/"
const EXTENSION := "res://addons/surf/surf.gdextension"
## gdext loses the help of a property named by a Rust keyword, so its class describes it.
const KEYWORD_PROPERTIES := {SurfCommand = "move", SurfTimerZone3D = "type", SurfMover3D = "type"}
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


func test_the_editor_warns_of_real_mistakes_and_has_help_for_every_member() -> void:
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	var seen := _run_editor(engine)
	var expected := {
		LostTimer = "no body",
		Scaled = "scaled",
		Rolled = "rolled",
		Sphere = "ignored",
		Sunk = "upright",
		Two = "first",
		Empty = "no shape",
		Nowhere = "no destination",
		LowPad = "not above",
	}
	if engine != "Jolt Physics":
		expected.Cylinder = "Cylinders"
	_check_warnings(seen.warnings, expected)
	expected.erase("Scaled")
	expected.erase("Nowhere")
	expected.Box = "upright"
	_check_warnings(seen.warnings_after_edits, expected)
	check_equal([seen.position, seen.actions], [Vector3.ZERO, false], "nothing plays in the editor")

	check("bunnyhops" in seen.help.SurfCharacterBody3D, "the body's page")
	for type: String in seen.help:
		var page: String = seen.help[type]
		var missing := page.count("currently no description")
		check_equal(missing, int(type in KEYWORD_PROPERTIES), "members with no help in " + type)
		for flaw in ["[member", "[method", "[constant", " [Surf"]:
			var at := page.find(flaw)
			check(at < 0, "%s: %s" % [type, page.substr(maxi(at - 120, 0), 160)])


func test_the_inspector_hides_what_the_simulation_overrides() -> void:
	var body := SurfCharacterBody3D.new()
	var shown := []
	for property in body.get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			shown.append(property.name)
	check("collision_mask" in shown and "movement" in shown, "shown")
	check("floor_max_angle" not in shown and "motion_mode" not in shown, "hidden")
	body.free()


func _check_warnings(warnings: Dictionary, expected: Dictionary) -> void:
	check_equal(warnings.size(), expected.size(), "nodes with warnings: %s" % warnings)
	for node: String in expected:
		check(expected[node] in warnings.get(node, ""), "%s: %s" % [node, warnings.get(node)])


func _run_editor(engine: String) -> Dictionary:
	var addon := ProjectSettings.globalize_path(EXTENSION.get_base_dir())
	var extension := FileAccess.get_file_as_string(EXTENSION).get_slice("[icons]", 0)
	_write(
		"surf.gdextension", extension.replace('"bin/', '"%s/bin/' % addon).replace("true", "false")
	)
	_write(".godot/extension_list.cfg", "res://surf.gdextension\n")
	_write("project.godot", "config_version=5\n")
	MistakesScene.save(PROJECT + "scene.tscn")
	# Godot shows no extension's help on the run that builds its help cache.
	_run_godot(["--import"])
	_write("project.godot", SETTINGS % engine)
	_write("addons/probe/plugin.cfg", PLUGIN)
	_write(
		"addons/probe/probe.gd", FileAccess.get_file_as_string("res://tests/player/editor_probe.gd")
	)
	_run_godot(["--editor", "--quit-after", "5000"])
	return FileAccess.open(PROJECT + "seen.bin", FileAccess.READ).get_var()


func _run_godot(arguments: Array) -> void:
	arguments += ["--headless", "--path", ProjectSettings.globalize_path(PROJECT)]
	var output := []
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	check_equal(code, 0, "the exit code of %s, after %s" % [arguments, output[0].right(3000)])
	for level in ["ERROR", "WARNING"]:
		var at: int = output[0].find(level)
		check(at < 0, output[0].substr(at, 1000))


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute((PROJECT + path).get_base_dir())
	FileAccess.open(PROJECT + path, FileAccess.WRITE).store_string(text)
