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


## Throws a body at a face, and returns the material that its contact names, or null for no contact.
func surface_at(point: Vector3, normal: Vector3) -> Variant:
	var body := add_body(point + normal * 1.5 + Vector3.DOWN * 0.7)
	var surface: Variant = null
	for tick in 30:
		body.velocity = -normal * 10.0
		body.step(SurfCommand.new(), 0.015)
		if body.get_contacts():
			surface = body.get_contacts()[0].surface
			break
	body.free()
	return surface


## For each painted cube of `gltf_scene.gd`, the materials of its top and its front.
func check_painted_cubes(level: Node3D, count: int, size := 1.0) -> void:
	for index in count:
		var found := []
		for normal: Vector3 in [Vector3.UP, Vector3.BACK]:
			var point := level.to_global((Vector3.RIGHT * 4 * index + normal) * size)
			found.append(surface_at(point, level.global_basis * normal))
		check_equal(found, [&"Lid", &"Side"], "cube %d of %s" % [index, level.name])
