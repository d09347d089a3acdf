extends SceneTree
## Writes the course from layout.gd:
## [code]godot --headless --path godot_project -s course/generator/generate.gd[/code]

const Layout := preload("layout.gd")
const Scenery := preload("scenery.gd")
const Zones := preload("zones.gd")

const MESHES: String = "res://course/course.glb"
const STAGES: String = "res://course/stages.tscn"


func _initialize() -> void:
	var error: Error = _write_meshes()
	if error == OK:
		error = _write_stages()
	if error != OK:
		printerr("Could not write the course: ", error_string(error))
	quit(error)


func _write_meshes() -> Error:
	var scenery: Node3D = Scenery.new().build(Layout.stages())
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	var error: Error = document.append_from_scene(scenery, state)
	if error == OK:
		error = document.write_to_filesystem(state, MESHES)
	scenery.free()
	return error


func _write_stages() -> Error:
	var stages: Node3D = Zones.new().build(Layout.stages())
	var scene: PackedScene = PackedScene.new()
	var error: Error = scene.pack(stages)
	if error == OK:
		error = ResourceSaver.save(scene, STAGES)
	stages.free()
	return error
