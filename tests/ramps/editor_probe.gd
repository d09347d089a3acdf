@tool
extends "res://tests/support/editor_probe.gd"
## Run by editor_test.gd. It works a ramp with the pointer, and exports a scene of them.

var ramp: SurfRamp3D
var camera: Camera3D
## What takes the 3D view's input.
var surface: Control
var history: UndoRedo


func probe() -> void:
	get_tree().root.size = Vector2i(1600, 1000)
	var scene := await open("res://ramps.tscn")
	await _export(scene)
	EditorInterface.set_main_screen_editor("3D")
	await frames()
	var viewport := EditorInterface.get_editor_viewport_3d(0)
	camera = viewport.get_camera_3d()
	surface = viewport.get_parent().get_parent().get_child(1)
	history = get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(scene))

	# As Create New Node makes one.
	ramp = SurfRamp3D.new()
	ramp.curve = Curve3D.new()
	ramp.transform = camera.global_transform.translated_local(Vector3(-6, 8, -30))
	scene.add_child(ramp, true)
	ramp.owner = scene
	await frames()
	seen.new_size = ramp.get_mesh().get_aabb().size
	await _drag(Vector2(-3, -9), Vector2(-3, -9))
	seen.is_selected = ramp in EditorInterface.get_selection().get_selected_nodes()
	await _drag_handles()
	await _press_shapes()
	seen.saved = save()


func _export(scene: Node) -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(scene, state)
	document.write_to_filesystem(state, "res://ramps.glb")
	var files := EditorInterface.get_resource_filesystem()
	files.scan()
	await files.resources_reimported
	await frames()
	var imported := PackedScene.new()
	var root: Node = load("res://ramps.glb").instantiate()
	imported.pack(root)
	ResourceSaver.save(imported, "res://imported.scn", ResourceSaver.FLAG_BUNDLE_RESOURCES)
	root.free()


func _drag_handles() -> void:
	var run := 1.0 / tan(ramp.slope_angle)
	await _drag(Vector2(12 * run, -12), Vector2(15.3 * run, -15.3))
	seen.dragged = [ramp.height]
	history.undo()
	seen.undone = [ramp.height]
	await frames()
	await _drag(Vector2(6 * run, -6), Vector2(3, -6))
	seen.dragged.append(ramp.slope_angle)
	history.undo()
	seen.undone.append(ramp.slope_angle)
	await frames()
	await _drag(Vector2(0, -12), Vector2(12 * run - 2, -12))
	seen.dragged.append(ramp.thickness)
	await _drag(Vector2(12 * run - 2, -12), Vector2(-1, -12))
	seen.undone.append(ramp.thickness)
	await _drag(Vector2(1.5, 0), Vector2(3.2, 0))
	seen.dragged.append(ramp.top_width)
	history.undo()
	seen.undone.append(ramp.top_width)
	history.redo()
	seen.redone = ramp.top_width
	history.undo()
	await frames()

	await _drag(Vector2(12 * run, -12), Vector2(9 * run, -9), true)
	seen.cancelled = ramp.height
	_hold_snap_key(true)
	await _drag(Vector2(12 * run, -12), Vector2(15.3 * run, -15.3))
	await _drag(Vector2(7.5 * run, -7.5), Vector2(3.75, -7.5))
	_hold_snap_key(false)
	seen.snapped = Vector2(ramp.height, rad_to_deg(ramp.slope_angle))


func _press_shapes() -> void:
	var before := ramp.curve
	seen.shapes = {}
	for shape in ["Turn", "Dip", "Spiral", "Bowl", "Straight"]:
		for button: Button in EditorInterface.get_inspector().find_children(
			"*", "Button", true, false
		):
			if button.text == shape:
				button.pressed.emit()
				break
		await frames()
		seen.shapes[shape] = ramp.curve.point_count
	for shape in seen.shapes:
		history.undo()
	await frames()
	seen.has_its_curve_back = ramp.curve == before


## Between two points of the ramp's first cross-section.
func _drag(from: Vector2, to: Vector2, cancels := false) -> void:
	_move(from, 0)
	_click(from, MOUSE_BUTTON_LEFT, true)
	for share in [] if from == to else [0.5, 1.0]:
		_move(from.lerp(to, share), MOUSE_BUTTON_MASK_LEFT)
		await frames()
	if cancels:
		_click(to, MOUSE_BUTTON_RIGHT, true)
		_click(to, MOUSE_BUTTON_RIGHT, false)
	_click(to, MOUSE_BUTTON_LEFT, false)
	await frames(4)


func _move(point: Vector2, held: int) -> void:
	var event := InputEventMouseMotion.new()
	event.button_mask = held
	_send(event, point)


func _click(point: Vector2, button: MouseButton, is_pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	_send(event, point)


func _send(event: InputEventMouse, point: Vector2) -> void:
	event.position = camera.unproject_position(ramp.to_global(Vector3(point.x, point.y, 0)))
	surface.gui_input.emit(event)


func _hold_snap_key(is_held: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = KEY_META if OS.has_feature("macos") else KEY_CTRL
	event.pressed = is_held
	Input.parse_input_event(event)
	Input.flush_buffered_events()
