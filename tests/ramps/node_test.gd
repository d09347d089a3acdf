extends "res://tests/ramps/ramp_suite.gd"
## The node as a script in a running game meets it.

var changes := 0


func counted(ramp: SurfRamp3D) -> SurfRamp3D:
	ramp.changed.connect(func(): changes += 1)
	return ramp


func height_at(x: float, z: float) -> float:
	return below(x, z).get("position", Vector3.ONE * NAN).y


func test_a_new_node_is_a_straight_ramp_to_surf() -> void:
	var ramp := add(SurfRamp3D.new())
	check_equal(ramp.get_child_count(), 0, "children that a script sees")
	await settle()
	for side in [-1.0, 1.0]:
		var hit := below(4.0 * side, -79.0)
		check_near(hit.position.y, -4.0 * tan(deg_to_rad(55)), 1e-3, "the face")
		check_near(hit.normal, Vector3.UP.rotated(Vector3.FORWARD, deg_to_rad(55) * side), 1e-4)
		check_equal(hit.collider.get_parent(), ramp, "the collider's parent")
	check(not below(4, -81) and not below(4, 1) and not below(8.5, -40), "it ends")
	check(ride_left_face(ramp.transform)[-1].z < -35.0, "the ride goes on")
	check_equal(ramp.get_warnings(), PackedStringArray(), "warnings")


func test_each_setting_shapes_the_collision() -> void:
	var ramp := add(SurfRamp3D.new())
	ramp.height = 20.0
	ramp.slope_angle = atan(2.0)
	ramp.top_width = 4.0
	ramp.sides = SurfRamp3D.SIDES_RIGHT
	await settle()
	check_near(height_at(-1.9, -10), 0.0, 1e-3, "the top")
	check_near(height_at(11.9, -10), -19.8, 1e-3, "the foot")
	check(not below(-2.1, -10), "no left face")
	check_near(ray(Vector3(-9, -5, -10), Vector3(0, -5, -10)).normal, Vector3.LEFT, 1e-4, "wall")
	check_near(ray(Vector3(0, -50, -10), Vector3(0, 5, -10)).position.y, -20.0, 1e-3, "the sole")
	check(not ray(Vector3(0, -0.5, 5), Vector3(0, -0.5, -5)).is_empty(), "a cap")

	ramp.thickness = 1.0
	ramp.end_caps = false
	ramp.collision_layer = 4
	await settle()
	check_near(ray(Vector3(0, -50, -10), Vector3(0, 5, -10)).position.y, -1.0, 1e-3, "the shell")
	check(ray(Vector3(0, -0.5, 5), Vector3(0, -0.5, -5)).is_empty(), "no cap")
	check(below(0, -10, 4) and not below(0, -10, 1), "the layer")


func test_the_height_follows_its_curve_and_that_curve_s_changes() -> void:
	var ramp := add(SurfRamp3D.new())
	ramp.slope_angle = atan(2.0)
	ramp.height_curve = Curve.new()
	check_near(ramp.get_mesh().get_aabb().size.y, 12.0, 1e-3, "with no points")
	ramp.height_curve.add_point(Vector2(0, 1))
	ramp.height_curve.add_point(Vector2(1, 0))
	await settle()
	check(below(5.8, -1) and below(2.9, -40) and not below(3.1, -40), "half as wide half way")
	ramp.height_curve.set_point_value(1, 1.0)
	await settle()
	check(not below(5.9, -79).is_empty(), "full width again")


func test_tilt_banks_it_the_way_that_godot_tilts_a_follower() -> void:
	var ramp := add(through([Vector3.ZERO, Vector3(0, 0, -50)], [0.1, 0.1]))
	ramp.top_width = 2.0
	await settle()
	var up: Vector3 = ramp.curve.sample_baked_with_rotation(25.0, false, true).basis.y
	check(absf(up.x) > 0.09, "the follower leans")
	check_near(below(0, -25).normal, up, 1e-3, "the top")


func test_many_changes_in_a_frame_build_it_once() -> void:
	var ramp := add(counted(SurfRamp3D.new()))
	check_equal(changes, 1, "on entering the tree")
	for index in 5:
		ramp.curve.add_point(Vector3(0, 0, -100 - 20 * index))
		ramp.height += 1.0
	await settle()
	check_equal(changes, 2, "after the changes")
	check(not below(3, -179).is_empty(), "the new end")
	ramp.height = ramp.height
	ramp.material = StandardMaterial3D.new()
	stage.remove_child(ramp)
	add(ramp)
	await settle()
	check_equal(changes, 2, "after changes to nothing of its shape")
	check_equal(ramp.get_mesh().surface_get_material(0), ramp.material, "the material")


func test_it_catches_up_with_changes_made_outside_the_tree() -> void:
	var ramp := add(SurfRamp3D.new())
	stage.remove_child(ramp)
	ramp.curve.set_point_position(1, Vector3(0, 0, -30))
	add(ramp)
	await settle()
	check(below(3, -29) and not below(3, -31), "the new end")


func test_a_handler_may_change_it_again_and_a_script_may_extend_it() -> void:
	var script := GDScript.new()
	script.source_code = "extends SurfRamp3D\nfunc _ready():\n\tchanged.connect(grow)\n\tgrow()\n"
	script.source_code += "func grow():\n\tif get_mesh().get_aabb().size.y < 14.5: height += 1\n"
	script.reload()
	var ramp := add(script.new())
	await settle()
	check_near(ramp.get_mesh().get_aabb().size.y, 15.0, 1e-3, "the height")


func test_a_scene_stores_only_its_settings() -> void:
	var root := Node3D.new()
	var ramp := shaped("SPIRAL")
	ramp.thickness = 0.5
	add(root).add_child(ramp)
	ramp.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, "user://ramp.tscn")
	var text := FileAccess.get_file_as_string("user://ramp.tscn")
	check(text.length() < 1200 and text.count("[node") == 2, text)
	check_equal(text.count("[sub_resource"), 1, "resources")
	check(not "[connection" in text, "connections")
	var loaded: SurfRamp3D = add(load("user://ramp.tscn").instantiate()).get_child(0)
	check(loaded.get_mesh().get_faces() == ramp.get_mesh().get_faces(), "the same triangles")


func test_a_duplicate_is_a_ramp_of_its_own() -> void:
	var ramp := add(SurfRamp3D.new())
	var copy: SurfRamp3D = add(ramp.duplicate())
	copy.position.x = 50.0
	copy.curve.set_point_position(1, Vector3(0, 0, -30))
	await settle()
	check_equal(copy.get_child_count(true), ramp.get_child_count(true), "parts")
	check(below(3, -79) and below(53, -29) and not below(53, -31), "each has its own length")


func test_it_warns_of_each_flaw() -> void:
	var ramp := add(SurfRamp3D.new())
	ramp.slope_angle = deg_to_rad(45)
	check("stand on, between 0 and 80 m" in "".join(ramp.get_warnings()), "a gentle slope")
	ramp.slope_angle = deg_to_rad(80)
	ramp.rotation.z = deg_to_rad(15)
	check("overhangs" in "".join(ramp.get_warnings()), "a rolled node")
	var bowl := add(shaped("BOWL"))
	bowl.height = 60.0
	check("folds" in "".join(bowl.get_warnings()), "a bowl that is deeper than wide")


func test_a_degenerate_curve_warns_once_and_leaves_nothing_solid() -> void:
	var ramp := add(SurfRamp3D.new())
	var breakages := {
		"no length": func(): ramp.curve.clear_points(),
		"straight up or down": func(): ramp.curve.set_point_position(1, Vector3.UP),
		"finite points": func(): ramp.curve.set_point_tilt(1, NAN),
		"over 10 km": func(): ramp.curve.set_point_position(1, Vector3(0, 0, -2e4)),
		"in radians": func(): ramp.slope_angle = 60.0,
	}
	for text: String in breakages:
		ramp.curve = SurfRamp3D.create_curve(SurfRamp3D.SHAPE_STRAIGHT)
		await settle()
		check(not below(3, -5).is_empty(), "mended before: " + text)
		breakages[text].call()
		expect_warning(text)
		await settle()
		check(text in "".join(ramp.get_warnings()), text)
		check(ramp.get_mesh() == null and not below(3, -5), "nothing is left: " + text)
	ramp.slope_angle = 1.0
	ramp.curve = null
	check("no length" in "".join(ramp.get_warnings()), "no curve")
	ramp.free()


func test_a_handler_of_changed_may_ask_why_a_nan_was_refused() -> void:
	var ramp := add(SurfRamp3D.new())
	await settle()
	var heard := []
	var ask := func() -> void:
		heard.append(true)
		if heard.size() < 10:
			ramp.get_warnings()
	ramp.changed.connect(ask)
	expect_warning("`height`")
	ramp.height = NAN
	await settle()
	ramp.collision_layer = 2
	await settle()
	check_equal(heard.size(), 1, "signals")


func test_a_curve_may_be_filled_after_the_ramp_is_added() -> void:
	var ramp := add(through([]))
	ramp.curve.add_point(Vector3.ZERO)
	ramp.curve.add_point(Vector3(20, 0, 0))
	await settle()
	check(below(10, 3) and not below(0, -40), "only the script's points")


func test_bad_numbers_are_refused() -> void:
	expect_error("not one of the SHAPE_ constants")
	check_equal(SurfRamp3D.create_curve(5), null)
	var ramp := add(SurfRamp3D.new())
	expect_error("not one of the SIDES_ constants")
	ramp.set("sides", 3)
	check_equal(ramp.sides, SurfRamp3D.SIDES_BOTH)


func test_a_lightmapper_finds_its_mesh() -> void:
	var ramp := add(shaped("TURN"))
	var mesh: ArrayMesh = ramp.get_bake_meshes()[0]
	check(mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2 != 0, "second UVs")
	check_near(mesh.lightmap_size_hint.x, 95.0 / 0.2, 5.0, "texels along it")
	var instance: MeshInstance3D = ramp.find_children("*", "MeshInstance3D", true, false)[0]
	check_equal(ramp.get_bake_mesh_instance(0), instance.get_instance(), "the instance")
	ramp.hide()
	check_equal(ramp.get_bake_meshes(), [], "a hidden ramp")
