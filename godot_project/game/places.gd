extends RefCounted
## Finds and loads the places to ride: the sample's own scenes, and level files.
##
## A place is a Node3D with a marker in the group "surf_spawn". Its root may have a method
## welcome(player), a method name_controls(prompts), a property has_rockets, and signals
## hint_requested(text) and preset_requested(preset).

const COURSE: String = "res://course/course.tscn"
const PLAYGROUND: String = "res://playground/playground.tscn"
const LEVEL_FOLDER: String = "res://levels"
const LEVEL_EXTENSIONS: Array[String] = ["map", "vmf", "bsp", "bz2", "pk3"]
const COMPILED_EXTENSIONS: Array[String] = ["bsp", "bz2", "pk3"]
## A folder of one of these names beside a level file holds its textures.
const MATERIAL_FOLDERS: Array[String] = ["materials", "textures"]

## It says why the last [method open] gave null, and what it warned of.
var loader: SurfLevelLoader = SurfLevelLoader.new()


## [param game_folder] is the player's own copy of a level's game, or empty.
func _init(game_folder: String = "") -> void:
	loader.add_sun = false
	loader.game_folders = [game_folder] if game_folder else []


static func list() -> Array[String]:
	var paths: Array[String] = [COURSE]
	if ResourceLoader.exists(PLAYGROUND):
		paths.append(PLAYGROUND)
	if DirAccess.dir_exists_absolute(LEVEL_FOLDER):
		for file: String in DirAccess.get_files_at(LEVEL_FOLDER):
			# An exported game holds only the ".import" file.
			var path: String = LEVEL_FOLDER.path_join(file.trim_suffix(".import"))
			if path.get_extension() in LEVEL_EXTENSIONS and path not in paths:
				paths.append(path)
	return paths


## Whether it may take long enough to need a progress bar.
static func is_compiled(path: String) -> bool:
	return path.get_extension().to_lower() in COMPILED_EXTENSIONS and path not in list()


static func title(path: String) -> String:
	return path.get_file().get_slice(".", 0).capitalize() if path in list() else path.get_file()


## The name that a place's best times are kept under. An edited level starts afresh.
static func course_name(path: String) -> String:
	return path if path in list() else "%s %s" % [path.get_file(), FileAccess.get_md5(path)]


## A loader's message as a player should see it: a browser's dropped file is in a made-up folder.
static func without_folder(message: String, path: String) -> String:
	return message.replace(path, path.get_file())


## Whether [param place] is a level that lacks a start or an end to time.
static func needs_zones(place: Node3D) -> bool:
	var types: Array[int] = []
	for zone: SurfTimerZone3D in place.find_children("*", "SurfTimerZone3D", true, false):
		types.append(zone.type)
	var has_both: bool = SurfTimerZone3D.TYPE_START in types and SurfTimerZone3D.TYPE_END in types
	return place.has_meta(&"surf_start") and not has_both


## Everything that is drawn in [param place], which must be in the tree.
static func bounds(place: Node3D) -> AABB:
	if place.has_meta(&"surf_bounds"):
		return place.get_meta(&"surf_bounds")
	var all: AABB = AABB(start(place).origin, Vector3.ZERO)
	for mesh: GeometryInstance3D in place.find_children("*", "GeometryInstance3D", true, false):
		all = all.merge(mesh.global_transform * mesh.get_aabb())
	return all


## Where the player begins in [param place], which must be in the tree.
static func start(place: Node3D) -> Transform3D:
	for marker: Node in place.get_tree().get_nodes_in_group(&"surf_spawn"):
		if marker is Node3D and place.is_ancestor_of(marker) and not place.has_meta(&"surf_start"):
			return (marker as Node3D).global_transform.orthonormalized()
	return place.get_meta(&"surf_start", Transform3D.IDENTITY)


## Only the sample's own places load as scenes, since a scene can carry scripts.
func open(path: String) -> Node3D:
	var is_exported_level: bool = path in list() and not FileAccess.file_exists(path)
	if path in [COURSE, PLAYGROUND] or is_exported_level:
		return (load(path) as PackedScene).instantiate()
	_look_around(path)
	var level: Node3D = loader.load_file(path)
	if level != null and _is_scenery(level, path):
		level.free()
		loader.collide_all_meshes = true
		level = loader.load_file(path)
	return level


## As [method open] for a level file, while the game goes on.
func open_in_background(path: String) -> Node3D:
	_look_around(path)
	loader.start_loading(path)
	return await loader.loading_finished


## A level in a game's "maps" folder takes its textures and models from that game.
func _look_around(path: String) -> void:
	var home: String = path.get_base_dir()
	for folder: String in MATERIAL_FOLDERS:
		if DirAccess.dir_exists_absolute(home.path_join(folder)):
			loader.material_folder = home.path_join(folder)
	if home.get_file().to_lower() == "maps":
		loader.game_folders += PackedStringArray([home.get_base_dir().trim_suffix("/download")])


## A glTF file with no "-col" meshes would have nothing to stand on.
func _is_scenery(level: Node3D, path: String) -> bool:
	return (
		path.get_extension().to_lower() in ["glb", "gltf"]
		and level.find_children("*", "CollisionObject3D", true, false).is_empty()
	)
