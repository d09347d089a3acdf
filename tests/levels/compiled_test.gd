extends "res://tests/levels/compiled_suite.gd"

const TOWN := MAPS + "town_8.bsp"


func test_brushes_displacements_doors_and_props_block_and_name_their_materials() -> void:
	var level := await open_yard()
	for spot in [
		[332, 32, 32], [100, 350, 200], [-240, 296, 131.5], [800, 90, 72], [-100, -550, 75]
	]:
		check_near(top(spot[0], spot[1]), spot[2], EXACT / UNIT, str(spot))
	check_equal(surface_at(Text.at(132, 32, 16), Vector3.UP), &"yard/blue")
	check_equal([level.name, all(level, "Light3D")], [&"yard", []])
	check("models/stock/rock.mdl" in loader.get_warnings()[0], "the missing prop comes first")


func test_water_and_teleports_act() -> void:
	await open_yard()
	var body := add_body(Text.at(532, 32, 0))
	await settle()
	body.step(SurfCommand.new(), 0.015)
	check(body.is_swimming(), "in the pool")
	body.teleport(Text.at(-800, -200, 0))
	body.step(SurfCommand.new(), 0.015)
	check_near(body.position, Text.at(900, 900, 0), 1.01 * UNIT)


func test_game_folders_bring_props_and_textures_to_every_format() -> void:
	loader.game_folders = [MAPS + "game"]
	await open_yard()
	check_near(top(820, -580), 50, EXACT / UNIT, "the rock")
	var cube := Text.box(Vector3.ZERO, Vector3.ONE * 64)
	var rock := {"classname": "prop_static", "model": "models/stock/rock.mdl"}
	var hammer := Text.block("world", {}, Text.solid(cube, "stock/concrete"))
	var quake := Text.entity("worldspawn", {}, Text.brush(cube, "stone"))
	for level in [
		await open("a.vmf", hammer + Text.block("entity", rock)), await open("a.map", quake)
	]:
		for node in all(level, "GeometryInstance3D"):
			var mesh: Mesh = node.mesh if node is MeshInstance3D else node.multimesh.mesh
			var image: Image = mesh.surface_get_material(0).albedo_texture.get_image()
			check_equal(image.get_pixel(0, 0), Color.CYAN, str(level.get_path_to(node)))
		check_equal(all(level, "GeometryInstance3D").size(), 2 if level.name == &"a" else 1)


func test_twenty_thousand_doors_leave_room_for_the_player() -> void:
	expect_warning("neither in the map nor in `game_folders`: stone")
	var level := await open_path(MAPS + "doors.bsp")
	var is_jolt: bool = ProjectSettings.get("physics/3d/physics_engine") == "Jolt Physics"
	check_equal("max_bodies" in loader.get_warnings()[-1], is_jolt)
	check(all(level, "MeshInstance3D").size() <= 21, "they share meshes")
	for corner in [Text.at(16, 16, 8), Text.at(199 * 64 + 16, 99 * 64 + 16, 8)]:
		var body := add_body(corner + Vector3.UP * 0.1)
		await settle()
		for tick in 20:
			body.step(SurfCommand.new(), 0.015)
		check_near(body.position, corner, EXACT)


func test_loading_in_the_background_gives_the_same_level() -> void:
	var ratios := []
	loader.progress_changed.connect(func(ratio: float) -> void: ratios.append(ratio))
	get_tree().paused = true
	loader.start_loading(TOWN)
	check(loader.is_loading(), "it has begun")
	var level: Node3D = await loader.loading_finished
	get_tree().paused = false
	stage.add_child(level)
	var expected := await open_path(TOWN)
	check_equal(
		all(level, "Node").map(level.get_path_to), all(expected, "Node").map(expected.get_path_to)
	)
	var sorted := ratios.duplicate()
	sorted.sort()
	check(
		ratios == sorted and ratios[0] < 0.8 and ratios[-1] >= 0.8 and ratios[-1] <= 1.0, "it rises"
	)
	check(not loader.is_loading(), "it has ended")


func test_a_load_can_be_canceled_at_any_point_and_leaves_nothing() -> void:
	var before := orphans()
	var results := []
	loader.loading_finished.connect(func(level: Node3D) -> void: results.append(level))
	for point in [0.0, 0.801]:
		loader.start_loading(MAPS + "doors.bsp")
		while await loader.progress_changed < point:
			pass
		loader.cancel_loading()
	loader.start_loading(TOWN)
	loader.start_loading(TOWN)
	check_equal([results, loader.get_error()], [[null, null, null], ""])
	loader = SurfLevelLoader.new()
	loader.start_loading(TOWN)
	while loader.is_loading():
		await get_tree().process_frame
	check_equal(orphans(), before, "nor does a dropped loader, or a level that nobody takes")


func test_a_bad_file_is_refused_in_the_background() -> void:
	expect_error("it begins `<html>`")
	loader.start_loading(Text.save("user://page.bsp.bz2", "<html>"))
	check_equal(await loader.loading_finished, null)
	check(loader.get_error().begins_with("user://page.bsp.bz2: "), loader.get_error())
