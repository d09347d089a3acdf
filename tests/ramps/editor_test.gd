extends "res://tests/support/editor_suite.gd"
## A ramp in a real editor. It is one test, since the editor takes seconds to start.

const GltfTest := preload("gltf_test.gd")
const SLOPE := deg_to_rad(55)


func test_handles_shapes_and_an_export_that_the_editor_imports() -> void:
	save_scene(GltfTest.scene_of_ramps(), "ramps.tscn")
	var seen := run_editor("res://tests/ramps/editor_probe.gd")
	check_near(seen.new_size, Vector3(24.0 / tan(SLOPE), 12, 80), 1e-3, "a new ramp")
	check(seen.is_selected, "a click on it selects it")

	var titles := ["the height", "the slope", "the thickness", "the top"]
	var dragged := [15.3, atan(2.0), 2.0 * sin(SLOPE), 3.4]
	for index in titles.size():
		check_near(seen.dragged[index], dragged[index], 0.006, titles[index])
		check_near(seen.undone[index], [12.0, SLOPE, 0.0, 0.0][index], 1e-6, titles[index])
	check_near(seen.redone, 3.4, 0.006, "the top, redone")
	check_equal(seen.cancelled, 12.0, "the height after a right click")
	check_near(seen.snapped, Vector2(15, 65), 1e-4, "the height and the slope, snapped")

	check_equal(seen.shapes, {Turn = 2, Dip = 3, Spiral = 5, Bowl = 4, Straight = 2}, "points")
	check(seen.has_its_curve_back, "undo gives the curve back")
	check("height = 15.0" in seen.saved and not "Mesh" in seen.saved, seen.saved)

	var rider := GltfTest.new()
	rider.stage = stage
	add_child(rider)
	var imported: Node3D = load(PROJECT + "imported.scn").instantiate()
	await rider.check_rides_alike(GltfTest.scene_of_ramps(), imported)
