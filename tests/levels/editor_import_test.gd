extends "res://tests/levels/level_suite.gd"
## Runs the real editor on a project of its own.

const GltfScene := preload("res://tests/levels/gltf_scene.gd")
const PROJECT := "user://project/"
const EXTENSION := "res://addons/surf/surf.gdextension"
## Claims .map files at the default priority, as func_godot does.
const OTHER_PLUGIN := """@tool
extends EditorPlugin
class Importer extends EditorImportPlugin:
	func _get_importer_name(): return "other.map"
	func _get_visible_name(): return "Other"
	func _get_recognized_extensions(): return ["map"]
	func _get_resource_type(): return "Resource"
	func _get_save_extension(): return "tres"
	func _get_priority(): return 1.0
	func _get_import_order(): return 0
	func _get_preset_count(): return 0
	func _get_import_options(_path, _preset): return []
	func _import(_file, to, _options, _variants, _files):
		return ResourceSaver.save(Resource.new(), to + ".tres")
var importer := Importer.new()
func _enter_tree(): add_import_plugin(importer)
func _exit_tree(): remove_import_plugin(importer)
"""

var cube := Text.box(Vector3.ZERO, Vector3.ONE * 64)


func create_project() -> void:
	var extension := ConfigFile.new()
	extension.load(EXTENSION)
	if extension.has_section("icons"):
		extension.erase_section("icons")
	for platform in extension.get_section_keys("libraries"):
		var library: String = extension.get_value("libraries", platform)
		if library.is_relative_path():
			library = EXTENSION.get_base_dir().path_join(library)
		extension.set_value("libraries", platform, ProjectSettings.globalize_path(library))
	# Otherwise the editor on Windows copies the library beside itself, where ours is in use.
	extension.set_value("configuration", "reloadable", false)
	Text.save(PROJECT + "project.godot", "config_version=5\n")
	Text.save(PROJECT + "surf.gdextension", extension.encode_to_text())
	Text.save(PROJECT + ".godot/extension_list.cfg", "res://surf.gdextension\n")


func run_editor() -> void:
	var output := []
	var arguments := ["--headless", "--import", "--path", ProjectSettings.globalize_path(PROJECT)]
	check_equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0, "exit code")
	check(not "ERROR" in output[0] and not "WARNING" in output[0], output[0])


func set_import(file: String, importer: String, options: Dictionary) -> void:
	var settings := ConfigFile.new()
	settings.set_value("remap", "importer", importer)
	for option: String in options:
		settings.set_value("params", option, options[option])
	settings.save(PROJECT + file + ".import")


func import_setting(file: String, key: String) -> String:
	var settings := ConfigFile.new()
	settings.load(PROJECT + file + ".import")
	return settings.get_value("remap", key)


func imported(file: String) -> Node3D:
	var path := import_setting(file, "path").replace("res://", PROJECT)
	var level: Node3D = (
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	)
	stage.add_child(level)
	return level


func test_an_editor_that_finds_the_addon_by_itself_imports_levels() -> void:
	create_project()
	DirAccess.remove_absolute(PROJECT + ".godot/extension_list.cfg")
	Text.save(PROJECT + "first.map", Text.entity("worldspawn", {}, Text.brush(cube)))
	var folder := ProjectSettings.globalize_path(PROJECT)
	var arguments := ["--headless", "--editor", "--quit-after", "20000", "--path", folder]
	var editor := OS.create_process(OS.get_executable_path(), arguments)
	while (
		OS.is_process_running(editor) and not FileAccess.file_exists(PROJECT + "first.map.import")
	):
		OS.delay_msec(100)
	OS.kill(editor)
	check(FileAccess.file_exists(PROJECT + "first.map.import"), "imported in the first run")


func test_the_editor_imports_compiled_maps() -> void:
	create_project()
	var files := ["quarry_quake.bsp.bz2", "quarry_quake3.pk3", "town_8.bsp"]
	for file: String in files:
		DirAccess.copy_absolute("res://tests/specimens/" + file, PROJECT + file)
	Text.save(PROJECT + "other.tar.bz2", "BZh")
	run_editor()
	check(not FileAccess.file_exists(PROJECT + "other.tar.bz2.import"), "only maps are imported")
	for file: String in files:
		DirAccess.remove_absolute(PROJECT + file)
		var level := imported(file)
		await settle()
		check(not hit_below(Text.at(100, 100, 0)).is_empty(), file + " collides")
		var material: Material = all(level, "MeshInstance3D")[0].mesh.surface_get_material(0)
		for texture: String in ["base_texture", "lightmap"]:
			check(not material.get_shader_parameter(texture).get_image().is_empty(), file)
		level.free()


func test_the_editor_imports_reimports_and_gives_way_to_other_importers() -> void:
	create_project()
	var boost := ["OnEndTouch", "!activator,AddOutput,basevelocity 0 0 800,0,-1"]
	var hammer := Text.block("world", {}, Text.solid(cube))
	hammer += Text.block("entity", {"classname": "info_player_start", "targetname": 1})
	hammer += Text.source_trigger("trigger_teleport", cube, {"target": 1}, [boost])
	Text.save(PROJECT + "hammer.vmf", hammer)
	Text.save(PROJECT + "scaled.map", Text.entity("worldspawn", {}, Text.brush(cube)))
	set_import("scaled.map", "surf.level", {"scale": 0.5})
	var names := ["a", "b-convcol", "c-colonly", "d_col_2", "e$convcolonly", "mesh:f-col"]
	GltfScene.save_cubes(PROJECT + "cubes.glb", names)
	set_import("cubes.glb", "scene", {"surf/collide_all_meshes": true})
	GltfScene.save_cubes(PROJECT + "painted.glb", names, true)
	var physics := {"nodes": {"PATH:a": {"generate/physics": true, "physics/shape_type": 2}}}
	set_import("painted.glb", "scene", {"nodes/root_scale": 3.0, "_subresources": physics})
	run_editor()

	var painted := imported("painted.glb")
	await settle()
	check_painted_cubes(painted, names.size(), 3.0)
	painted.free()
	var hammered := imported("hammer.vmf")
	all(hammered, "SurfTeleport3D")[0].enabled = false
	await settle()
	check_equal(surface_at(Text.at(32, 32, 64), Vector3.UP), &"dev/stone")
	hammered.free()

	var teleport: SurfTeleport3D = all(imported("hammer.vmf"), "SurfTeleport3D")[0]
	check_equal(teleport.destination, get_tree().get_first_node_in_group("surf_spawn"))
	check_equal(teleport.effects[0].event, SurfVolumeEffect.EVENT_EXIT)
	check_equal(imported("scaled.map").get_meta("surf_bounds").size, Vector3.ONE * 32)
	loader.collide_all_meshes = true
	var at_run_time := GltfScene.describe(await open_path(PROJECT + "cubes.glb"), names.size())
	check_equal(GltfScene.describe(imported("cubes.glb"), names.size()), at_run_time, "glTF")

	var larger := Text.box(Vector3.ZERO, Vector3.ONE * 128)
	Text.save(PROJECT + "scaled.map", Text.entity("worldspawn", {}, Text.brush(larger)))
	Text.save(PROJECT + "theirs.map", Text.entity("worldspawn"))
	Text.save(PROJECT + "addons/other/plugin.gd", OTHER_PLUGIN)
	var plugin := '[plugin]\nname="Other"\ndescription=""\nauthor=""\nversion=""\nscript="plugin.gd"\n'
	Text.save(PROJECT + "addons/other/plugin.cfg", plugin)
	var enabled := '[editor_plugins]\nenabled=PackedStringArray("res://addons/other/plugin.cfg")\n'
	Text.save(PROJECT + "project.godot", "config_version=5\n" + enabled)
	run_editor()

	check_equal(
		imported("scaled.map").get_meta("surf_bounds").size, Vector3.ONE * 64, "saved again"
	)
	check_equal(import_setting("theirs.map", "importer"), "other.map")
