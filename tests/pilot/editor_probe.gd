@tool
extends EditorPlugin
## Run by editor_test.gd. It edits a course, and writes down what the preview and the check show.

const SCENE := "res://scene.tscn"
const PATIENCE := 60.0

var seen := {}
var preview: SurfRidePreview3D


func _ready() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path(SCENE)
	await get_tree().process_frame
	var scene := EditorInterface.get_edited_scene_root()
	preview = scene.get_node("Preview")
	await _note("opened")
	seen.warnings = _warnings()

	var ramp: Node3D = scene.get_node("Second")
	EditorInterface.get_selection().add_node(ramp)
	var line: MeshInstance3D = preview.find_child("Line", true, false)
	var drawings := {}
	var deadline := Time.get_ticks_msec() + PATIENCE * 1000
	while drawings.size() < 3 and Time.get_ticks_msec() < deadline:
		ramp.position.y -= 0.002
		drawings[line.mesh.get_instance_id()] = true
		await get_tree().physics_frame
	seen.drawings_in_drag = drawings.size()
	ramp.position.y = -28.0
	await _note("dragged")
	EditorInterface.get_selection().clear()
	ramp.curve.set_point_position(1, Vector3(8, -14, -90))
	await _note("bent")

	ProjectSettings.set_setting("physics/common/physics_ticks_per_second", 100)
	await _note("faster")
	ProjectSettings.set_setting("physics/common/physics_ticks_per_second", 60)

	var button: Button = get_tree().root.find_child("SurfCheckCourse", true, false)
	seen.has_button = button.is_visible_in_tree()
	button.button_pressed = true
	seen.check = await _report("Finished")
	scene.get_node("End/Shape").position.x = 500.0
	seen.failed_check = await _report("Fell")
	await _note("failed")
	EditorInterface.save_scene_as(SCENE, false)
	seen.saved = FileAccess.get_file_as_string(SCENE)
	FileAccess.open("res://seen.bin", FileAccess.WRITE).store_var(seen)
	get_tree().quit()


## Waits until the preview has been at rest for a while.
func _note(key: String) -> void:
	var quiet := 0
	var deadline := Time.get_ticks_msec() + PATIENCE * 1000
	while quiet < 10 and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
		await get_tree().process_frame
		quiet = 0 if preview.is_riding() else quiet + 1
	seen[key] = {
		rests = quiet > 0,
		points = preview.get_points(),
		outcome = preview.get_outcome(),
		fans = preview.get_reach().size(),
	}


func _report(start: String) -> String:
	var label: Label = get_tree().root.find_child("SurfCourseReport", true, false)
	var deadline := Time.get_ticks_msec() + PATIENCE * 1000
	while not label.text.begins_with(start) and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	return label.text if label.is_visible_in_tree() else ""


## The tooltips of the Scene dock's warning icons, by node name.
func _warnings() -> Dictionary:
	var dock := get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	var warnings := {}
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.is_visible_in_tree() else null
		while item:
			for button in item.get_button_count(0):
				var tooltip := item.get_button_tooltip_text(0, button)
				if "warning" in tooltip:
					warnings[item.get_text(0)] = " ".join(tooltip.split("\n")).replace("     ", " ")
			item = item.get_next_in_tree()
	return warnings
