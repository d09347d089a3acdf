extends "res://tests/levels/level_suite.gd"

const GltfScene := preload("res://tests/levels/gltf_scene.gd")
const META := &"_surf_faces"

var cube := Text.box(Vector3.ZERO, Vector3.ONE * 200)


## A brush whose faces are called `name0`, `name1` and so on.
func painted(faces: Array, name: String) -> String:
	var lines := Text.brush(faces, "~").split("\n")
	for face in faces.size():
		lines[face + 1] = lines[face + 1].replace("~", name + str(face))
	return "\n".join(lines)


## A box, a hull, a brush of triangles, a patch, a clip brush and a door.
func yard() -> String:
	var world := painted(cube, "Box")
	world += painted(Text.wedge(Vector3(400, 0, 0), Vector3(600, 200, 200)), "hull")
	world += painted(Text.wedge(Vector3(-900, 0, 0), Vector3(-300, 600, 600)), "large")
	world += Text.brush(Text.box(Vector3(0, -600, 0), Vector3(200, -400, 200)), "clip")
	var rows := ""
	for x: int in [0, 100, 200]:
		rows += "( ( {0} 400 0 0 0 ) ( {0} 500 0 0 0 ) ( {0} 600 0 0 0 ) )\n".format([x])
	world += "{\npatchDef2\n{\nbase/patch\n( 3 3 0 0 0 )\n(\n%s)\n}\n}\n" % rows
	var door := painted(Text.box(Vector3(400, -600, 0), Vector3(600, -400, 200)), "door")
	return Text.entity("worldspawn", {}, world) + Text.entity("func_wall", {}, door)


func check_yard(level: Node3D) -> void:
	var faces := {
		&"box5": [Text.at(100, 100, 200), Vector3.UP],
		&"box1": [Text.at(200, 100, 100), Vector3.RIGHT],
		&"box4": [Text.at(100, 100, 0), Vector3.DOWN],
		&"hull6": [Text.at(500, 100, 100), Text.at(0, -1, 1)],
		&"hull3": [Text.at(500, 200, 100), Vector3.FORWARD],
		&"large6": [Text.at(-600, 300, 300), Text.at(0, -1, 1)],
		&"large0": [Text.at(-900, 450, 150), Vector3.LEFT],
		&"clip": [Text.at(100, -500, 200), Vector3.UP],
		&"base/patch": [Text.at(100, 500, 0), Vector3.UP],
		&"door5": [Text.at(500, -500, 200), Vector3.UP],
	}
	for name: StringName in faces:
		var normal: Vector3 = level.global_basis * faces[name][1]
		check_equal(surface_at(level.to_global(faces[name][0]), normal.normalized()), name)


## The level as another process would have it, somewhere else.
func saved_and_moved(level: Node3D, path: String) -> Node3D:
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, path)
	var copy: Node3D = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	copy.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(90, -20, 70))
	stage.add_child(copy)
	await settle()
	return copy


func test_each_face_of_a_map_names_its_material_also_when_saved_and_moved() -> void:
	var level := await open("yard.map", yard())
	check_yard(level)
	for path: String in ["user://yard.scn", "user://yard.tscn"]:
		var copy := await saved_and_moved(level, path)
		check_yard(copy)
		copy.free()


func test_displacements_name_their_materials() -> void:
	var solids := ""
	for x: int in [0, 200]:
		var faces := Text.box(Vector3(x, 0, 0), Vector3(x + 200, 200, 16))
		var keys := {"power": 2, "startposition": "[%d 0 16]" % x, "elevation": 40}
		var solid := Text.solid(faces, "NATURE/DIRT%d" % x)
		solids += solid.insert(solid.length() - 4, Text.block("dispinfo", keys))
	await open("hills.vmf", Text.block("world", {}, solids))
	check_equal(surface_at(Text.at(170, 90, 56), Vector3.UP), &"nature/dirt0")
	check_equal(surface_at(Text.at(230, 90, 56), Vector3.UP), &"nature/dirt200")


func test_every_kind_of_gltf_collision_names_its_materials() -> void:
	loader.collide_all_meshes = true
	var names := ["a-col", "b-convcol", "c-colonly", "d-convcolonly", "e"]
	var level := await open_path(GltfScene.save_cubes("user://painted.glb", names, true))
	check_painted_cubes(level, names.size())
	check_painted_cubes(await saved_and_moved(level, "user://painted.scn"), names.size())


func test_a_missing_or_damaged_table_gives_an_empty_name() -> void:
	var level := await open("cube.map", Text.entity("worldspawn", {}, painted(cube, "box")))
	var body: Node = level.get_node("World/Body1")
	var whole: Array = body.get_meta(META)
	var damaged := [
		null,
		"text",
		[],
		[1, 2, 3, 4],
		PackedInt32Array([1]),
		[PackedStringArray(), whole[1]],
		[whole[0], whole[1].slice(0, 12), Resource.new(), body],
	]
	for table: Variant in damaged:
		body.set_meta(META, table)
		check_equal(surface_at(Text.at(100, 100, 200), Vector3.UP), &"", str(table))
