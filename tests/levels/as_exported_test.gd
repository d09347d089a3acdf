extends "res://tests/levels/level_suite.gd"
## An exported game holds a level's imported scene, and a note that leads to it from its path.


## Returns the level's path, at which there is no file.
func export_level(file: String) -> String:
	var root := Node3D.new()
	var cube := MeshInstance3D.new()
	cube.mesh = ArrayMesh.new()
	cube.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, BoxMesh.new().get_mesh_arrays())
	root.add_child(cube)
	cube.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "user://imported.scn")

	var path := "res://exported/" + file
	var note := '[remap]\nimporter="scene"\ntype="PackedScene"\npath="%s.scn"\n' % path
	var pack := PCKPacker.new()
	pack.pck_start("user://%s.pck" % file)
	pack.add_file(path + ".scn", "user://imported.scn")
	pack.add_file(path + ".import", Text.save("user://note.txt", note))
	pack.flush()
	check(ProjectSettings.load_resource_pack("user://%s.pck" % file), "the pack loads")
	return path


func test_a_gltf_takes_the_options_of_the_loader() -> void:
	loader.collide_all_meshes = true
	loader.add_sun = false
	var level := await open_path(export_level("cube.glb"))
	check_near(hit_below(Vector3(0.1, 0, 0.2)).position.y, 0.5, EXACT, "its top")
	check_equal([level.name, all(level, "Light3D")], [&"cube", []])


func test_a_map_warns_only_of_options_that_it_cannot_take() -> void:
	var path := export_level("cube.map")
	await open_path(path)
	check_equal(loader.get_warnings(), PackedStringArray())
	expect_warning("the Import dock's options apply")
	loader.scale = 1.0
	await open_path(path)
