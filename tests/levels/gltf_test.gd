extends "res://tests/levels/level_suite.gd"

const GltfScene := preload("res://tests/levels/gltf_scene.gd")
const TRIANGLES := "ConcavePolygonShape3D"
const HULL := "ConvexPolygonShape3D"


func test_suffixes_give_collision_in_both_containers() -> void:
	var expected := {
		"ramp -col": [true, TRIANGLES],
		"b_COL_001": [true, TRIANGLES],
		"c-convcol": [true, HULL],
		"d-colonly": [false, TRIANGLES],
		"e$convcolonly": [false, HULL],
		"mesh:f-col": [true, TRIANGLES],
		"protocol": [true, ""],
	}
	for path: String in ["user://cubes.glb", "user://cubes.gltf"]:
		var level := await open_path(GltfScene.save_cubes(path, expected.keys()))
		check_equal(GltfScene.describe(level, expected.size()), expected.values(), path)
		for index in 6:
			check_near(hit_below(Vector3(4 * index + 0.1, 0, 0.2)).position.y, 1.0, EXACT, "top")
		check_equal(get_tree().get_first_node_in_group("surf_spawn").global_position, Vector3.UP)
		check_equal(level.get_meta("surf_start").origin, Vector3.UP)
		check_near(level.get_meta("surf_bounds").size, Vector3(26, 2, 2), EXACT, "bounds")
		level.free()


func test_mirrored_meshes_collide_the_right_way_out() -> void:
	loader.collide_all_meshes = true
	var names := ["a", "b-col", "c-colonly", "d-convcol"]
	var mirror := Vector3(-1, 1, 1)
	await open_path(GltfScene.save_cubes("user://mirrored.glb", names, false, mirror))
	for index in names.size():
		var body := add_body(Vector3(4 * index, 1.5, 0))
		for tick in 40:
			body.step(SurfCommand.new(), 0.015)
		check_near(body.position.y, 1.0, 0.005, names[index])


func test_every_mesh_can_collide_and_none_twice() -> void:
	loader.collide_all_meshes = true
	var level := await open_path(GltfScene.save_cubes("user://all.glb", ["a", "b-convcol"]))
	check_equal(GltfScene.describe(level, 2), [[true, TRIANGLES], [true, HULL]])


func test_a_node_marked_noimp_is_left_out() -> void:
	var level := await open_path(GltfScene.save_cubes("user://some.glb", ["a-col", "b-noimp"]))
	check_equal(all(level, "MeshInstance3D").size(), 1)


func test_a_file_with_no_collision_says_so() -> void:
	expect_warning("nothing collides")
	await open_path(GltfScene.save_cubes("user://none.glb", ["a"]))


func test_a_mesh_with_no_material_gets_the_grid() -> void:
	var level := await open_path(GltfScene.save_cubes("user://blank.glb", ["a-col"]))
	check(all(level, "MeshInstance3D")[0].get_active_material(0) is ShaderMaterial, "the grid")


func test_damaged_files_are_refused_with_a_cause() -> void:
	var bytes := FileAccess.get_file_as_bytes(GltfScene.save_cubes("user://whole.glb", ["a-col"]))
	var file := FileAccess.open("user://cut.glb", FileAccess.WRITE)
	file.store_buffer(bytes.slice(0, -10))
	file.close()
	check_refused("user://cut.glb", "cut short")
	check_refused(Text.save("user://cut.gltf", '{\n"asset": {\n"a" 1'), "line 3: not valid glTF")
	var faults := {
		'"nodes": [{"children": [1]}, {"children": [0]}]': "nested deeper than 100",
		'"nodes": [{"children": [5]}]': "missing or shared child",
		'"buffers": [{"uri": "absent.bin"}]': "needs the file `absent.bin`",
		'"buffers": [{"uri": "%2E%2E/other.bin"}]': "`../other.bin` is outside the level's folder",
		'"buffers": [{"uri": ".%./other.bin"}]': "cannot read a % escape",
		'"images": [{"uri": "res://icon.png"}]': "outside the level's folder",
		'"images": [{"uri": "scripted.tres"}]': "`scripted.tres` is not an image",
	}
	for fault: String in faults:
		var text := '{"asset": {"version": "2.0"}, %s}' % fault
		check_refused(Text.save("user://faulty.gltf", text), faults[fault])
