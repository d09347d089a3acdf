@tool
extends EditorImportPlugin
## Imports .map, .vmf and compiled maps as scenes, through the same loader that games use.
##
## This is a script because the editor asks an importer about itself from other threads and in the
## middle of an import, which Rust's borrowing would refuse.

## Raise it whenever the same file would give another scene, so that the editor imports it again.
const FORMAT_VERSION := 2
## Below the 1 of func_godot's and GodotVMF's importers, so that they keep their files.
const PRIORITY := 0.5
## TYPE_STRING and PROPERTY_HINT_GLOBAL_DIR.
const LIST_OF_FOLDERS := "4/16:"
## Properties of the loader, which also gives their defaults, with their hints.
const OPTIONS := {
	"scale": [PROPERTY_HINT_RANGE, "0.0001,1,0.00001,or_greater,suffix:m"],
	"axes": [PROPERTY_HINT_ENUM, "X Z -Y (GodotVMF and glTF),Y Z X (func_godot)"],
	"game": [PROPERTY_HINT_ENUM, "Detect,Quake,Quake 2,Quake 3,GoldSrc,Source"],
	"material_folder": [PROPERTY_HINT_DIR, ""],
	"game_folders": [PROPERTY_HINT_TYPE_STRING, LIST_OF_FOLDERS],
	"water_materials": [PROPERTY_HINT_NONE, ""],
	"solid_materials": [PROPERTY_HINT_NONE, ""],
	"passable_materials": [PROPERTY_HINT_NONE, ""],
	"draw_clip_brushes": [PROPERTY_HINT_NONE, ""],
	"add_sun": [PROPERTY_HINT_NONE, ""],
	"zone_file": [PROPERTY_HINT_FILE, "*.json,*.sql"],
	"run_logic": [PROPERTY_HINT_NONE, ""],
	"entity_scenes": [PROPERTY_HINT_NONE, ""],
	"collision_layer": [PROPERTY_HINT_LAYERS_3D_PHYSICS, ""],
	"volume_layer": [PROPERTY_HINT_LAYERS_3D_PHYSICS, ""],
	"volume_mask": [PROPERTY_HINT_LAYERS_3D_PHYSICS, ""],
	"lightmap_texel_size": [PROPERTY_HINT_RANGE, "0,2,0.01,or_greater,suffix:m"],
}

var _defaults := {}


func _init() -> void:
	var loader := SurfLevelLoader.new()
	for option: String in OPTIONS:
		_defaults[option] = loader.get(option)


func _get_importer_name() -> String:
	return "surf.level"


func _get_visible_name() -> String:
	return "Surf Level"


func _get_recognized_extensions() -> PackedStringArray:
	return ["map", "vmf", "bsp", "bsp.bz2", "pk3"]


func _get_resource_type() -> String:
	return "PackedScene"


func _get_save_extension() -> String:
	return "scn"


func _get_format_version() -> int:
	return FORMAT_VERSION


func _get_priority() -> float:
	return PRIORITY


func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 1


func _get_preset_name(_preset: int) -> String:
	return "Default"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	for option: String in OPTIONS:
		var hint: Array = OPTIONS[option]
		var description := {"name": option, "default_value": _defaults[option]}
		options.append(description.merged({"property_hint": hint[0], "hint_string": hint[1]}))
	return options


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(
	source_file: String,
	save_path: String,
	options: Dictionary,
	_platform_variants: Array[String],
	_generated_files: Array[String]
) -> Error:
	var loader := SurfLevelLoader.new()
	for option: String in options:
		loader.set(option, options[option])
	var level := loader.load_file(source_file)
	if level == null:
		return ERR_PARSE_ERROR
	var scene := PackedScene.new()
	var error := scene.pack(level)
	level.free()
	if error != OK:
		return error
	var path := "%s.%s" % [save_path, _get_save_extension()]
	return ResourceSaver.save(scene, path, ResourceSaver.FLAG_COMPRESS)
