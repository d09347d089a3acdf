@tool
extends EditorPlugin
## Run by editor_test.gd. It writes down what the editor shows of our classes.

const SCENE := "res://scene.tscn"
## The Scene dock redraws warnings half a second after they change.
const DOCK_DELAY := 1.0


func _ready() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path(SCENE)
	await _wait(DOCK_DELAY)
	var scene := EditorInterface.get_edited_scene_root()
	var seen := {warnings = _warnings(), help = {}}
	scene.get_node("Scaled").scale = Vector3.ONE
	scene.get_node("Nowhere").destination = scene.get_node("Bare")
	scene.get_node("Box/Shape").shape.size.y = 3.0
	await _wait(DOCK_DELAY)
	seen.warnings_after_edits = _warnings()
	seen.position = scene.get_node("Bare").position
	seen.actions = InputMap.has_action("surf_forward")
	for type in ClassDB.get_class_list():
		if type.begins_with("Surf") and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			seen.help[type] = await _help(type)
	FileAccess.open("res://seen.bin", FileAccess.WRITE).store_var(seen)
	get_tree().quit()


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


func _help(type: String) -> String:
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	var page := EditorInterface.get_script_editor().find_child(type, true, false)
	var text: RichTextLabel = page.get_child(0)
	# Laying out page after page on threads can crash Godot.
	text.threaded = false
	await _wait(0.0)
	return text.get_parsed_text()


func _wait(seconds: float) -> void:
	await get_tree().process_frame
	await get_tree().create_timer(seconds).timeout
	await get_tree().process_frame
