extends "res://tests/levels/level_suite.gd"

var floor_brush := Text.brush(Text.box(Vector3(-64, -64, -16), Vector3(64, 64, 0)))


func test_slopes_of_any_size_collide_where_the_file_puts_them() -> void:
	for size: float in [8.0, 101.0, 250.0, 1001.0, 3001.0]:
		var low := Vector3(9000.25, -7000.5, 0)
		var faces := Text.wedge(low, low + Vector3(size, size * 0.8, size))
		# An extra cut, so that the corners are not all those of the brush's bounds.
		faces.append(Text.box(low, low + Vector3(0, 0, size * 0.77))[5])
		var level := await open("slope.map", Text.entity("worldspawn", {}, Text.brush(faces)))
		var point := Text.at(low.x + size * 0.3, low.y + size * 0.56, size * 0.7)
		var hit := hit_below(point)
		check_near(hit.position, point, EXACT, "a slope of %d units" % size)
		check_near(hit.normal, Text.at(0, -5, 4).normalized(), 0.001, "its normal")
		level.free()


func test_collision_follows_solidity_and_not_visibility() -> void:
	var cube := func(x: float) -> Array: return Text.box(Vector3(x, 0, 0), Vector3(x + 64, 64, 64))
	var text := Text.entity("worldspawn", {}, Text.brush(cube.call(0), "clip"))
	text += Text.entity("func_illusionary", {"targetname": "ghost"}, Text.brush(cube.call(100)))
	text += Text.entity("surf_volume", {}, Text.brush(cube.call(200)))
	var level := await open("solidity.map", text)
	check_near(hit_below(Text.at(32, 32, 0)).position.y, 64 * UNIT, EXACT, "the clip brush")
	check(not hit_below(Text.at(132, 32, 0)) and not hit_below(Text.at(232, 32, 0)), "the others")
	check_equal(
		all(level, "MeshInstance3D"), all(level.get_node("Entities/ghost"), "MeshInstance3D")
	)
	check_equal(all(level, "MeshInstance3D").size(), 1)


func test_spawns_and_bounds_are_found() -> void:
	var spawn := Text.entity("info_player_start", {"origin": "8 16 24", "angle": 90})
	var level := await open("Spawn.MAP", Text.entity("worldspawn", {}, floor_brush) + spawn)
	var marker: Marker3D = get_tree().get_first_node_in_group("surf_spawn")
	check_near(marker.global_position, Text.at(8, 16, 0), EXACT, "feet")
	check_near(-marker.global_basis.z, Vector3.FORWARD, 0.001, "view")
	check(marker.transform.is_equal_approx(level.get_meta("surf_start")), "surf_start")
	check_near(level.get_meta("surf_bounds").size, Vector3(128, 16, 128) * UNIT, EXACT, "bounds")
	check_equal(loader.get_warnings(), PackedStringArray())


func test_scale_and_axes_can_match_func_godot() -> void:
	loader.scale = 1.0 / 32.0
	loader.axes = SurfLevelLoader.AXES_Y_Z_X
	var level := await open("axes.map", Text.entity("surf_destination", {"origin": "32 64 96"}))
	check_equal(all(level, "Marker3D")[0].position, Vector3(2, 3, 1))


func test_other_entities_are_markers_with_their_keys_and_one_warning() -> void:
	expect_warning("light (1)")
	var light := Text.entity("light", {"_color": "187,5 0 0", "Light": "300"})
	var prop := Text.entity("prop_static", {"model": "models/ramp.mdl"})
	var level := await open("keys.map", light + prop)
	var marker: Marker3D = level.get_node("Entities/light")
	check_equal([marker.get_meta("light"), marker.get_meta("key__color")], ["300", "187,5 0 0"])
	check_equal(loader.get_warnings().size(), 1)
	check(loader.get_warnings()[0].begins_with("Solid props"), "solid props come first")


func test_text_from_a_level_stays_text() -> void:
	var keys := {
		"targetname": "../%a:b@c",
		"script": "res://tests/run.gd",
		"_custom_type_script": "uid://a",
		"surf_start": "x",
		"a b/é": "y",
	}
	var text := Text.entity("worldspawn", keys) + Text.entity("surf_destination", keys).repeat(2)
	var level := await open("text.map", text)
	var markers := all(level, "Marker3D")
	check_equal([markers[0].name, markers[1].name], [&"____a_b_c", &"____a_b_c_2"])
	check_equal(markers[0].get_script(), null)
	check(not markers[0].has_meta("_custom_type_script"), "the editor would load this one")
	check_equal(markers[0].get_meta("a_b__"), "y")
	check(level.get_meta("surf_start") is Transform3D, "our own metadata is not overwritten")


func test_a_degenerate_brush_costs_only_itself() -> void:
	expect_warning("line 11: skipped a degenerate brush")
	var flat := Text.brush(Text.box(Vector3.ZERO, Vector3(64, 64, 0)))
	await open("flat.map", Text.entity("worldspawn", {}, floor_brush + flat))
	check(not hit_below(Vector3.ZERO).is_empty(), "the floor is there")


func test_slivers_raise_no_engine_errors() -> void:
	var text := ""
	for thickness: float in [0.002, 0.02, 0.2, 2.0]:
		for length: float in [thickness, 100.0]:
			var high := Vector3(length, length, thickness)
			var slivers := Text.brush(Text.wedge(Vector3.ZERO, high))
			slivers += Text.brush(Text.box(Vector3.ZERO, high))
			text += Text.entity("func_wall", {}, slivers) + Text.entity("surf_volume", {}, slivers)
	expect_warning("skipped a degenerate brush")
	await open("slivers.map", text)
	check_near(hit_below(Text.at(50, 50, 0)).position.y, 2.0 * UNIT, EXACT, "the thickest")


func test_bad_files_and_settings_are_refused_by_name() -> void:
	var good := Text.save("user://good.map", Text.entity("worldspawn", {}, floor_brush))
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var cut := Text.save("user://cut.map", FileAccess.get_file_as_string(good).left(-4))
	check_refused(cut, "line 10: expected a face or `}`, found the end of the file")
	check_refused(Text.save("user://cut.vmf", "world\n{\n"), "line 3: expected '}'")
	check_refused("user://absent.map", "no such file")
	check_refused("user://level.bsp", "there is no such file")
	check_refused("user://level.txt", "expected a .map, .vmf, .bsp, .bsp.bz2, .pk3, .glb or .gltf")
	loader.axes = 7
	check_refused(good, "`axes` must be one of the AXES_ constants, not 7")
	loader.axes = 0
	loader.scale = NAN
	check_refused(good, "not NaN")
	check_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans, "no part")
	loader.scale = UNIT
	await open_path(good)
	check_equal(loader.get_error(), "", "the next load clears it")


func test_a_file_over_the_limit_is_refused_unread() -> void:
	var file := FileAccess.open("user://huge.map", FileAccess.WRITE)
	file.resize((256 << 20) + 1)
	file.close()
	check_refused("user://huge.map", "over the limit of 256 MiB")
	DirAccess.remove_absolute("user://huge.map")
