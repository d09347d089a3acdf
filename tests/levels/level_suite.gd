extends "res://tests/support/suite.gd"
## What the level suites share.

const Text := preload("res://tests/levels/level_text.gd")
const UNIT := Text.UNIT
## A twentieth of a map unit.
const EXACT := 0.05 * UNIT

var loader := SurfLevelLoader.new()


## Saves the text, loads it and waits until it collides.
func open(file: String, text: String) -> Node3D:
	return await open_path(Text.save("user://" + file, text))


func open_path(path: String) -> Node3D:
	var level := loader.load_file(path)
	stage.add_child(level)
	await settle()
	return level


## What a ray down through the point, from 100 m above, hits on layer 1.
func hit_below(point: Vector3) -> Dictionary:
	var reach := Vector3.UP * 100.0
	var ray := PhysicsRayQueryParameters3D.create(point + reach, point - reach, 1)
	return stage.get_world_3d().direct_space_state.intersect_ray(ray)


func all(level: Node, type: String) -> Array[Node]:
	return level.find_children("*", type, true, false)


func check_refused(path: String, cause: String) -> void:
	expect_error(cause)
	check_equal(loader.load_file(path), null, path)
	check(loader.get_error().begins_with(path) and cause in loader.get_error(), loader.get_error())


func add_body(feet: Vector3) -> SurfCharacterBody3D:
	var body := SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.position = feet
	stage.add_child(body)
	return body
