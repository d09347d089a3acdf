extends "res://tests/levels/level_suite.gd"


func use_folder(folder: String, images: Array) -> void:
	loader.material_folder = folder
	for path: String in images:
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		Image.create_empty(128, 32, false, Image.FORMAT_RGB8).save_png(path)


func mesh_of(materials: Array) -> ArrayMesh:
	var brushes := ""
	for material: String in materials:
		brushes += Text.brush(Text.box(Vector3.ZERO, Vector3.ONE * 64), material)
	var level := await open("materials.map", Text.entity("worldspawn", {}, brushes))
	return all(level, "MeshInstance3D")[0].mesh


func test_without_textures_each_material_is_a_named_grid() -> void:
	var mesh := await mesh_of(["Stone", "wood", "STONE"])
	check_equal(mesh.get_surface_count(), 2)
	check_equal([mesh.surface_get_name(0), mesh.surface_get_name(1)], ["stone", "wood"])
	check(mesh.surface_get_material(0) is ShaderMaterial, "the grid")


func test_textures_are_found_in_any_case_and_set_the_uv_scale() -> void:
	use_folder("user://found", ["user://found/Base/Brick.PNG", "user://found/#water.png"])
	var mesh := await mesh_of(["BASE/brick", "*water"])
	check_equal(mesh.surface_get_material(0).albedo_texture.get_width(), 128)
	check(
		Vector2(0.5, -2) in mesh.surface_get_arrays(0)[Mesh.ARRAY_TEX_UV], "64 texels of 128 by 32"
	)
	check_equal(mesh.surface_get_material(1).transparency, BaseMaterial3D.TRANSPARENCY_ALPHA)


func test_a_name_never_leads_outside_the_folder() -> void:
	expect_warning("has no texture for 5 of the materials")
	use_folder("user://inside", ["user://inside/a/b.png", "user://secret.png"])
	var absolute := '"%s"' % ProjectSettings.globalize_path("user://secret")
	var mesh := await mesh_of(
		["../secret", "a/../../secret", "..\\x/../secret", "user://secret", absolute]
	)
	for surface in mesh.get_surface_count():
		check(mesh.surface_get_material(surface) is ShaderMaterial, mesh.surface_get_name(surface))


func test_material_resources_load_only_from_the_project() -> void:
	var own := StandardMaterial3D.new()
	own.albedo_color = Color.RED
	for folder: String in ["res://own_materials", "user://own_materials"]:
		DirAccess.make_dir_absolute(folder)
		ResourceSaver.save(own, folder.path_join("stone.tres"))
	loader.material_folder = "res://own_materials"
	var mesh := await mesh_of(["stone"])
	check_equal(mesh.surface_get_material(0).albedo_color, Color.RED)
	check(mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TANGENT != 0, "tangents for normal maps")
	expect_warning("has no texture for 1 of the materials: stone")
	loader.material_folder = "user://own_materials"
	check(
		(await mesh_of(["stone"])).surface_get_material(0) is ShaderMaterial,
		"it could hold a script"
	)


func test_a_missing_folder_is_named() -> void:
	expect_warning("the material folder user://absent does not exist")
	loader.material_folder = "user://absent"
	check((await mesh_of(["stone"])).surface_get_material(0) is ShaderMaterial, "the grid")


func test_a_later_level_needs_no_new_shader() -> void:
	var shader: int = (await mesh_of(["stone"])).surface_get_material(0).shader.get_instance_id()
	stage.get_child(0).free()
	var mesh := await mesh_of(["wood", "glass"])
	check_equal(mesh.surface_get_material(0).shader.get_instance_id(), shader)
	check("#define CLEAR" in mesh.surface_get_material(1).shader.code, "glass has its own")
