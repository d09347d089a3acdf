@tool
extends "res://tests/editor/probe.gd"
## Run by making_test.gd. It makes nodes through the Scene dock's own dialog, and two courses.

@onready var _dock := get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]


func probe() -> void:
	EditorInterface.set_main_screen_editor("3D")
	var scene := await open("res://old.tscn")
	for type in ClassDB.get_inheriters_from_class("Area3D") + PackedStringArray(["Area3D"]):
		await _create(scene, type)
	await _create(scene, "SurfWater3D")
	var water := scene.get_child(-1)
	water.name = "Redone"
	var undo := get_undo_redo()
	var history := undo.get_history_undo_redo(undo.get_object_history_id(scene))
	history.undo()
	await frames()
	seen.is_undone = not water.is_inside_tree()
	history.redo()
	await frames()
	# As Reparent to New Node does.
	var adopter := SurfPush3D.new()
	adopter.name = "Adopter"
	scene.add_child(adopter)
	adopter.owner = scene
	_dock.emit_signal("node_created", adopter)
	scene.get_node("Loose").reparent(adopter)
	var scripted := SurfPush3D.new()
	scripted.name = "Scripted"
	scene.add_child(scripted)
	scripted.owner = scene
	await frames()
	seen.fields = []
	var zone := scene.get_node("SurfTimerZone3D")
	await select(zone)
	for type in 3:
		_fields().type.emit_changed("type", type)
		await frames(4)
		var shown := _fields()
		seen.fields.append(["stage", "speed_limit", "track"].filter(func(it): return it in shown))
	save()

	seen.courses = []
	for course in 2:
		await choose("New Course")
		seen.courses.append(EditorInterface.get_edited_scene_root().scene_file_path)
	save()
	# The Scene dock draws warnings half a second late.
	await get_tree().create_timer(0.7).timeout
	seen.warnings = _warnings()
	var preview := EditorInterface.get_edited_scene_root().get_node("Start/RidePreview")
	if preview.is_riding():
		await preview.ride_ended
	seen.previewed = preview.get_report()
	seen.eye = EditorInterface.get_editor_viewport_3d(0).get_camera_3d().position


func _create(parent: Node, type: String) -> void:
	await select(parent)
	for button: Button in _dock.find_children("*", "Button", true, false):
		if button.shortcut and button.shortcut.resource_name.begins_with("Add Child Node"):
			button.pressed.emit()
	var dialog: ConfirmationDialog = _dock.find_children("*", "CreateDialog", true, false)[0]
	var fields := dialog.find_children("*", "LineEdit", true, false)
	var search: LineEdit = fields.filter(func(field): return field.clear_button_enabled)[0]
	search.text = type
	search.text_changed.emit(type)
	await frames()
	dialog.get_ok_button().pressed.emit()
	await frames()


## The inspector's rows, by their properties.
func _fields() -> Dictionary:
	var fields := {}
	for row in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		fields[String(row.get_edited_property())] = row
	return fields


func _warnings() -> Array:
	var warnings := []
	for tree: Tree in _dock.find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.is_visible_in_tree() else null
		while item:
			for button in item.get_button_count(0):
				if "warning" in item.get_button_tooltip_text(0, button):
					warnings.append(item.get_button_tooltip_text(0, button))
			item = item.get_next_in_tree()
	return warnings
