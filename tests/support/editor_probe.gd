@tool
extends EditorPlugin
## The base of the plugins that editor_suite.gd runs in a real editor.

## What the suite is given.
var seen := {}


func _ready() -> void:
	await _finish_scanning()
	await call("probe")
	await _finish_scanning()
	FileAccess.open("res://seen.bin", FileAccess.WRITE).store_var(seen)
	get_tree().quit()


func frames(count := 2) -> void:
	for frame in count:
		await get_tree().process_frame


func open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames()
	return EditorInterface.get_edited_scene_root()


## Saves the open scene, and returns its file's text.
func save() -> String:
	var path := EditorInterface.get_edited_scene_root().scene_file_path
	EditorInterface.save_scene_as(path, false)
	return FileAccess.get_file_as_string(path)


func _finish_scanning() -> void:
	await frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
