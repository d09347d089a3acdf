@tool
extends EditorPlugin
## Starts in an editor that has no addon. xtask unzips it, and later replaces its library while a
## scene is open. No class of the addon is named in this script, which loads before they exist.

## Each is called until it returns true. Loading an extension would cancel a coroutine.
const STEPS: Array[StringName] = [
	&"_ask_for_the_zip",
	&"_come_back_after_unzipping",
	&"_find_the_classes",
	&"_open_a_scene",
	&"_edit_the_body",
	&"_ask_for_a_rebuild",
	&"_come_back_after_rebuilding",
	&"_check_the_values",
	&"_finish",
]
const BODY := "SurfCharacterBody3D"
const SCENE := "res://scene.tscn"
const SENSITIVITY := 0.0042
const GRAVITY := 12.5
const UNSAVED_GRAVITY := 7.25
## The editor gets this many frames of its own between calls.
const IDLE_FRAMES := 5
const ATTEMPTS := 100

var _step := 0
var _attempt := 0
var _idle_frames := 0
var _reloads := 0


func _ready() -> void:
	GDExtensionManager.extensions_reloaded.connect(_count_reload)


func _process(_delta: float) -> void:
	var busy := EditorInterface.get_resource_filesystem().is_scanning()
	_idle_frames = 0 if busy else _idle_frames + 1
	if _idle_frames < IDLE_FRAMES or _step == STEPS.size():
		return
	_idle_frames = 0
	# A progress dialog runs frames from inside a step.
	set_process(false)
	if call(STEPS[_step]):
		_step += 1
		_attempt = 0
	else:
		_attempt += 1
		_require(_attempt < ATTEMPTS, "%s ends" % STEPS[_step])
	set_process(true)


func _ask_for_the_zip() -> bool:
	_require(not ClassDB.class_exists(BODY), "the project starts blank")
	printerr("@@unzip")
	return true


func _come_back_after_unzipping() -> bool:
	return _focus_once_there_is("res://.unzip")


func _find_the_classes() -> bool:
	return ClassDB.class_exists(BODY)


func _open_a_scene() -> bool:
	var world := Node3D.new()
	world.name = "World"
	var extension := ConfigFile.new()
	extension.load("res://addons/surf/surf.gdextension")
	for name_of_class in extension.get_section_keys("icons"):
		if ClassDB.is_parent_class(name_of_class, "Node"):
			var node: Node = ClassDB.instantiate(name_of_class)
			node.name = name_of_class
			world.add_child(node)
			node.owner = world
	var body := world.get_node(BODY)
	body.mouse_sensitivity = SENSITIVITY
	body.movement = ClassDB.instantiate("SurfMovement")
	body.movement.gravity = GRAVITY
	var scene := PackedScene.new()
	scene.pack(world)
	ResourceSaver.save(scene, SCENE)
	world.free()
	EditorInterface.open_scene_from_path(SCENE)
	return true


func _edit_the_body() -> bool:
	EditorInterface.edit_node(_body())
	_body().movement.gravity = UNSAVED_GRAVITY
	return true


func _ask_for_a_rebuild() -> bool:
	_reloads = 0
	printerr("@@rebuild")
	return true


func _come_back_after_rebuilding() -> bool:
	return _focus_once_there_is("res://.rebuild")


func _check_the_values() -> bool:
	if _reloads == 0:
		return false
	var body := _body()
	_require(is_equal_approx(body.mouse_sensitivity, SENSITIVITY), "a saved value is kept")
	_require(is_equal_approx(body.movement.gravity, UNSAVED_GRAVITY), "an unsaved edit is kept")
	body.movement.gravity = GRAVITY
	_require(is_equal_approx(body.movement.gravity, GRAVITY), "the new library takes edits")
	EditorInterface.edit_node(body)
	return true


func _finish() -> bool:
	get_viewport().get_texture().get_image().save_png(OS.get_environment("SURF_SCREENSHOT"))
	printerr("@@passed")
	var editor := EditorInterface.get_base_control().get_parent()
	editor.notification.call_deferred(NOTIFICATION_WM_CLOSE_REQUEST)
	return true


func _body() -> Node:
	return EditorInterface.get_edited_scene_root().get_node(BODY)


func _count_reload() -> void:
	_reloads += 1


## xtask writes `flag` when it has acted. The editor looks for changes when it gains focus.
func _focus_once_there_is(flag: String) -> bool:
	if not FileAccess.file_exists(flag):
		OS.delay_msec(500)
		return false
	get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	return true


func _require(ok: bool, what: String) -> void:
	if not ok:
		push_error("Not true: " + what)
		get_tree().quit(1)
