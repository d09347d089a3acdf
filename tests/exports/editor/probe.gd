@tool
extends EditorPlugin
## Starts in an editor that has no addon. xtask unzips it, and later replaces its library while a
## scene is open. No class of the addon is named in this script, which loads before they exist.

const BODY := &"SurfCharacterBody3D"
const SCENE := "res://scene.tscn"
const SENSITIVITY := 0.0042
const GRAVITY := 12.5
const UNSAVED_GRAVITY := 7.25
const PATIENCE_MSEC := 120_000

var _reloads := 0


func _ready() -> void:
	GDExtensionManager.extensions_reloaded.connect(func() -> void: _reloads += 1)
	await _until_idle()
	_require(not ClassDB.class_exists(BODY), "the project starts blank")
	await _ask_for("unzip")
	await _until(ClassDB.class_exists.bind(BODY), "the classes appear with no restart")
	await _until_idle()

	var body := await _open_scene_with_body()
	body.movement.gravity = UNSAVED_GRAVITY
	_reloads = 0
	await _ask_for("rebuild")
	await _until(func() -> bool: return _reloads > 0, "the library is reloaded")
	await _until_idle()

	_require(is_equal_approx(body.mouse_sensitivity, SENSITIVITY), "a saved value is kept")
	_require(is_equal_approx(body.movement.gravity, UNSAVED_GRAVITY), "an unsaved edit is kept")
	body.movement.gravity = GRAVITY
	_require(is_equal_approx(body.movement.gravity, GRAVITY), "the new library takes edits")
	EditorInterface.edit_node(body)
	await _until_idle()
	get_viewport().get_texture().get_image().save_png(OS.get_environment("SURF_SCREENSHOT"))
	printerr("@@passed")
	get_tree().root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _open_scene_with_body() -> Node:
	var world := Node3D.new()
	world.name = "World"
	for node_class in ClassDB.get_inheriters_from_class("Node"):
		if node_class.begins_with("Surf") and ClassDB.can_instantiate(node_class):
			if ClassDB.class_get_api_type(node_class) == ClassDB.API_EXTENSION:
				var node: Node = ClassDB.instantiate(node_class)
				node.name = node_class
				world.add_child(node)
				node.owner = world
	var body := world.get_node(NodePath(BODY))
	body.mouse_sensitivity = SENSITIVITY
	body.movement = ClassDB.instantiate("SurfMovement")
	body.movement.gravity = GRAVITY
	var scene := PackedScene.new()
	scene.pack(world)
	ResourceSaver.save(scene, SCENE)
	world.free()

	EditorInterface.open_scene_from_path(SCENE)
	await _until_idle()
	body = EditorInterface.get_edited_scene_root().get_node(NodePath(BODY))
	EditorInterface.edit_node(body)
	await _until_idle()
	return body


## Waits for xtask to act, then comes back to the editor as a user would.
func _ask_for(action: String) -> void:
	printerr("@@" + action)
	await _until(FileAccess.file_exists.bind("res://." + action), "xtask answers")
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)


func _until_idle() -> void:
	var files := EditorInterface.get_resource_filesystem()
	for round_of_work in 3:
		await get_tree().create_timer(0.5).timeout
		await _until(func() -> bool: return not files.is_scanning(), "the scan ends")


func _until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	_require(condition.call(), what)


func _require(ok: bool, what: String) -> void:
	if not ok:
		push_error("Not true: " + what)
		get_tree().quit(1)
