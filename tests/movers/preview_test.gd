extends "res://tests/support/editor_suite.gd"
## A mover's Preview switch, in a real editor.

const MoverSuite := preload("mover_suite.gd")
const NAMES := [&"Slide", &"Swing", &"Spin", &"Train"]


func test_a_preview_moves_what_is_drawn_and_nothing_that_is_saved() -> void:
	var root := Node3D.new()
	root.name = "Movers"
	for type in NAMES.size():
		var settings := {type = type, name = NAMES[type], duration = 0.6, wait = 0.2}
		var mover := MoverSuite.add_mover(root, settings)
		mover.position.x = 10.0 * type
		var mesh := MeshInstance3D.new()
		mesh.name = "Mesh"
		mesh.mesh = BoxMesh.new()
		# With no window, a mesh has no bounds of its own.
		mesh.custom_aabb = mesh.mesh.get_aabb()
		mesh.position.x = 4.0 if NAMES[type] in ["Swing", "Spin"] else 0.0
		mover.add_child(mesh)
	var path := Path3D.new()
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3(30, 0, 0))
	path.curve.add_point(Vector3(30, 0, -8))
	root.add_child(path, true)
	root.get_node("Train").path = path
	save_scene(root, "movers.tscn")
	var other := Node3D.new()
	other.name = "Other"
	save_scene(other, "other.tscn")

	var seen := run_editor("res://tests/movers/preview_probe.gd")
	check_equal(seen.at_rest_before, NAMES, "at rest before the preview")
	check(seen.arrived.has_all(NAMES), "drawn on their way: %s" % seen.arrived)
	check_equal(seen.at_rest_when_saved, [], "at rest while the scene was saved")
	check_equal(seen.saved_during, seen.saved_before, "the scene saved in mid-preview")
	check_equal(seen.at_rest_after, NAMES, "back at rest")
	check_equal([seen.outlines_during, seen.outlines_in_other_tab, seen.outlines_after], [4, 0, 0])
