extends "res://tests/support/suite.gd"
## The base of suites that run a real editor on a project of their own. A probe, which extends
## editor_probe.gd, works that editor and writes down what it sees.

const PROJECT := "user://editor_project/"
const ADDON := "res://addons/surf/"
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
## The editor is ended after this many frames, should a probe's script fail.
const MOST_FRAMES := "20000"


## Saves a scene in the editor's project, and frees it.
func save_scene(root: Node, file: String) -> void:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	DirAccess.make_dir_recursive_absolute(PROJECT)
	ResourceSaver.save(scene, PROJECT + file)
	root.free()


## What the probe saw. An error or a warning in the editor's log fails the test.
func run_editor(probe: String, arguments := ["--headless"]) -> Dictionary:
	var libraries := '"%sbin/' % ProjectSettings.globalize_path(ADDON)
	var extension := FileAccess.get_file_as_string(ADDON + "surf.gdextension")
	extension = extension.get_slice("[icons]", 0).replace('"bin/', libraries)
	write("surf.gdextension", extension.replace("reloadable = true", ""))
	write(".godot/extension_list.cfg", "res://surf.gdextension\n")
	write("project.godot", SETTINGS % ProjectSettings.get_setting("physics/3d/physics_engine"))
	write("addons/probe/plugin.cfg", PLUGIN)
	copy(probe, "addons/probe/probe.gd")
	copy("res://tests/support/editor_probe.gd", "tests/support/editor_probe.gd")
	var folder := ProjectSettings.globalize_path(PROJECT)
	arguments = arguments + ["--editor", "--quit-after", MOST_FRAMES, "--path", folder]
	var output := []
	var code := OS.execute(OS.get_executable_path(), arguments, output, true)
	check_equal(code, 0, "the editor's exit code, after %s" % output[0].right(3000))
	for complaint in RegEx.create_from_string("(ERROR|WARNING).*\n.*").search_all(output[0]):
		var text := complaint.get_string()
		# A virtual display has neither.
		check("V-Sync" in text or "vulkan" in text, text)
	return FileAccess.open(PROJECT + "seen.bin", FileAccess.READ).get_var()


func copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute((PROJECT + to).get_base_dir())
	DirAccess.copy_absolute(from, PROJECT + to)


func write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute((PROJECT + file).get_base_dir())
	FileAccess.open(PROJECT + file, FileAccess.WRITE).store_string(text)
