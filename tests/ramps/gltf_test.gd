extends "res://tests/ramps/ramp_suite.gd"
## Godot's glTF exporter, called from a game. editor_test.gd has the editor export and import.

const PATH := "user://ramps.glb"


## Each starting shape, placed, turned and with settings of its own.
static func scene_of_ramps() -> Node3D:
	var root := Node3D.new()
	root.name = "Ramps"
	for index in SHAPES.size():
		var ramp := shaped(SHAPES[index])
		ramp.transform = Transform3D(Basis(Vector3.UP, index), Vector3(0, -60.0 * (index + 1), 0))
		ramp.thickness = 0.5 * (index % 2)
		ramp.curve.set_point_tilt(1, -0.1)
		root.add_child(ramp)
	return root


func export_scene(root: Node) -> GLTFState:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	check_equal(document.append_from_scene(root, state), OK)
	check_equal(document.write_to_filesystem(state, PATH), OK)
	return state


## Frees both scenes.
func check_rides_alike(ramps: Node3D, imported: Node3D) -> void:
	check_equal(imported.find_children("*", "StaticBody3D").size(), SHAPES.size(), "bodies")
	var places := ramps.get_children().map(func(ramp): return ramp.transform)
	var paths := []
	for scene in [ramps, imported]:
		add(scene)
		await settle()
		paths.append(places.map(ride_left_face))
		scene.free()
	for index in SHAPES.size():
		check_near(paths[1][index][-1], paths[0][index][-1], 1e-3, SHAPES[index])


func test_a_scene_of_ramps_loads_and_rides_the_same() -> void:
	var ramps := scene_of_ramps()
	ramps.get_child(0).get_mesh()
	var json := export_scene(ramps).json
	var solid: Array = json.nodes.filter(func(node): return node.name.ends_with("-col"))
	check_equal([solid.size(), json.meshes.size()], [5, 5], "-col nodes, and meshes")
	check_equal(json.materials.map(func(material): return material.name), ["ramp"], "materials")
	check(not "OMI_physics" in str(json), "no second collision")
	for attribute in ["NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1"]:
		check(attribute in json.meshes[0].primitives[0].attributes, attribute)
	await check_rides_alike(ramps, SurfLevelLoader.new().load_file(PATH))


func test_a_ramp_exports_alone_with_its_material_and_its_children() -> void:
	var ramp := add(SurfRamp3D.new())
	ramp.material = StandardMaterial3D.new()
	ramp.material.albedo_color = Color.RED
	ramp.add_child(Marker3D.new(), true)
	export_scene(ramp)
	ramp.free()
	var level := add(SurfLevelLoader.new().load_file(PATH))
	await settle()
	check(not below(3, -40).is_empty(), "it is solid")
	check(level.find_child("Marker3D") != null, "its child")
	var mesh: Mesh = level.find_children("*", "MeshInstance3D")[0].mesh
	check(mesh.surface_get_material(0).albedo_color.is_equal_approx(Color.RED), "its colour")


func test_a_ramp_on_no_layer_is_not_solid_and_a_broken_one_has_no_mesh() -> void:
	var root := Node3D.new()
	root.add_child(through([]), true)
	root.add_child(shaped("DIP"))
	root.get_child(1).collision_layer = 0
	var json := export_scene(root).json
	check_equal(json.meshes.size(), 1, "meshes")
	check(not "-col" in str(json.nodes), str(json.nodes))
	root.free()
